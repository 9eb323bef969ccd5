// SPDX-License-Identifier: GPL-2.0
#include "raw/decode.h"

#include <string.h>

#include "raw/malformed.h"

/* Of the names that fit, the one that was declared first, as babeltrace2 orders them. */
static const char *find_label(const struct schema_field *field, uint64_t number)
{
	uint32_t best = field->num_labels;

	for (uint32_t i = 0; i < field->num_labels; i++) {
		const struct schema_label *label = &field->labels[i];

		/* Modulo 2^64, this holds for signed ranges too. */
		if (number - label->low > label->high - label->low)
			continue;
		for (uint32_t j = 0; j < best; j++) {
			if (!strcmp(field->labels[j].name, label->name))
				best = j;
		}
	}
	return best < field->num_labels ? field->labels[best].name : NULL;
}

static void add_number(struct values *values, const char *name, const struct schema_field *field,
		       const struct schema_value *raw, uint32_t index)
{
	struct value *value = values_add(values, name, VALUE_UNSIGNED);

	if (field->type == LTT_FIELD_FLOAT) {
		value->type = field->width == sizeof(float) ? VALUE_FLOAT : VALUE_DOUBLE;
		value->real = schema_value_float(field, raw, index);
		return;
	}
	if (field->type != LTT_FIELD_UNSIGNED)
		value->type = field->type == LTT_FIELD_BOOL ? VALUE_BOOL : VALUE_SIGNED;
	value->u = schema_value_integer(field, raw, index);
	value->hex_bits = field->flags & LTT_FIELD_HEX ? 8 * field->width : 0;
	value->is_enum = field->num_labels;
	value->label = find_label(field, value->u);
}

static bool is_bytes(const struct schema_field *field)
{
	return field->type == LTT_FIELD_UNSIGNED && field->width == 1 &&
	       field->flags & LTT_FIELD_HEX && !field->num_labels;
}

static void add_field(struct values *values, const struct schema_field *field,
		      const struct schema_value *raw)
{
	if (field->type == LTT_FIELD_TEXT) {
		struct value *value = values_add(values, field->name, VALUE_TEXT);

		value->text = (const char *)raw->data;
		value->length = strnlen(value->text, raw->count);
	} else if (field->shape == LTT_SHAPE_SCALAR) {
		add_number(values, field->name, field, raw, 0);
	} else {
		values_add(values, field->name, is_bytes(field) ? VALUE_BYTES : VALUE_ARRAY);
		for (uint32_t i = 0; i < raw->count; i++)
			add_number(values, NULL, field, raw, i);
		values_add(values, NULL, VALUE_END);
	}
}

static void set_fields(struct values *values, const struct schema_event *schema,
		       const struct schema_value *raw)
{
	bool cut = false;

	values->count = 0;
	for (uint32_t i = 0; i < schema->num_fields; i++) {
		add_field(values, &schema->fields[i], &raw[i]);
		cut |= raw[i].cut;
	}
	if (cut)
		values_add(values, SCHEMA_CUT_FIELD, VALUE_BOOL)->u = true;
}

static void set_thread(struct decoder *decoder, const struct ltt_thread *thread)
{
	struct event *event = &decoder->event;

	event->pid = thread->pid;
	event->tid = thread->tid;
	event->comm = memcpy(decoder->comm, thread->comm, sizeof(thread->comm));
	event->context.count = 0;
	if (!thread_is_foreign(thread, facilities_header(decoder->facilities)))
		return;
	values_add(&event->context, "uid", VALUE_UNSIGNED)->u = thread->uid;
	values_add(&event->context, "vpid", VALUE_UNSIGNED)->u = thread->vpid;
	values_add(&event->context, "pid_ns", VALUE_UNSIGNED)->u = thread->pid_ns;
	values_add(&event->context, "cgroup_id", VALUE_UNSIGNED)->u = thread->cgroup_id;
}

struct event *decode_event(struct decoder *decoder, uint32_t cpu, const struct ltt_record *record,
			   const struct packet_state *state)
{
	const struct event_type *type = facilities_find(decoder->facilities, record);
	const char *problem = event_type_check(type, record, decoder->values);
	const struct event_type malformed = malformed_type();
	struct event *event = &decoder->event;

	if (problem) {
		malformed_values(type, record, problem, decoder->values);
		type = &malformed;
	}
	snprintf(decoder->name, sizeof(decoder->name), "%s:%s", type->facility, type->name);
	event->name = decoder->name;
	event->time =
		record_time(record, state) + facilities_header(decoder->facilities)->clock_offset;
	event->cpu = cpu;
	set_thread(decoder, &state->thread);
	set_fields(&event->fields, type->schema, decoder->values);
	return event;
}

void decoder_free(struct decoder *decoder)
{
	values_free(&decoder->event.fields);
	values_free(&decoder->event.context);
}
