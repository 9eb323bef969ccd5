/* SPDX-License-Identifier: GPL-2.0 */
/* A trace's "facilities" file: its header, and what each record's ids mean. */
#ifndef LTT_FACILITIES_H
#define LTT_FACILITIES_H

#include <linux/ltt_format.h>
#include <stdbool.h>
#include <stdint.h>

#include "raw/schema.h"

/* A way in which an event type has been declared in CTF. */
struct event_class {
	uint64_t variant;
	uint32_t id;
};

/* Its names, and its labels', are safe to show. */
struct event_type {
	const char *facility;
	char *name;
	struct schema_event *schema;
	bool untyped; /* the payload is the elements of the schema's one sequence */
	bool missing; /* it stands for every event whose facility has no definition */
	uint32_t num_classes;
	struct event_class *classes; /* for the CTF writer to fill */
};

struct facilities;

/* Takes over @fd, and reads its header. Dies unless that is one we know; @path is for messages. */
struct facilities *facilities_open(int fd, const char *path);
void facilities_close(struct facilities *facilities);

const struct ltt_trace_header *facilities_header(const struct facilities *facilities);

/* Reads the definitions that have come since. Damage is named and skipped, and gives false. */
bool facilities_read(struct facilities *facilities);

/*
 * The kernel never reuses an id, so a long recording must forget old ones. Once
 * the table is due, pass a new descriptor of the same trace: whatever neither
 * that nor the previous one lists is dropped, and its event types are freed.
 */
bool facilities_due_for_renewal(const struct facilities *facilities);
void facilities_renew(struct facilities *facilities, int fd);

/* Never NULL: what the trace does not define gets a type whose schema has a problem. */
struct event_type *facilities_find(struct facilities *facilities, const struct ltt_record *record);

/**
 * event_type_check() - hold a record's payload against its type
 * @type: from facilities_find()
 * @record: an event
 * @values: receives one value per field; needs room for SCHEMA_FIELDS_MAX
 *
 * Return: why they do not fit, or NULL.
 */
const char *event_type_check(const struct event_type *type, const struct ltt_record *record,
			     struct schema_value *values);

#endif
