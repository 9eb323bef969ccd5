/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Writes JSON that is safe inside a script element, and whose size is bounded. Each list has room
 * for so many bytes, and says how many of its items it lacks.
 */
#ifndef LTT_REPORT_WRITER_H
#define LTT_REPORT_WRITER_H

#include "event/split.h"

/**
 * struct json_writer - Set the first two members, and zero the rest.
 * @out: the page
 * @origin: from which times count
 * @item: the JSON that is being put together
 * @text: one string for that, as for a terminal
 * @room: the bytes that the list has left
 * @count: of its items so far
 * @has_cut: some text was too long
 */
struct json_writer {
	struct outbuf *out;
	int64_t origin;
	struct outbuf item, text;
	size_t room, count;
	bool has_cut;
};

void writer_free(struct json_writer *writer);

/* Moves @writer->item to the page, whatever its size. */
void writer_flush(struct json_writer *writer);

/* A member of the outermost object: {"items":[...],"omitted":N} */
void writer_begin_list(struct json_writer *writer, const char *key, size_t room);
/* The bytes that @writer->item would take in the page. */
size_t writer_item_size(const struct json_writer *writer);
/* Moves @writer->item to the list. If there is no room, it drops that and returns false. */
bool writer_commit(struct json_writer *writer);
void writer_end_list(struct json_writer *writer, uint64_t total);

/* The rest add a value to @writer->item, after a comma if need be. In an array, @key is NULL. */

/* Leaves the value itself to the caller. */
void writer_key(struct json_writer *writer, const char *key);
/* Begin and end an object or an array. */
void writer_open(struct json_writer *writer, const char *key, char bracket);
void writer_close(struct json_writer *writer, char bracket);

void writer_number(struct json_writer *writer, const char *key, uint64_t number);
void writer_bool(struct json_writer *writer, const char *key, bool value);
void writer_time(struct json_writer *writer, const char *key, int64_t time);
void writer_wall_time(struct json_writer *writer, const char *key, int64_t time, bool with_date);

/* Takes what is in @writer->text, and cuts it if it is long. */
void writer_text(struct json_writer *writer, const char *key);
void writer_name(struct json_writer *writer, const char *key, const char *name);
void writer_fields(struct json_writer *writer, const char *key, const struct values *fields);
void writer_thread(struct json_writer *writer, const char *comm, int64_t pid, int64_t tid);

/* The members "state" and "text" */
void writer_cause(struct json_writer *writer, const struct part *part);
/* The member "parts", which is empty if @split is NULL */
void writer_parts(struct json_writer *writer, const struct split *split);

#endif
