// SPDX-License-Identifier: GPL-2.0
#include "raw/type.h"

#include <inttypes.h>
#include <stdlib.h>

#include "base/alloc.h"
#include "raw/sched_names.h"

#define STRING(text)                                               \
	{                                                          \
		.name = (text), .type = LTT_FIELD_TEXT, .width = 1 \
	}
#define DATA                                                                                    \
	{                                                                                       \
		.name = "data", .shape = LTT_SHAPE_SEQUENCE, .width = 1, .flags = LTT_FIELD_HEX \
	}

static const struct schema_field untyped_fields[] = { DATA };
static const struct schema_field malformed_fields[] = { STRING("facility"), STRING("event"),
							STRING("reason"), DATA };

static void release(struct event_type *base)
{
	struct raw_type *type = container_of(base, struct raw_type, base);

	free(type->plan);
	schema_event_free(type->schema);
	free((void *)type->definition.schema);
	free((void *)type->definition.facility);
	free(base->name);
	free(type);
}

/* Sets the schema, and returns the event's part of the name. */
static char *describe(struct raw_type *type)
{
	const struct raw_definition *definition = &type->definition;

	switch (definition->kind) {
	case RAW_TYPED:
	case RAW_SCHED:
		type->schema = schema_event_parse(definition->schema, definition->schema_size);
		return type->schema ? xescape(type->schema->name, strlen(type->schema->name)) :
				      NULL;
	case RAW_UNTYPED:
		type->schema = schema_event_make(LTT_LEVEL_DEBUG, untyped_fields, 1);
		return xasprintf("%" PRIu32, definition->event_id);
	case RAW_MALFORMED:
		type->schema = schema_event_make(LTT_LEVEL_WARNING, malformed_fields,
						 ARRAY_SIZE(malformed_fields));
		return xstrdup("malformed");
	case RAW_PLACEHOLDER:
		type->schema = schema_event_make(LTT_LEVEL_WARNING, NULL, 0);
		return xstrdup("lost");
	}
	return NULL;
}

/* Afterwards a type has the name of a scheduler's event exactly if it is that event. */
static void set_name(struct raw_type *type, const char *event)
{
	struct raw_definition *definition = &type->definition;
	struct event_type *base = &type->base;

	base->name = xasprintf("%s:%s", definition->facility, event);
	if (!sched_event_find(base->name, &base->sched_event))
		return;
	base->is_sched = definition->kind == RAW_SCHED && definition->event_id == base->sched_event;
	if (base->is_sched)
		return;
	free(base->name);
	free((void *)definition->facility);
	definition->facility = xstrdup(SCHED_NAMESAKE_PREFIX LTT_SCHED_FACILITY);
	base->name = xasprintf("%s:%s", definition->facility, event);
}

struct raw_type *raw_type_new(const struct raw_definition *definition)
{
	const char *facility = definition->facility ?: "ltt";
	struct raw_type *type = xcalloc(1, sizeof(*type));
	char *event;

	type->definition = *definition;
	type->definition.facility = xescape(facility, strlen(facility));
	type->definition.schema = xmemdup(definition->schema, definition->schema_size);
	event = describe(type);
	if (!event) {
		release(&type->base);
		return NULL;
	}
	set_name(type, event);
	type->base.length = strlen(type->base.name);
	type->base.level = type->schema->level;
	type->base.references = 1;
	type->base.release = release;
	type->event = type->base.name + type->base.length - strlen(event);
	free(event);
	return type;
}

const char *raw_type_check(const struct raw_type *type, const struct ltt_record *record,
			   struct schema_value *values)
{
	const uint8_t *next = record_payload(record), *end = next + record_size(record);
	const struct schema_event *schema = type->schema;
	struct schema_value ignored;

	if (type->definition.kind == RAW_UNTYPED) {
		if (values)
			values[0] = (struct schema_value){ .data = next, .count = end - next };
		return NULL;
	}
	if (schema->problem)
		return schema->problem;
	for (uint32_t i = 0; i < schema->num_fields; i++) {
		if (!schema_value_take(&schema->fields[i], &next, end,
				       values ? &values[i] : &ignored))
			return "the payload is shorter than its fields";
	}
	return next == end ? NULL : "the payload is longer than its fields";
}
