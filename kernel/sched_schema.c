// SPDX-License-Identifier: GPL-2.0
/* The definition by which readers decode the structs of the scheduler's events. */
/* checkpatch-ignore: COMPLEX_MACRO (it lists elements of an array) */
#include <linux/kernel.h>
#include <linux/string.h>

#include "facility.h"
#include "sched_schema.h"

/**
 * struct field - one of an event's
 * @name: in the schema
 * @labels: the names of the values from 0 on, each with its NUL, and then another NUL
 * @type: enum ltt_field_type
 * @width: in bytes
 * @flags: LTT_FIELD_HEX or 0
 * @length: of an array, or else 0
 */
struct field {
	const char *name;
	const char *labels;
	u8 type;
	u8 width;
	u8 flags;
	u8 length;
};

/* clang-format off */
#define TASK_FIELDS(name)								\
	{ name, "another task\0thread\0idle\0interrupt\0", LTT_FIELD_UNSIGNED, 4 },	\
	{ name "_pid", "", LTT_FIELD_UNSIGNED, 4 },					\
	{ name "_tid", "", LTT_FIELD_UNSIGNED, 4 },					\
	{ name "_comm", "", LTT_FIELD_TEXT, 1, 0, LTT_COMM_SIZE }
/* clang-format on */

static const struct field off_cpu_fields[] = {
	{ "reason", "preempted\0sleeping\0disk\0stopped\0", LTT_FIELD_UNSIGNED, 2 },
	{ "place", "unknown\0program\0call\0page fault\0kernel\0", LTT_FIELD_UNSIGNED, 1 },
	{ "has_arg", "", LTT_FIELD_BOOL, 1 },
	{ "call", "", LTT_FIELD_SIGNED, 4 },
	{ "arg", "", LTT_FIELD_UNSIGNED, 8, LTT_FIELD_HEX },
	{ "abi", "", LTT_FIELD_UNSIGNED, 4, LTT_FIELD_HEX },
	TASK_FIELDS("next"),
};

static const struct field wakeup_fields[] = { TASK_FIELDS("waker") };
static const struct field on_cpu_fields[] = { TASK_FIELDS("prev") };

static const struct field fork_fields[] = {
	{ "child_pid", "", LTT_FIELD_UNSIGNED, 4 },
	{ "child_tid", "", LTT_FIELD_UNSIGNED, 4 },
};

static const struct field exec_fields[] = {
	{ "old_tid", "", LTT_FIELD_UNSIGNED, 4 },
	{ "program", "", LTT_FIELD_TEXT, 1 },
};

static const struct field exit_fields[] = {
	{ "code", "", LTT_FIELD_UNSIGNED, 4 },
	{ "signal", "", LTT_FIELD_UNSIGNED, 4 },
};

static const struct event {
	const char *name;
	const struct field *fields;
	u16 num_fields;
} events[] = {
	[LTT_SCHED_OFF_CPU] = { "off_cpu", off_cpu_fields, ARRAY_SIZE(off_cpu_fields) },
	[LTT_SCHED_WAKEUP] = { "wakeup", wakeup_fields, ARRAY_SIZE(wakeup_fields) },
	[LTT_SCHED_ON_CPU] = { "on_cpu", on_cpu_fields, ARRAY_SIZE(on_cpu_fields) },
	[LTT_SCHED_FORK] = { "fork", fork_fields, ARRAY_SIZE(fork_fields) },
	[LTT_SCHED_EXEC] = { "exec", exec_fields, ARRAY_SIZE(exec_fields) },
	[LTT_SCHED_EXIT] = { "exit", exit_fields, ARRAY_SIZE(exit_fields) },
};

static u32 padded_size(const char *name)
{
	return ALIGN(strlen(name) + 1, LTT_ALIGNMENT);
}

/* The functions below write to zeroed memory, or only measure if @schema is NULL. */
static void put_node(u8 *schema, u32 at, const void *header, size_t size, const char *name)
{
	if (!schema)
		return;
	memcpy(schema + at, header, size);
	memcpy(schema + at + size, name, strlen(name));
}

static u32 put_field(u8 *schema, u32 at, const struct field *field)
{
	struct ltt_schema_field header = {
		.size = sizeof(header) + padded_size(field->name),
		.type = field->type,
		.width = field->width,
		.shape = field->length ? LTT_SHAPE_ARRAY : LTT_SHAPE_SCALAR,
		.flags = field->flags,
		.length = field->length,
	};
	const char *name;

	for (name = field->labels; *name; name += strlen(name) + 1) {
		const struct ltt_schema_label label = {
			.size = sizeof(label) + padded_size(name),
			.low = header.num_labels,
			.high = header.num_labels,
		};

		put_node(schema, at + header.size, &label, sizeof(label), name);
		header.size += label.size;
		header.num_labels++;
	}
	put_node(schema, at, &header, sizeof(header), field->name);
	return header.size;
}

static u32 put_schema(u8 *schema)
{
	const struct event *event;
	u32 at = 0, i;

	for (event = events; event < events + ARRAY_SIZE(events); event++) {
		struct ltt_schema_event header = {
			.size = sizeof(header) + padded_size(event->name),
			.level = LTT_LEVEL_INFO,
			.num_fields = event->num_fields,
		};

		for (i = 0; i < event->num_fields; i++)
			header.size += put_field(schema, at + header.size, &event->fields[i]);
		put_node(schema, at, &header, sizeof(header), event->name);
		at += header.size;
	}
	return at;
}

/* Returns a facility that is never published, and whose checksum is the caller's to set. */
struct ltt_facility *ltt_sched_facility_create(void)
{
	struct ltt_definition def = {
		.magic = LTT_DEFINITION_MAGIC,
		.fac_id = LTT_SCHED_FAC_ID,
		.name_size = ALIGN(sizeof(LTT_SCHED_FACILITY), LTT_ALIGNMENT),
		.schema_size = put_schema(NULL),
		.num_events = ARRAY_SIZE(events),
		.int_size = sizeof(int),
		.long_size = sizeof(long),
		.pointer_size = sizeof(void *),
		.size_t_size = sizeof(size_t),
	};
	struct ltt_facility *facility;
	u8 *name;

	def.size = sizeof(def) + def.name_size + def.schema_size;
	facility = ltt_facility_alloc(&def);
	if (!facility)
		return NULL;
	name = (u8 *)(facility->def + 1);
	memcpy(name, LTT_SCHED_FACILITY, sizeof(LTT_SCHED_FACILITY));
	put_schema(name + def.name_size);
	return facility;
}
