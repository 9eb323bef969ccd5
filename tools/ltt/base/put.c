// SPDX-License-Identifier: GPL-2.0
#include <float.h>
#include <stdlib.h>
#include <string.h>
#include <time.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "base/message.h"
#include "base/put.h"
#include "base/text.h"

bool colour_wanted(FILE *out)
{
	const char *no_colour = getenv("NO_COLOR");
	const char *terminal = getenv("TERM");

	if (no_colour && *no_colour)
		return false;
	if (terminal && !strcmp(terminal, "dumb"))
		return false;
	return isatty(fileno(out));
}

bool colour_parse(const char *when, FILE *out)
{
	if (!strcmp(when, "auto"))
		return colour_wanted(out);
	if (strcmp(when, "always") && strcmp(when, "never"))
		die_usage("--color takes always, never or auto, not '%s'", when);
	return !strcmp(when, "always");
}

void put_colour(FILE *out, bool enabled, enum colour colour)
{
	static const char *const codes[] = {
		[COLOUR_NONE] = "\033[0m",     [COLOUR_DIM] = "\033[0;2m",
		[COLOUR_BOLD] = "\033[0;1m",   [COLOUR_RED] = "\033[0;1;31m",
		[COLOUR_GREEN] = "\033[0;32m", [COLOUR_YELLOW] = "\033[0;33m",
		[COLOUR_CYAN] = "\033[0;36m",
	};

	if (enabled)
		put_string(out, codes[colour]);
}

void put_spaces(FILE *out, size_t count)
{
	while (count--)
		put_char(out, ' ');
}

static char *room_to_escape(size_t size)
{
	static size_t capacity;
	static char *room;

	if (TEXT_ESCAPED_MAX(size) > capacity) {
		capacity = TEXT_ESCAPED_MAX(size);
		room = xreallocarray(room, capacity, 1);
	}
	return room;
}

size_t put_terminal(FILE *out, const char *text, size_t size)
{
	char *escaped = room_to_escape(size);
	const char *end = text_escape_terminal(escaped, text, size);
	size_t width = 0;

	for (; escaped != end; escaped++) {
		put_char(out, *escaped);
		/* The later bytes of a UTF-8 character take no column. */
		width += (*escaped & 0xc0) != 0x80;
	}
	return width;
}

static void put_range(FILE *out, const char *text, const char *end)
{
	while (text != end)
		put_char(out, *text++);
}

void put_quoted(FILE *out, const char *text, size_t size)
{
	char *escaped = room_to_escape(size);

	put_char(out, '"');
	put_range(out, escaped, text_escape_quoted(escaped, text, size));
	put_char(out, '"');
}

void put_json_inside(FILE *out, const char *text, size_t size)
{
	char *escaped = room_to_escape(size);

	put_range(out, escaped, text_escape_json(escaped, text, size));
}

void put_json(FILE *out, const char *text, size_t size)
{
	put_char(out, '"');
	put_json_inside(out, text, size);
	put_char(out, '"');
}

static inline size_t put_digits(FILE *out, uint64_t number, unsigned int base, size_t width,
				char padding)
{
	char digits[20];
	size_t count = 0;

	do {
		digits[count++] = "0123456789abcdef"[number % base];
		number /= base;
	} while (number);

	for (size_t i = count; i < width; i++)
		put_char(out, padding);
	for (size_t i = count; i > 0; i--)
		put_char(out, digits[i - 1]);
	return count;
}

size_t put_unsigned(FILE *out, uint64_t number)
{
	return put_digits(out, number, 10, 0, ' ');
}

size_t put_signed(FILE *out, int64_t number)
{
	if (number >= 0)
		return put_unsigned(out, number);
	put_char(out, '-');
	return 1 + put_unsigned(out, -(uint64_t)number);
}

void put_hex(FILE *out, uint64_t number, unsigned int digits)
{
	put_digits(out, number, 16, digits, '0');
}

void put_real(FILE *out, double number, bool is_float)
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

void put_fixed(FILE *out, uint64_t number, unsigned int decimals, size_t width)
{
	uint64_t scale = 1;

	for (unsigned int i = 0; i < decimals; i++)
		scale *= 10;
	put_digits(out, number / scale, 10, width, ' ');
	put_char(out, '.');
	put_digits(out, number % scale, 10, decimals, '0');
}

void put_wall_time(FILE *out, int64_t time, bool with_date)
{
	static char date[32], clock[16];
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
	put_string(out, clock);
	put_digits(out, fraction, 10, 9, '0');
}
