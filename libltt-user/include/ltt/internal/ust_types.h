/* SPDX-License-Identifier: MIT */
/* Our fields, described as an LTTng-UST provider describes its own. */
#ifndef LTT_INTERNAL_UST_TYPES_H
#define LTT_INTERNAL_UST_TYPES_H

#include <stdio.h>
#include <stdlib.h>

#include <lttng/ust-events.h>

#include <ltt/internal/names.h>

/* Descriptions live until the module is unloaded, and are then freed together. */
struct ltt__ust_block {
	struct ltt__ust_block *next;
} __attribute__((__aligned__));

static struct ltt__ust_block *ltt__ust_blocks;

static void *ltt__ust_allocate(size_t size)
{
	struct ltt__ust_block *block = (struct ltt__ust_block *)calloc(1, sizeof(*block) + size);

	if (!block)
		return NULL;
	block->next = ltt__ust_blocks;
	ltt__ust_blocks = block;
	return block + 1;
}

#define LTT__UST_NEW(type, count) ((type *)ltt__ust_allocate((count) * sizeof(type)))

static void ltt__ust_free_all(void)
{
	while (ltt__ust_blocks) {
		struct ltt__ust_block *block = ltt__ust_blocks;

		ltt__ust_blocks = block->next;
		free(block);
	}
}

/* All that one field may need. A sequence is two fields to LTTng: its length comes first. */
struct ltt__ust_field {
	struct lttng_ust_event_field field, length_field;
	struct lttng_ust_type_integer integer, length;
	struct lttng_ust_type_float real;
	struct lttng_ust_type_string string;
	struct lttng_ust_type_enum labelled;
	struct lttng_ust_enum_desc labels;
	struct lttng_ust_type_array array;
	struct lttng_ust_type_sequence sequence;
	char name[LTT_SCHEMA_NAME_MAX];
	char length_name[LTT_SCHEMA_NAME_MAX + sizeof("__length")];
};

#define LTT__UST_TYPE(description, kind)                                                      \
	((description).parent.type = (kind), (description).struct_size = sizeof(description), \
	 &(description).parent)

/* In bytes. Where the machine can do without alignment, LTTng packs its records. */
static size_t ltt__ust_alignment(size_t width)
{
	size_t most = lttng_ust_rb_alignof(uint64_t);

	return width < most ? width : most;
}

static const struct lttng_ust_type_common *ltt__ust_integer(struct lttng_ust_type_integer *integer,
							    unsigned int width, bool is_signed,
							    bool hex)
{
	integer->size = width * CHAR_BIT;
	integer->alignment = ltt__ust_alignment(width) * CHAR_BIT;
	integer->signedness = is_signed;
	integer->base = hex ? 16 : 10;
	return LTT__UST_TYPE(*integer, lttng_ust_type_integer);
}

/* Wraps @out's integer. Returns NULL if memory has run out. */
static const struct lttng_ust_type_common *ltt__ust_labelled(
	struct ltt__ust_field *out, const struct ltt_label *labels, unsigned int count,
	const struct lttng_ust_probe_desc *provider)
{
	struct lttng_ust_enum_entry *entries = LTT__UST_NEW(struct lttng_ust_enum_entry, count);
	const struct lttng_ust_enum_entry **list =
		LTT__UST_NEW(const struct lttng_ust_enum_entry *, count);

	if (!entries || !list)
		return NULL;
	for (unsigned int i = 0; i < count; i++) {
		entries[i].struct_size = sizeof(entries[i]);
		entries[i].start.value = labels[i].low;
		entries[i].start.signedness = out->integer.signedness;
		entries[i].end.value = labels[i].high;
		entries[i].end.signedness = out->integer.signedness;
		entries[i].string = labels[i].name;
		list[i] = &entries[i];
	}
	out->labels.struct_size = sizeof(out->labels);
	out->labels.name = out->name;
	out->labels.entries = list;
	out->labels.nr_entries = count;
	out->labels.probe_desc = provider;
	out->labelled.desc = &out->labels;
	out->labelled.container_type = &out->integer.parent;
	return LTT__UST_TYPE(out->labelled, lttng_ust_type_enum);
}

