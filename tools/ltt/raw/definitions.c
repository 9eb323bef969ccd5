// SPDX-License-Identifier: GPL-2.0
#include "raw/definitions.h"

#include <byteswap.h>
#include <inttypes.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "sink/ctf/file.h"
#include "base/message.h"
#include "raw/packet.h"

/* Bytes of new definitions between renewals. About twice this can be garbage. */
#define RENEWAL_BYTES (512 << 10)
/* Roughly what a small allocation and its node in a tree take. */
#define OVERHEAD_BYTES 96

struct event_slot {
	uint32_t schema_offset, schema_size;
	struct event_type *type; /* made at first use */
};

/* Each run of a program may get a new id for the same definition. All of them share this. */
struct facility {
	struct ltt_definition definition; /* with no id */
	uint8_t *body; /* the name, then the schema */
	char *name;
	struct event_slot *events;
	unsigned int users;
};

struct facility_id {
	uint32_t id;
	unsigned int generation; /* in which the kernel last listed it */
	struct facility *facility;
	struct facility_id *next;
};

struct facilities {
	int fd;
	char *path;
	uint64_t offset;
	struct ltt_trace_header header;
	void *by_id, *by_content; /* trees of tsearch(3) */
	struct facility_id *ids;
	unsigned int generation;
	size_t growth;
	struct event_type unknown, missing;
	struct schema_event unknown_schema, missing_schema;
};

static char *safe_name(const char *name)
{
	return xescape(name, strlen(name));
}

static int compare_ids(const void *left, const void *right)
{
	const struct facility_id *a = left, *b = right;

	return (a->id > b->id) - (a->id < b->id);
}

static int compare_contents(const void *left, const void *right)
{
	const struct facility *a = left, *b = right;

	return memcmp(&a->definition, &b->definition, sizeof(a->definition)) ?:
		       memcmp(a->body, b->body, a->definition.size - sizeof(a->definition));
}

static void index_events(struct facility *facility)
{
	const struct ltt_definition *definition = &facility->definition;
	uint32_t offset = definition->name_size, end = offset + definition->schema_size;

	facility->events = xcalloc(definition->num_events, sizeof(*facility->events));
	for (uint32_t i = 0; i < definition->num_events && offset < end; i++) {
		struct event_slot *slot = &facility->events[i];

		slot->schema_offset = offset;
		slot->schema_size = schema_event_size(facility->body + offset, end - offset);
		offset += slot->schema_size;
	}
}

/* Gives each label a safe name of its own. Returns the number of fields and labels. */
static size_t copy_labels(struct schema_event *schema)
{
	size_t count = schema->num_fields;

	for (uint32_t i = 0; i < schema->num_fields; i++) {
		struct schema_field *field = &schema->fields[i];

		for (uint32_t j = 0; j < field->num_labels; j++, count++)
			field->labels[j].name = safe_name(field->labels[j].name);
	}
	return count;
}

static void free_type(struct event_type *type)
{
	for (uint32_t i = 0; i < type->schema->num_fields; i++) {
		const struct schema_field *field = &type->schema->fields[i];

		for (uint32_t j = 0; j < field->num_labels; j++)
			free((char *)field->labels[j].name);
	}
	schema_event_free(type->schema);
	free(type->classes);
	free(type->name);
	free(type);
}

static void free_facility(struct facility *facility)
{
	for (uint32_t i = 0; facility->events && i < facility->definition.num_events; i++) {
		if (facility->events[i].type)
			free_type(facility->events[i].type);
	}
	free(facility->events);
	free(facility->name);
	free(facility->body);
	free(facility);
}

