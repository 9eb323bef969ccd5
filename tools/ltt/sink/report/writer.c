// SPDX-License-Identifier: GPL-2.0
#include "sink/report/writer.h"

#include <inttypes.h>

#include "sink/causes.h"
#include "sink/render.h"

#define TEXT_BYTES_MAX 400
#define WAITS_MAX 6
#define ELLIPSIS "\xe2\x80\xa6"

/* JSON has '<' only in strings. Without it, nothing can end the element or begin a comment. */
static const char less_than[] = "\\u003c";

void writer_free(struct json_writer *writer)
{
	outbuf_free(&writer->text);
	outbuf_free(&writer->item);
}

void writer_flush(struct json_writer *writer)
{
	for (const char *c = writer->item.start; c != writer->item.next; c++) {
		if (*c == '<')
			put_string(writer->out, less_than);
		else
			put_char(writer->out, *c);
	}
	outbuf_clear(&writer->item);
	outbuf_end_record(writer->out);
}

void writer_begin_list(struct json_writer *writer, const char *key, size_t room)
{
	put_format(writer->out, ",\n\"%s\":{\"items\":[", key);
	writer->room = room;
	writer->count = 0;
}

size_t writer_item_size(const struct json_writer *writer)
{
	size_t size = strlen(",\n");

	for (const char *c = writer->item.start; c != writer->item.next; c++)
		size += *c == '<' ? strlen(less_than) : 1;
	return size;
}

bool writer_commit(struct json_writer *writer)
{
	const size_t size = writer_item_size(writer);

	if (size > writer->room) {
		outbuf_clear(&writer->item);
		return false;
	}
	writer->room -= size;
	put_string(writer->out, writer->count++ ? ",\n" : "\n");
	writer_flush(writer);
	return true;
}

void writer_end_list(struct json_writer *writer, uint64_t total)
{
	put_format(writer->out, "],\"omitted\":%" PRIu64 "}", total - writer->count);
}

void writer_key(struct json_writer *writer, const char *key)
{
	struct outbuf *item = &writer->item;

	if (outbuf_size(item) && item->next[-1] != '{' && item->next[-1] != '[')
		put_char(item, ',');
	if (key)
		put_format(item, "\"%s\":", key);
}

void writer_open(struct json_writer *writer, const char *key, char bracket)
{
	writer_key(writer, key);
	put_char(&writer->item, bracket);
}

void writer_close(struct json_writer *writer, char bracket)
{
	put_char(&writer->item, bracket);
}

void writer_number(struct json_writer *writer, const char *key, uint64_t number)
{
	writer_key(writer, key);
	put_unsigned(&writer->item, number);
}

void writer_bool(struct json_writer *writer, const char *key, bool value)
{
	writer_key(writer, key);
	put_string(&writer->item, value ? "true" : "false");
}

/* A script's numbers are doubles, which would round nanoseconds since 1970. */
void writer_time(struct json_writer *writer, const char *key, int64_t time)
{
	writer_key(writer, key);
	put_signed(&writer->item, (uint64_t)time - writer->origin);
}

void writer_wall_time(struct json_writer *writer, const char *key, int64_t time, bool with_date)
{
	put_wall_time(&writer->text, time, with_date);
	writer_text(writer, key);
}

void writer_text(struct json_writer *writer, const char *key)
{
	struct outbuf *text = &writer->text;

	if (outbuf_size(text) > TEXT_BYTES_MAX) {
		text->next = text->start + TEXT_BYTES_MAX;
		while (text_is_continuation(*text->next))
			text->next--;
		put_string(text, ELLIPSIS);
		writer->has_cut = true;
	}
	writer_key(writer, key);
	put_json(&writer->item, text->start ?: "", outbuf_size(text));
	outbuf_clear(text);
}

void writer_name(struct json_writer *writer, const char *key, const char *name)
{
	put_terminal(&writer->text, name, strlen(name));
	writer_text(writer, key);
}

void writer_fields(struct json_writer *writer, const char *key, const struct values *fields)
{
	render_values_text(&writer->text, fields, false);
	writer_text(writer, key);
}

void writer_thread(struct json_writer *writer, const char *comm, int64_t pid, int64_t tid)
{
	render_thread_text(&writer->text, *comm ? comm : NULL, pid, tid);
	writer_text(writer, "thread");
}

void writer_cause(struct json_writer *writer, const struct part *part)
{
	writer_name(writer, "state", cause_state_key(part->state));
	cause_put_part(&writer->text, part);
	writer_text(writer, "text");
}

void writer_parts(struct json_writer *writer, const struct split *split)
{
	struct parts parts;

	parts.count = 0;
	if (split) {
		split_parts(split, &parts);
		parts_shorten(&parts, WAITS_MAX);
	}
	writer_open(writer, "parts", '[');
	for (size_t i = 0; i < parts.count; i++) {
		writer_open(writer, NULL, '{');
		writer_number(writer, "ns", parts.items[i].ns);
		writer_cause(writer, &parts.items[i]);
		writer_close(writer, '}');
	}
	writer_close(writer, ']');
}
