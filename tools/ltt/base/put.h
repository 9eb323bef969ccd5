/* SPDX-License-Identifier: GPL-2.0 */
/* The pieces of an output line. On millions of events, printf() would be most of the work. */
#ifndef LTT_PUT_H
#define LTT_PUT_H

#include <stdbool.h>
#include <stdint.h>
#include <stdio.h>

enum colour {
	COLOUR_NONE,
	COLOUR_DIM,
	COLOUR_BOLD,
	COLOUR_RED,
	COLOUR_GREEN,
	COLOUR_YELLOW,
	COLOUR_CYAN,
};

/* Whether @out is a terminal that has colours, and NO_COLOR is unset or empty. */
bool colour_wanted(FILE *out);
/* The argument of --color: always, never or auto. */
bool colour_parse(const char *when, FILE *out);

/* Does nothing unless @enabled. */
void put_colour(FILE *out, bool enabled, enum colour colour);

static inline void put_char(FILE *out, char c)
{
	putc_unlocked(c, out);
}

static inline void put_string(FILE *out, const char *string)
{
	while (*string)
		put_char(out, *string++);
}

void put_spaces(FILE *out, size_t count);

/* Users' text, escaped as text.h says. The first returns its width; the next two add quotes. */
size_t put_terminal(FILE *out, const char *text, size_t size);
void put_quoted(FILE *out, const char *text, size_t size);
void put_json(FILE *out, const char *text, size_t size);
void put_json_inside(FILE *out, const char *text, size_t size);

/* These two return the number of characters. */
size_t put_unsigned(FILE *out, uint64_t number);
size_t put_signed(FILE *out, int64_t number);

/* In at least @digits digits, with no prefix. */
void put_hex(FILE *out, uint64_t number, unsigned int digits);

/* A finite number, in the fewest digits that read back as the same float or double. */
void put_real(FILE *out, double number, bool is_float);

/* @number / 10^@decimals, exactly, with spaces before it if its whole part is under @width. */
void put_fixed(FILE *out, uint64_t number, unsigned int decimals, size_t width);

/* Nanoseconds since 1970, in local time. */
void put_wall_time(FILE *out, int64_t time, bool with_date);

#endif /* LTT_PUT_H */