/* Takes over @body. */
static void define(struct facilities *facilities, const struct ltt_definition *definition,
		   uint8_t *body)
{
	struct facility_id *entry = xcalloc(1, sizeof(*entry)), *known;
	struct facility *facility;

	entry->id = definition->fac_id;
	known = xtsearch(entry, &facilities->by_id, compare_ids);
	known->generation = facilities->generation;
	if (known != entry) {
		free(entry);
		free(body);
		return;
	}
	entry->next = facilities->ids;
	facilities->ids = entry;
	facilities->growth += OVERHEAD_BYTES;

	facility = xcalloc(1, sizeof(*facility));
	facility->definition = *definition;
	facility->definition.fac_id = 0;
	facility->body = body;
	entry->facility = xtsearch(facility, &facilities->by_content, compare_contents);
	if (entry->facility->users++)
		free_facility(facility);
	else
		facilities->growth += 2 * OVERHEAD_BYTES + definition->size;
}

static void drop_older(struct facilities *facilities, unsigned int generation)
{
	struct facility_id **link = &facilities->ids;

	while (*link) {
		struct facility_id *entry = *link;

		if (entry->generation >= generation) {
			link = &entry->next;
			continue;
		}
		*link = entry->next;
		tdelete(entry, &facilities->by_id, compare_ids);
		if (!--entry->facility->users) {
			tdelete(entry->facility, &facilities->by_content, compare_contents);
			free_facility(entry->facility);
		}
		free(entry);
	}
}

static bool take(struct facilities *facilities, void *data, size_t size)
{
	return file_read(facilities->fd, data, size, facilities->path) == size;
}

static void read_header(struct facilities *facilities, struct ltt_trace_header *header)
{
	const char *path = facilities->path;
	bool whole;

	memset(header, 0, sizeof(*header));
	whole = take(facilities, header, sizeof(*header));
	if (header->magic == bswap_32(LTT_TRACE_MAGIC))
		die("%s comes from a machine of the other byte order. Run 'ltt convert' there; CTF opens anywhere.",
		    path);
	if (header->magic != LTT_TRACE_MAGIC)
		die("%s does not begin as a raw trace's 'facilities' file does. Copy the trace's whole folder from /sys/kernel/debug/ltt/traces.",
		    path);
	if (header->version > LTT_FORMAT_VERSION)
		die("%s has format version %u, and this ltt reads only version %u. Use a newer ltt.",
		    path, header->version, LTT_FORMAT_VERSION);
	for (size_t i = sizeof(*header); whole && i < header->header_size; i++)
		whole = take(facilities, &(char){ 0 }, 1);
	if (!whole || !header->version || header->header_size < sizeof(*header) ||
	    header->time_start >= PACKET_NUMBER_LIMIT ||
	    header->clock_offset >= PACKET_NUMBER_LIMIT ||
	    header->clock_offset <= -PACKET_NUMBER_LIMIT)
		die("the header of %s is cut short or damaged. Copy the trace again.", path);
	facilities->offset = header->header_size;
}

struct facilities *facilities_open(int fd, const char *path)
{
	struct facilities *facilities = xcalloc(1, sizeof(*facilities));

	facilities->fd = fd;
	facilities->path = xstrdup(path);
	facilities->unknown_schema.problem = "the trace does not define this event";
	facilities->unknown.schema = &facilities->unknown_schema;
	facilities->unknown.facility = "?";
	facilities->unknown.name = xstrdup("?");
	facilities->missing_schema.problem = "the trace does not define this facility";
	facilities->missing.schema = &facilities->missing_schema;
	facilities->missing.missing = true;
	read_header(facilities, &facilities->header);
	return facilities;
}

void facilities_close(struct facilities *facilities)
{
	drop_older(facilities, facilities->generation + 1);
	free(facilities->unknown.name);
	free(facilities->path);
	close(facilities->fd);
	free(facilities);
}

const struct ltt_trace_header *facilities_header(const struct facilities *facilities)
{
	return &facilities->header;
}

/* Returns the name and schema that follow @definition, or NULL if any of the three is bad. */
static uint8_t *read_body(struct facilities *facilities, const struct ltt_definition *definition)
{
	uint32_t size = definition->name_size + definition->schema_size;
	uint8_t *body;

	if (definition->magic != LTT_DEFINITION_MAGIC || definition->name_size > LTT_NAME_MAX ||
	    definition->schema_size > LTT_SCHEMA_MAX || definition->num_events > LTT_EVENTS_MAX ||
	    definition->size != sizeof(*definition) + size)
		return NULL;
	body = xcalloc(1, size);
	if (take(facilities, body, size) && memchr(body, '\0', definition->name_size))
		return body;
	free(body);
	return NULL;
}

