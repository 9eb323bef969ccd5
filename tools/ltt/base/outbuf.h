/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Text that is being put together, for a descriptor or for use in memory. On
 * millions of events, stdio would be most of the work.
 *
 * The buffer grows as needed, and is written only between records. So a traced
 * program that shares the descriptor cannot write into the middle of a line.
 */
#ifndef LTT_OUTBUF_H
#define LTT_OUTBUF_H

#include <stdbool.h>
#include <stdint.h>
#include <string.h>

#include "base/compiler.h"

/* outbuf_end_record() writes once this much is waiting. */
#define OUTBUF_BATCH (32 << 10)

/* Zeroed, it is empty. Set @fd only if it is to be written. */
struct outbuf {
	char *start, *next, *limit;
	int fd;
	int error; /* the errno value of the first write that failed; no other is tried */
};

void outbuf_grow(struct outbuf *out, size_t size);
void outbuf_free(struct outbuf *out);

/* Writes all that is waiting. Returns false if this or an earlier write failed. */
bool outbuf_flush(struct outbuf *out);

/* Returns the contents as a string that the caller frees, and leaves @out zeroed. */
char *outbuf_take(struct outbuf *out);

static inline size_t outbuf_size(const struct outbuf *out)
{
	return out->next - out->start;
}

static inline void outbuf_clear(struct outbuf *out)
{
	out->next = out->start;
}

static inline void outbuf_end_record(struct outbuf *out)
{
	if (unlikely(outbuf_size(out) >= OUTBUF_BATCH))
		outbuf_flush(out);
}

/* Returns room for @size bytes. The caller moves @out->next past those that it uses. */
static inline char *outbuf_reserve(struct outbuf *out, size_t size)
{
	if (unlikely((size_t)(out->limit - out->next) <= size))
		outbuf_grow(out, size);
	return out->next;
}

static inline void put_bytes(struct outbuf *out, const void *bytes, size_t size)
{
	char *room = outbuf_reserve(out, size);

	out->next = room + size;
	memcpy(room, bytes, size);
}

static inline void put_char(struct outbuf *out, char c)
{
	put_bytes(out, &c, 1);
}

static inline void put_string(struct outbuf *out, const char *string)
{
	put_bytes(out, string, strlen(string));
}

PRINTF_LIKE(2) void put_format(struct outbuf *out, const char *format, ...);
void put_spaces(struct outbuf *out, size_t count);
/* All that is left to read from @fd. Fails with errno. */
bool put_file(struct outbuf *out, int fd);

/* Users' text, escaped as text.h says. The two in the middle add quotes. */
void put_terminal(struct outbuf *out, const char *text, size_t size);
void put_quoted(struct outbuf *out, const char *text, size_t size);
void put_json(struct outbuf *out, const char *text, size_t size);
void put_json_inside(struct outbuf *out, const char *text, size_t size);

void put_unsigned(struct outbuf *out, uint64_t number);
void put_signed(struct outbuf *out, int64_t number);

/* In at least @digits digits, with no prefix. */
void put_hex(struct outbuf *out, uint64_t number, unsigned int digits);

/* A finite number, in the fewest digits that read back as the same float or double. */
void put_real(struct outbuf *out, double number, bool is_float);

/* Nanoseconds as seconds, exactly, with spaces before them if their whole part is under @width. */
void put_seconds(struct outbuf *out, uint64_t ns, size_t width);
/* Nanoseconds as microseconds, exactly. */
void put_microseconds(struct outbuf *out, uint64_t ns);

/* Nanoseconds since 1970, in local time. */
void put_wall_time(struct outbuf *out, int64_t time, bool with_date);

#endif
