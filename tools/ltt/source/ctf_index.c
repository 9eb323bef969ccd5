// SPDX-License-Identifier: GPL-2.0
#include "source/ctf_index.h"

#include <byteswap.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/descriptor.h"
#include "raw/sched_names.h"
#include "raw/swap.h"

struct contents {
	char *bytes;
	size_t size;
};

struct reading {
	struct ctf_index *index;
	struct contents metadata;
	struct ctf_index_metadata
		matched; /* the start of @metadata that the records so far repeat */
};

static bool read_file(int folder, const char *name, struct contents *contents)
{
	int fd = openat(folder, name, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC), err;
	struct stat status;
	ssize_t size = -1;

	if (fd < 0)
		return false;
	errno = EINVAL;
	if (!fstat(fd, &status) && S_ISREG(status.st_mode) && status.st_size < INT32_MAX) {
		contents->bytes = xmalloc(status.st_size);
		size = descriptor_read(fd, contents->bytes, status.st_size);
	}
	contents->size = size;
	err = errno;
	close(fd);
	errno = err;
	return size >= 0;
}

static bool match_metadata(struct reading *reading, const struct ctf_index_metadata *expected)
{
	struct ctf_index_metadata *matched = &reading->matched;

	if (expected->size <= matched->size || expected->size > reading->metadata.size ||
	    expected->checksum != ctf_checksum(matched->checksum,
					       reading->metadata.bytes + matched->size,
					       expected->size - matched->size))
		return false;
	*matched = *expected;
	return true;
}

static bool take_trace(struct reading *reading, const char *body, size_t size)
{
	struct ctf_index_trace trace;

	if (size != sizeof(trace))
		return false;
	memcpy(&trace, body, sizeof(trace));
	if (reading->index->swapped) {
		SWAP(trace.metadata.size);
		SWAP(trace.metadata.checksum);
		SWAP(trace.version);
		SWAP(trace.sched_events);
		swap_trace_header(&trace.header);
	}
	reading->index->header = trace.header;
	reading->index->sched_events = trace.sched_events & SCHED_ALL_EVENTS;
	reading->index->layout = trace.version;
	return (trace.version == CTF_LAYOUT_DEFAULT || trace.version == CTF_LAYOUT_LTTNG) &&
	       trace_header_is_sound(&trace.header) && match_metadata(reading, &trace.metadata);
}

static bool take_class(struct reading *reading, char *body, size_t size)
{
	struct ctf_index_class class;
	struct raw_type *type;

	if (size < sizeof(class))
		return false;
	memcpy(&class, body, sizeof(class));
	if (reading->index->swapped) {
		SWAP(class.metadata.size);
		SWAP(class.metadata.checksum);
		SWAP(class.extras);
		SWAP(class.kind);
		SWAP(class.event_id);
		SWAP(class.facility_size);
	}
	body += sizeof(class);
	size -= sizeof(class);
	if (!class.facility_size || class.facility_size > size || body[class.facility_size - 1] ||
	    class.extras & ~CTF_EXTRAS)
		return false;
	if (reading->index->swapped)
		schema_swap((uint8_t *)body + class.facility_size, size - class.facility_size);
	type = raw_type_new(&(struct raw_definition){
		.kind = class.kind,
		.facility = body,
		.event_id = class.event_id,
		.schema = (const uint8_t *)body + class.facility_size,
		.schema_size = size - class.facility_size,
	});
	if (!type)
		return false;
	if (type->schema->problem || !match_metadata(reading, &class.metadata)) {
		event_type_put(&type->base);
		return false;
	}
	for (uint32_t i = 0; i < type->schema->num_fields; i++) {
		if (schema_field_has_count(&type->schema->fields[i]))
			type->schema->fields[i].shape = LTT_SHAPE_SEQUENCE;
	}
	APPEND(reading->index->classes, reading->index->num_classes,
	       ((struct ctf_class){ type, class.extras }));
	return true;
}

static bool take_point(struct reading *reading, const char *body, size_t size)
{
	struct ctf_index_point point;

	if (size != sizeof(point))
		return false;
	memcpy(&point, body, sizeof(point));
	if (reading->index->swapped) {
		SWAP(point.offset);
		SWAP(point.time);
		SWAP(point.cpu);
	}
	APPEND(reading->index->points, reading->index->num_points, point);
	return true;
}

static bool take_record(struct reading *reading, const struct ctf_index_record *head, char *body)
{
	if (!reading->matched.size)
		return head->kind == CTF_INDEX_TRACE && take_trace(reading, body, head->size);
	if (head->kind == CTF_INDEX_CLASS)
		return take_class(reading, body, head->size);
	return head->kind == CTF_INDEX_POINT && take_point(reading, body, head->size);
}

/* Stops at the first that is bad. Whether those before it are enough is seen afterwards. */
static void take_records(struct reading *reading, const struct contents *file)
{
	char *next = file->bytes, *end = next + file->size;
	struct ctf_index_record head;

	for (uint64_t last = CTF_CHECKSUM_START; (size_t)(end - next) >= sizeof(head);
	     last = head.checksum) {
		const char *record = next;

		memcpy(&head, next, sizeof(head));
		if (next == file->bytes)
			reading->index->swapped = head.kind == bswap_32(CTF_INDEX_TRACE);
		if (reading->index->swapped) {
			SWAP(head.checksum);
			SWAP(head.size);
			SWAP(head.kind);
		}
		next += sizeof(head);
		if (head.size > (size_t)(end - next) ||
		    head.checksum != ctf_record_checksum(last, record, head.size) ||
		    !take_record(reading, &head, next))
			return;
		next += head.size;
	}
}

/* A recorder that is writing a declaration, or was killed at that, leaves spaces or a comment. */
static bool says_nothing(const char *text, size_t size)
{
	size_t blank = 0;

	if (size >= 2 && !memcmp(text, "//", 2))
		return !memchr(text, '\n', size - 1);
	while (blank < size && (text[blank] == ' ' || text[blank] == '\n'))
		blank++;
	return blank == size;
}

static int compare_points(const void *left, const void *right)
{
	const struct ctf_index_point *a = left, *b = right;

	return ORDER(a->cpu, b->cpu) ?: ORDER(a->offset, b->offset);
}

bool ctf_index_read(struct ctf_index *index, int folder)
{
	struct reading reading = { .index = index, .matched.checksum = CTF_CHECKSUM_START };
	struct contents file = {};
	int err = 0;

	*index = (struct ctf_index){};
	/* A recorder writes the index first, so read in this order it is never behind. */
	if (!read_file(folder, CTF_METADATA_FILE, &reading.metadata) ||
	    !read_file(folder, CTF_INDEX_FILE, &file)) {
		err = errno;
	} else {
		take_records(&reading, &file);
		if (!reading.matched.size ||
		    !says_nothing(reading.metadata.bytes + reading.matched.size,
				  reading.metadata.size - reading.matched.size))
			err = EINVAL;
	}
	free(file.bytes);
	free(reading.metadata.bytes);
	if (err)
		ctf_index_free(index);
	else if (index->num_points)
		qsort(index->points, index->num_points, sizeof(*index->points), compare_points);
	errno = err;
	return !err;
}

void ctf_index_free(struct ctf_index *index)
{
	for (size_t i = 0; i < index->num_classes; i++)
		event_type_put(&index->classes[i].type->base);
	free(index->classes);
	free(index->points);
	*index = (struct ctf_index){};
}
