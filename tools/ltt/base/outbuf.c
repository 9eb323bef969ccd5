// SPDX-License-Identifier: GPL-2.0
/* checkpatch-ignore: MISSING_SPACE, for the table of digits */
#include "base/outbuf.h"

#include <errno.h>
#include <float.h>
#include <poll.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <time.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "base/text.h"

#define DIGITS_MAX 20

void outbuf_grow(struct outbuf *out, size_t size)
{
	size_t used = outbuf_size(out), half = used + size + 32;

	out->start = xreallocarray(out->start, 2, half);
	out->next = out->start + used;
	out->limit = out->start + 2 * half;
}

void outbuf_free(struct outbuf *out)
{
	free(out->start);
	*out = (struct outbuf){};
}

char *outbuf_take(struct outbuf *out)
{
	char *text;

	put_char(out, '\0');
	text = xreallocarray(out->start, outbuf_size(out), 1);
	*out = (struct outbuf){};
	return text;
}

/* EINTR is an error here: it is how Ctrl-C ends a write to a pager that has stopped reading. */
bool outbuf_flush(struct outbuf *out)
{
	for (const char *rest = out->start; rest != out->next && !out->error;) {
		ssize_t done = write(out->fd, rest, out->next - rest);

		if (done > 0)
			rest += done;
		else if (!done)
			out->error = ENOSPC;
		else if (errno != EAGAIN ||
			 poll(&(struct pollfd){ out->fd, POLLOUT, 0 }, 1, -1) < 0)
			out->error = errno;
	}
	outbuf_clear(out);
	return !out->error;
}

void put_format(struct outbuf *out, const char *format, ...)
{
	size_t size = strlen(format);

	for (;;) {
		char *room = outbuf_reserve(out, size);
		va_list args;
		int length;

		va_start(args, format);
		length = vsnprintf(room, out->limit - room, format, args);
		va_end(args);
		if (length < 0)
			die_out_of_memory();
		if (length < out->limit - room) {
			out->next = room + length;
			return;
		}
		size = length;
	}
}

bool put_file(struct outbuf *out, int fd)
{
	ssize_t got;

	while ((got = TEMP_FAILURE_RETRY(read(fd, outbuf_reserve(out, BUFSIZ), BUFSIZ))) > 0)
		out->next += got;
	return !got;
}

void put_spaces(struct outbuf *out, size_t count)
{
	out->next = (char *)memset(outbuf_reserve(out, count), ' ', count) + count;
}

void put_terminal(struct outbuf *out, const char *text, size_t size)
{
	out->next = text_escape_terminal(outbuf_reserve(out, TEXT_ESCAPED_MAX(size)), text, size);
}

static void put_between_quotes(struct outbuf *out, const char *text, size_t size,
			       char *(*escape)(char *, const char *, size_t))
{
	char *next = outbuf_reserve(out, TEXT_ESCAPED_MAX(size) + 2);

	*next++ = '"';
	next = escape(next, text, size);
	*next++ = '"';
	out->next = next;
}

void put_quoted(struct outbuf *out, const char *text, size_t size)
{
	put_between_quotes(out, text, size, text_escape_quoted);
}

void put_json(struct outbuf *out, const char *text, size_t size)
{
	put_between_quotes(out, text, size, text_escape_json);
}

void put_json_inside(struct outbuf *out, const char *text, size_t size)
{
	out->next = text_escape_json(outbuf_reserve(out, TEXT_ESCAPED_MAX(size)), text, size);
}

/* Writes the last @count digits of @number, two at a time, since a division is the slow part. */
static inline void put_digits(struct outbuf *out, uint64_t number, size_t count)
{
	static const char pairs[] = "00010203040506070809101112131415161718192021222324"
				    "25262728293031323334353637383940414243444546474849"
				    "50515253545556575859606162636465666768697071727374"
				    "75767778798081828384858687888990919293949596979899";
	char *room = outbuf_reserve(out, DIGITS_MAX);

	out->next = room + count;
	for (; count >= 2; count -= 2, number /= 100)
		memcpy(room + count - 2, pairs + 2 * (number % 100), 2);
	if (count)
		*room = '0' + number % 10;
}

static size_t count_digits(uint64_t number)
{
	size_t count = 1;

	for (uint64_t limit = 10; number >= limit && count < DIGITS_MAX; limit *= 10)
		count++;
	return count;
}

void put_unsigned(struct outbuf *out, uint64_t number)
{
	put_digits(out, number, count_digits(number));
}

void put_signed(struct outbuf *out, int64_t number)
{
	if (number < 0)
		put_char(out, '-');
	put_unsigned(out, number < 0 ? -(uint64_t)number : (uint64_t)number);
}

void put_hex(struct outbuf *out, uint64_t number, unsigned int digits)
{
	while (digits < 16 && number >> 4 * digits)
		digits++;
	while (digits--)
		put_char(out, "0123456789abcdef"[number >> 4 * digits & 0xf]);
}

void put_real(struct outbuf *out, double number, bool is_float)
{
	int always_enough = is_float ? FLT_DECIMAL_DIG : DBL_DECIMAL_DIG;
	char text[32];

	for (int digits = is_float ? FLT_DIG : DBL_DIG;; digits++) {
		snprintf(text, sizeof(text), "%.*g", digits, number);
		if (digits == always_enough)
			break;
		if (is_float ? strtof(text, NULL) == (float)number : strtod(text, NULL) == number)
			break;
	}
	put_string(out, text);
	if (!strpbrk(text, ".e"))
		put_string(out, ".0");
}

void put_seconds(struct outbuf *out, uint64_t ns, size_t width)
{
	size_t count = count_digits(ns / NS_PER_SECOND);

	if (count < width)
		put_spaces(out, width - count);
	put_digits(out, ns / NS_PER_SECOND, count);
	put_char(out, '.');
	put_digits(out, ns % NS_PER_SECOND, 9);
}

void put_microseconds(struct outbuf *out, uint64_t ns)
{
	put_unsigned(out, ns / 1000);
	put_char(out, '.');
	put_digits(out, ns % 1000, 3);
}

void put_wall_time(struct outbuf *out, int64_t time, bool with_date)
{
	static char date[32], clock[sizeof("14:03:07.")];
	static int64_t cached_second;
	int64_t second = time / (int64_t)NS_PER_SECOND;
	int64_t fraction = time % (int64_t)NS_PER_SECOND;

	if (fraction < 0) {
		fraction += NS_PER_SECOND;
		second--;
	}
	if (second != cached_second || !*clock) {
		time_t since_1970 = second;
		struct tm local = { 0 };

		localtime_r(&since_1970, &local);
		strftime(date, sizeof(date), "%Y-%m-%d ", &local);
		strftime(clock, sizeof(clock), "%H:%M:%S.", &local);
		cached_second = second;
	}
	if (with_date)
		put_string(out, date);
	put_bytes(out, clock, sizeof(clock) - 1);
	put_digits(out, fraction, 9);
}
