// SPDX-License-Identifier: GPL-2.0
#include "sink/ctf/index.h"

#include <unistd.h>

static void begin_record(struct outbuf *out, const void *body, size_t size)
{
	put_bytes(out, &(struct ctf_index_record){}, sizeof(struct ctf_index_record));
	put_bytes(out, body, size);
}

/* Half a record does no harm: its checksum is wrong, and nothing depends on it yet. */
static int end_record(struct index_writer *index, enum ctf_index_kind kind, struct outbuf *out)
{
	struct ctf_index_record head = { .size = outbuf_size(out) - sizeof(head), .kind = kind };
	int err;

	memcpy(out->start, &head, sizeof(head));
	head.checksum = ctf_record_checksum(index->checksum, out->start, head.size);
	index->checksum = head.checksum;
	memcpy(out->start, &head, sizeof(head));
	err = file_append(&index->file, out->start, outbuf_size(out));
	outbuf_free(out);
	return err;
}

static struct ctf_index_metadata follow(struct index_writer *index, const struct outbuf *text)
{
	index->metadata.size += outbuf_size(text);
	index->metadata.checksum =
		ctf_checksum(index->metadata.checksum, text->start, outbuf_size(text));
	return index->metadata;
}

int index_create(struct index_writer *index, int folder, const struct definitions *definitions,
		 const struct ctf_label *label, const struct outbuf *text)
{
	struct ctf_index_trace body = {
		.version = label->layout,
		.sched_events = definitions_sched_events(definitions),
		.header = *definitions_header(definitions),
	};
	struct outbuf out = {};
	int err;

	*index = (struct index_writer){
		.checksum = CTF_CHECKSUM_START,
		.metadata.checksum = CTF_CHECKSUM_START,
	};
	/* Whoever emptied the folder may have missed an old one, as it is hidden. */
	unlinkat(folder, CTF_INDEX_FILE, 0);
	err = file_create(&index->file, folder, CTF_INDEX_FILE);
	if (err)
		return err;
	body.header.clock_offset = label->clock_offset;
	body.metadata = follow(index, text);
	begin_record(&out, &body, sizeof(body));
	return end_record(index, CTF_INDEX_TRACE, &out);
}

int index_add_class(struct index_writer *index, const struct raw_type *type, enum ctf_extra extras,
		    const struct outbuf *text)
{
	const struct raw_definition *definition = &type->definition;
	const struct ctf_index_class body = {
		.metadata = follow(index, text),
		.extras = extras,
		.kind = definition->kind,
		.event_id = definition->event_id,
		.facility_size = strlen(definition->facility) + 1,
	};
	struct outbuf out = {};

	begin_record(&out, &body, sizeof(body));
	put_bytes(&out, definition->facility, body.facility_size);
	put_bytes(&out, definition->schema, definition->schema_size);
	return end_record(index, CTF_INDEX_CLASS, &out);
}

int index_add_point(struct index_writer *index, const struct ctf_index_point *point)
{
	struct outbuf out = {};

	begin_record(&out, point, sizeof(*point));
	return end_record(index, CTF_INDEX_POINT, &out);
}
