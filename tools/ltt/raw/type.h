/* SPDX-License-Identifier: GPL-2.0 */
/* The type of an event that ltt recorded: its name, and the layout of its payload. */
#ifndef LTT_RAW_TYPE_H
#define LTT_RAW_TYPE_H

#include "event/event.h"
#include "raw/packet.h"
#include "raw/schema.h"

/* These numbers are stored in a trace's index. */
enum raw_kind {
	RAW_TYPED = 0,
	RAW_UNTYPED = 1, /* its one field is the sequence "data", with no count before it */
	RAW_MALFORMED = 2, /* ltt:malformed; see malformed.h */
	RAW_PLACEHOLDER = 3, /* ltt:lost, which nobody wrote; see ctf_layout.h */
	RAW_SCHED = 4, /* typed, and written by the kernel itself */
};

/* All that a type is made from. A malformed one or a placeholder needs only its kind. */
struct raw_definition {
	enum raw_kind kind;
	const char *facility;
	uint32_t event_id; /* if it is untyped, or the scheduler's */
	const uint8_t *schema; /* if it is typed: one event's */
	size_t schema_size;
};

/**
 * struct raw_type - a struct event_type of ltt's own. Its names are safe to show.
 * @base: counts the references
 * @definition: a copy, which the type owns
 * @event: the end of @base's name
 * @schema: its fields
 * @retired: its facility is gone, so no more events of it will come
 * @plan: how decode.c takes them apart; NULL until then
 */
struct raw_type {
	struct event_type base;
	struct raw_definition definition;
	const char *event;
	struct schema_event *schema;
	bool retired;
	struct decode_step *plan;
};

/* Has one reference. NULL if the kind is unknown, or the event's size or name is broken. */
struct raw_type *raw_type_new(const struct raw_definition *definition);

/**
 * raw_type_check() - check that a record's payload fits its type
 * @type: the record's
 * @record: an event
 * @values: receives one value per field; needs room for SCHEMA_FIELDS_MAX, or is NULL
 *
 * Return: why it does not fit, or NULL.
 */
const char *raw_type_check(const struct raw_type *type, const struct ltt_record *record,
			   struct schema_value *values);

#endif