bool facilities_read(struct facilities *facilities)
{
	struct ltt_definition definition;
	bool intact = true, skipping = false;
	size_t got;

	while ((got = file_read(facilities->fd, &definition, sizeof(definition),
				facilities->path))) {
		uint8_t *body = got == sizeof(definition) ? read_body(facilities, &definition) :
							    NULL;

		if (body) {
			define(facilities, &definition, body);
			facilities->offset += definition.size;
			skipping = false;
			continue;
		}
		if (!skipping)
			message("%s: the definition at byte %" PRIu64
				" is cut short or damaged; its events become ltt:malformed",
				facilities->path, facilities->offset);
		intact = false;
		skipping = true;
		if (lseek(facilities->fd, ++facilities->offset, SEEK_SET) < 0)
			die_errno("cannot go on reading %s", facilities->path);
	}
	return intact;
}

bool facilities_due_for_renewal(const struct facilities *facilities)
{
	return facilities->growth > RENEWAL_BYTES;
}

void facilities_renew(struct facilities *facilities, int fd)
{
	struct ltt_trace_header ignored;

	close(facilities->fd);
	facilities->fd = fd;
	facilities->generation++;
	read_header(facilities, &ignored);
	facilities_read(facilities);
	/* The generation before stays, for packets that have been read but not yet decoded. */
	drop_older(facilities, facilities->generation - 1);
	facilities->growth = 0;
}

static struct event_type *make_type(const struct facility *facility, uint32_t event_id)
{
	const struct event_slot *slot = &facility->events[event_id];
	struct event_type *type = xcalloc(1, sizeof(*type));

	type->facility = facility->name;
	type->untyped = !facility->definition.schema_size;
	if (type->untyped) {
		type->schema = schema_event_untyped();
		type->name = xasprintf("%" PRIu32, event_id);
	} else {
		type->schema =
			schema_event_parse(facility->body + slot->schema_offset, slot->schema_size);
		type->name = safe_name(type->schema->name);
	}
	return type;
}

struct event_type *facilities_find(struct facilities *facilities, const struct ltt_record *record)
{
	const struct facility_id key = { .id = record->fac_id };
	struct facility_id *const *entry = tfind(&key, &facilities->by_id, compare_ids);
	uint32_t event_id = LTT_RECORD_EVENT(record->event_and_size);
	struct facility *facility = entry ? (*entry)->facility : NULL;
	struct event_slot *slot;

	if (!facility)
		return &facilities->missing;
	if (event_id >= facility->definition.num_events)
		return &facilities->unknown;
	if (!facility->events) {
		facility->name = safe_name((const char *)facility->body);
		index_events(facility);
		facilities->growth += facility->definition.num_events * sizeof(*slot);
	}
	slot = &facility->events[event_id];
	if (facility->definition.schema_size && !slot->schema_size)
		return &facilities->unknown;
	if (!slot->type) {
		slot->type = make_type(facility, event_id);
		facilities->growth += 3 * OVERHEAD_BYTES;
		facilities->growth += copy_labels(slot->type->schema) * OVERHEAD_BYTES;
	}
	return slot->type;
}

const char *event_type_check(const struct event_type *type, const struct ltt_record *record,
			     struct schema_value *values)
{
	const uint8_t *next = record_payload(record), *end = next + record_size(record);
	const struct schema_event *schema = type->schema;

	if (type->untyped) {
		values[0] = (struct schema_value){ .data = next, .count = end - next };
		return NULL;
	}
	if (schema->problem)
		return schema->problem;
	for (uint32_t i = 0; i < schema->num_fields; i++) {
		if (!schema_value_take(&schema->fields[i], &next, end, &values[i]))
			return "the payload is shorter than its fields";
	}
	return next == end ? NULL : "the payload is longer than its fields";
}
