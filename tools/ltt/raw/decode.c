// SPDX-License-Identifier: GPL-2.0
#include "raw/decode.h"

#include <string.h>

#include "base/alloc.h"

/* Nearly all fields are plain integers or strings, and have a short way of their own. */
enum decode_way {
	DECODE_64,
	DECODE_U32,
	DECODE_S32,
	DECODE_STRING,
	DECODE_ANY,
};

struct decode_step {
	struct value blank; /* the field's value, or that of an element, but for its number */
	enum decode_way way;
	bool may_be_bool, may_be_null;
};

/* CTF has no bool but such an enum, so the two cannot be told apart there. */
static bool is_false_and_true(const struct schema_field *field)
{
	bool has_false = false, has_true = false;

	for (uint32_t i = 0; i < field->num_labels; i++) {
		const struct schema_label *label = &field->labels[i];

		if (label->high > INT64_MAX)
			return false;
		if (!strcmp(label->name, "false"))
			has_false = true;
		else if (!strcmp(label->name, "true"))
			has_true = true;
		else
			return false;
	}
	return has_false && has_true && field->type == LTT_FIELD_UNSIGNED;
}

static enum value_type value_type_of(const struct schema_field *field)
{
	switch (field->type) {
	case LTT_FIELD_SIGNED:
		return VALUE_SIGNED;
	case LTT_FIELD_FLOAT:
		return field->width == sizeof(float) ? VALUE_FLOAT : VALUE_DOUBLE;
	case LTT_FIELD_BOOL:
		return VALUE_BOOL;
	case LTT_FIELD_TEXT:
		return VALUE_TEXT;
	default:
		return VALUE_UNSIGNED;
	}
}

static enum decode_way way_of(const struct schema_field *field)
{
	if (schema_field_is_string(field))
		return DECODE_STRING;
	if (field->shape != LTT_SHAPE_SCALAR || field->num_labels ||
	    field->flags & LTT_FIELD_BIG_ENDIAN)
		return DECODE_ANY;
	if (field->width == sizeof(uint64_t))
		return DECODE_64;
	if (field->width != sizeof(uint32_t) || field->type == LTT_FIELD_FLOAT)
		return DECODE_ANY;
	return field->type == LTT_FIELD_SIGNED ? DECODE_S32 : DECODE_U32;
}

static noinline void make_plan(struct raw_type *type)
{
	type->plan = xcalloc(type->schema->num_fields, sizeof(*type->plan));
	for (uint32_t i = 0; i < type->schema->num_fields; i++) {
		const struct schema_field *field = &type->schema->fields[i];

		type->plan[i] = (struct decode_step){
			.blank = { .name = field->name,
				   .type = value_type_of(field),
				   .hex_bits = field->flags & LTT_FIELD_HEX ? 8 * field->width : 0,
				   .is_enum = field->num_labels },
			.way = way_of(field),
			.may_be_bool = is_false_and_true(field),
			.may_be_null = schema_field_is_null(field),
		};
	}
}

static const char *find_label(const struct schema_field *field, uint64_t number)
{
	for (uint32_t i = 0; i < field->num_labels; i++) {
		const struct schema_label *label = &field->labels[i];

		/* Modulo 2^64, this holds for signed ranges too. */
		if (number - label->low <= label->high - label->low)
			return label->name;
	}
	return NULL;
}

static void set_number(struct value *value, const struct decode_step *step,
		       const struct schema_field *field, const struct schema_value *raw,
		       uint32_t index)
{
	*value = step->blank;
	if (field->type == LTT_FIELD_FLOAT) {
		value->real = schema_value_float(field, raw, index);
		return;
	}
	value->u = schema_value_integer(field, raw, index);
	value->label = find_label(field, value->u);
	if (field->type == LTT_FIELD_BOOL ||
	    (step->may_be_bool && value->label && *value->label == (value->u ? 't' : 'f')))
		*value = (struct value){ .name = field->name, .type = VALUE_BOOL, .u = !!value->u };
	else if (step->may_be_null && !value->u)
		*value = (struct value){ .name = field->name, .type = VALUE_NULL };
}

static bool is_bytes(const struct schema_field *field)
{
	return field->type == LTT_FIELD_UNSIGNED && field->shape != LTT_SHAPE_SCALAR &&
	       field->width == 1 && field->flags & LTT_FIELD_HEX && !field->num_labels;
}

static noinline void add_field(struct event *event, const struct raw_type *type, uint32_t number,
			       const struct schema_value *raw)
{
	const struct schema_field *field = &type->schema->fields[number];
	const struct decode_step *step = &type->plan[number];
	struct values *values = &event->fields;
	struct value *value;

	if (field->type == LTT_FIELD_TEXT) {
		value = values_add(values, field->name, VALUE_TEXT);
		value->data = (const char *)raw->data;
		value->length = strnlen(value->data, raw->count);
		event->size += value->length + 1;
		return;
	}
	event->size += raw->count * field->width;
	if (is_bytes(field)) {
		value = values_add(values, field->name, VALUE_BYTES);
		value->data = (const char *)raw->data;
		value->length = raw->count;
	} else if (field->shape == LTT_SHAPE_SCALAR) {
		set_number(values_add(values, NULL, VALUE_UNSIGNED), step, field, raw, 0);
	} else {
		values_add(values, field->name, VALUE_ARRAY);
		value = values_reserve(values, raw->count);
		for (uint32_t i = 0; i < raw->count; i++) {
			set_number(&value[i], step, field, raw, i);
			value[i].name = NULL;
		}
		values->count += raw->count;
		values_add(values, NULL, VALUE_END);
	}
}