/* LTTng's lists hold only integers, so one of floats records their bits, in hex. */
static const struct lttng_ust_type_common *ltt__ust_list(struct ltt__ust_field *out,
							 const struct ltt_field *field)
{
	enum lttng_ust_string_encoding encoding = field->type == LTT_FIELD_TEXT ?
							  lttng_ust_string_encoding_UTF8 :
							  lttng_ust_string_encoding_none;

	if (field->type == LTT_FIELD_FLOAT)
		out->integer.base = 16;
	if (field->shape == LTT_SHAPE_ARRAY) {
		out->array.elem_type = &out->integer.parent;
		out->array.length = field->length;
		out->array.encoding = encoding;
		return LTT__UST_TYPE(out->array, lttng_ust_type_array);
	}

	snprintf(out->length_name, sizeof(out->length_name), "_%s_length", out->name);
	out->length_field.struct_size = sizeof(out->length_field);
	out->length_field.name = out->length_name;
	out->length_field.type = ltt__ust_integer(&out->length, sizeof(uint32_t), false, false);
	out->length_field.nofilter = 1;
	out->sequence.elem_type = &out->integer.parent;
	out->sequence.encoding = encoding;
	return LTT__UST_TYPE(out->sequence, lttng_ust_type_sequence);
}

static const struct lttng_ust_type_common *ltt__ust_type(
	struct ltt__ust_field *out, const struct ltt_field *field,
	const struct lttng_ust_probe_desc *provider)
{
	static const struct ltt_label truth[] = { { 0, 0, "false", 0 }, { 1, 255, "true", 0 } };

	ltt__ust_integer(&out->integer, field->width, field->type == LTT_FIELD_SIGNED,
			 field->flags & LTT_FIELD_HEX);
	if (field->shape != LTT_SHAPE_SCALAR)
		return ltt__ust_list(out, field);
	if (field->type == LTT_FIELD_FLOAT) {
		out->real.mant_dig = field->width == sizeof(float) ? FLT_MANT_DIG : DBL_MANT_DIG;
		out->real.exp_dig = out->integer.size - out->real.mant_dig;
		out->real.alignment = out->integer.alignment;
		return LTT__UST_TYPE(out->real, lttng_ust_type_float);
	}
	if (field->type == LTT_FIELD_TEXT) {
		out->string.encoding = lttng_ust_string_encoding_UTF8;
		return LTT__UST_TYPE(out->string, lttng_ust_type_string);
	}
	if (field->type == LTT_FIELD_BOOL)
		return ltt__ust_labelled(out, truth, 2, provider);
	if (field->num_labels)
		return ltt__ust_labelled(out, field->labels, field->num_labels, provider);
	return &out->integer.parent;
}

/* Gives @description the fields of @event. Returns false if memory has run out. */
static bool ltt__ust_describe(struct lttng_ust_tracepoint_class *description,
			      const struct ltt_event *event)
{
	struct ltt__ust_field *fields = LTT__UST_NEW(struct ltt__ust_field, event->num_fields);
	const struct lttng_ust_event_field **list =
		LTT__UST_NEW(const struct lttng_ust_event_field *, 2 * event->num_fields);

	if (!fields || !list)
		return false;
	description->fields = list;
	for (unsigned int i = 0; i < event->num_fields; i++) {
		struct ltt__ust_field *out = &fields[i];

		if (event->arguments)
			ltt__field_name(event, i, out->name);
		else
			snprintf(out->name, sizeof(out->name), "%s", event->fields[i].name);
		out->field.struct_size = sizeof(out->field);
		out->field.name = out->name;
		out->field.type = ltt__ust_type(out, &event->fields[i], description->probe_desc);
		if (!out->field.type)
			return false;
		if (out->length_field.type)
			list[description->nr_fields++] = &out->length_field;
		list[description->nr_fields++] = &out->field;
	}
	return true;
}

#endif /* LTT_INTERNAL_UST_TYPES_H */