static inline void begin_event(struct event *event, struct raw_type *type)
{
	if (unlikely(!type->plan))
		make_plan(type);
	event->type = &type->base;
	event->fields.count = 0;
	event->size = 0;
}

void decode_add_cut(struct event *event)
{
	values_add(&event->fields, SCHEMA_CUT_FIELD, VALUE_BOOL)->u = true;
	event->size++;
}

/* Decodes the fields from number @first on, in the way that suits any. */
static noinline const uint8_t *decode_rest(struct event *event, const struct raw_type *type,
					   uint32_t first, const uint8_t *next, const uint8_t *end)
{
	bool cut = false;

	for (uint32_t i = first; i < type->schema->num_fields; i++) {
		struct schema_value raw;

		if (!schema_value_take(&type->schema->fields[i], &next, end, &raw))
			return NULL;
		add_field(event, type, i, &raw);
		cut |= raw.cut;
	}
	if (cut)
		decode_add_cut(event);
	return next;
}

/* Returns the bytes that it took, or 0 if the short ways will not do. */
static inline size_t decode_plain(struct value *value, const struct decode_step *step,
				  const uint8_t *next, size_t left)
{
	uint32_t narrow;

	*value = step->blank;
	if (step->way == DECODE_64 && left >= sizeof(value->u)) {
		memcpy(&value->u, next, sizeof(value->u));
		return sizeof(value->u);
	}
	if (step->way == DECODE_STRING) {
		value->data = (const char *)next;
		value->length = strnlen(value->data, left);
		return value->length < left ? value->length + 1 : 0;
	}
	if ((step->way != DECODE_U32 && step->way != DECODE_S32) || left < sizeof(narrow))
		return 0;
	memcpy(&narrow, next, sizeof(narrow));
	value->s = step->way == DECODE_S32 ? (int32_t)narrow : (int64_t)narrow;
	return sizeof(narrow);
}

const uint8_t *decode_payload(struct event *event, struct raw_type *type, const uint8_t *next,
			      const uint8_t *end)
{
	const uint32_t count = type->schema->num_fields;
	const uint8_t *start = next;
	struct value *values;
	uint32_t done;

	begin_event(event, type);
	values = values_reserve(&event->fields, count);
	for (done = 0; done < count; done++) {
		size_t size = decode_plain(&values[done], &type->plan[done], next, end - next);

		if (!size)
			break;
		next += size;
	}
	event->fields.count = done;
	event->size = next - start;
	return likely(done == count) ? next : decode_rest(event, type, done, next, end);
}

static void decode_values(struct event *event, struct raw_type *type,
			  const struct schema_value *values)
{
	begin_event(event, type);
	for (uint32_t i = 0; i < type->schema->num_fields; i++)
		add_field(event, type, i, &values[i]);
}

bool decode_record(struct event *event, struct definitions *definitions,
		   const struct ltt_record *record, struct malformed *malformed)
{
	const uint8_t *payload = record_payload(record), *end = payload + record_size(record);
	struct raw_type *type = definitions_find(definitions, record);

	if (type && type->definition.kind == RAW_UNTYPED) {
		decode_values(event, type, &(struct schema_value){ payload, end - payload, false });
		return true;
	}
	if (likely(type && !type->schema->problem &&
		   decode_payload(event, type, payload, end) == end))
		return true;
	malformed_describe(malformed, definitions, record);
	decode_values(event, definitions_malformed(definitions), malformed->values);
	return false;
}

void decode_writer(struct raw_writer *writer, const struct packet_state *state, bool foreign,
		   const struct ltt_trace_header *trace)
{
	const struct ltt_thread *thread = &state->thread;
	struct writer *base = &writer->base;

	memcpy(writer->comm, thread->comm, sizeof(thread->comm));
	memcpy(writer->process, state->process.comm, sizeof(state->process.comm));
	base->pid = (int32_t)thread->pid;
	base->tid = (int32_t)thread->tid;
	base->comm = writer->comm;
	base->process = *writer->process ? writer->process : NULL;
	base->key = (struct thread_key){ 0, base->pid, base->tid };
	base->beside_recorder = foreign && thread->pid_ns == trace->recorder.pid_ns;
	base->known = NULL;
	base->context.count = 0;

	/* A process that the recorder's namespace cannot see has the pid 0. */
	if (!base->pid) {
		base->key.pid_ns = foreign ? thread->pid_ns : 0;
		base->key.pid = foreign ? (int32_t)thread->vpid : EVENT_UNKNOWN;
	}
	if (!foreign)
		return;
	values_add(&base->context, "uid", VALUE_UNSIGNED)->u = thread->uid;
	values_add(&base->context, "vpid", VALUE_SIGNED)->s = (int32_t)thread->vpid;
	values_add(&base->context, "pid_ns", VALUE_UNSIGNED)->u = thread->pid_ns;
	values_add(&base->context, "cgroup_id", VALUE_UNSIGNED)->u = thread->cgroup_id;
}
