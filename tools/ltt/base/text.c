// SPDX-License-Identifier: GPL-2.0
#include "base/text.h"

#include <inttypes.h>
#include <stdbool.h>
#include <stdio.h>
#include <string.h>
#include <strings.h>

#include "base/compiler.h"

enum style {
	STYLE_TERMINAL,
	STYLE_QUOTED,
	STYLE_JSON
};

#define NOT_UTF8 UINT32_MAX

/* Decodes one character and returns its length. A stray byte gives NOT_UTF8 and 1. */
static size_t decode(const unsigned char *text, size_t size, uint32_t *character)
{
	static const uint32_t least[] = { [2] = 0x80, [3] = 0x800, [4] = 0x10000 };
	size_t length = text[0] >= 0xf0 ? 4 : text[0] >= 0xe0 ? 3 : 2;
	uint32_t value = text[0] & (0x7f >> length);

	*character = text[0] < 0x80 ? text[0] : NOT_UTF8;
	if (text[0] < 0xc2 || text[0] > 0xf4 || length > size)
		return 1;
	for (size_t i = 1; i < length; i++) {
		if (!text_is_continuation(text[i]))
			return 1;
		value = value << 6 | (text[i] & 0x3f);
	}
	if (value < least[length] || value > 0x10ffff || (value >= 0xd800 && value <= 0xdfff))
		return 1;
	*character = value;
	return length;
}

/* C0 and C1 controls, line separators, and what reorders the rest of a line. */
static bool is_control(uint32_t c)
{
	return c < 0x20 || (c >= 0x7f && c <= 0x9f) || (c >= 0x2028 && c <= 0x202e) ||
	       (c >= 0x2066 && c <= 0x2069);
}

static char *escape_character(char *out, const unsigned char *text, size_t length, uint32_t c,
			      enum style style)
{
	if (c == '\n' || c == '\t' || c == '\r')
		return stpcpy(out, c == '\n' ? "\\n" : c == '\t' ? "\\t" : "\\r");
	if (c != NOT_UTF8 && !is_control(c)) {
		if (style != STYLE_TERMINAL && (c == '"' || c == '\\'))
			*out++ = '\\';
		return mempcpy(out, text, length);
	}
	if (style == STYLE_JSON)
		return out + sprintf(out, "\\u%04" PRIx32, c == NOT_UTF8 ? 0xfffd : c);
	for (size_t i = 0; i < length; i++)
		out += sprintf(out, "\\x%02x", text[i]);
	return out;
}

/* A table, since the two comparisons of a range and two more for the quotes cost twice as much. */
static const bool is_plain[256] = {
	[' ' ... '!'] = true,
	['#' ... '['] = true,
	[']' ... '~'] = true,
};

static noinline char *escape_rest(char *out, const char *text, size_t size, enum style style)
{
	const unsigned char *next = (const unsigned char *)text, *end = next + size;

	while (next < end) {
		uint32_t c = *next;
		size_t length = 1;

		if (is_plain[c]) {
			*out++ = c;
		} else {
			length = decode(next, end - next, &c);
			out = escape_character(out, next, length, c, style);
		}
		next += length;
	}
	return out;
}

/* Nearly all text is plain, and then needs none of the registers that the rest does. */
static inline char *escape(char *out, const char *text, size_t size, enum style style)
{
	for (size_t i = 0; i < size; i++) {
		if (unlikely(!is_plain[(unsigned char)text[i]]))
			return escape_rest(out + i, text + i, size - i, style);
		out[i] = text[i];
	}
	return out + size;
}

char *text_escape_terminal(char *out, const char *text, size_t size)
{
	return escape(out, text, size, STYLE_TERMINAL);
}

char *text_escape_quoted(char *out, const char *text, size_t size)
{
	return escape(out, text, size, STYLE_QUOTED);
}

char *text_escape_json(char *out, const char *text, size_t size)
{
	return escape(out, text, size, STYLE_JSON);
}

/* Eight bytes at a time, and false if there are fewer than that. */
static bool is_ascii(const char *text, size_t size)
{
	uint64_t all, word;

	if (size < sizeof(word))
		return false;
	memcpy(&all, text + size - sizeof(all), sizeof(all));
	for (size_t i = 0; i + sizeof(word) < size; i += sizeof(word)) {
		memcpy(&word, text + i, sizeof(word));
		all |= word;
	}
	return !(all & UINT64_C(0x8080808080808080));
}

size_t text_width(const char *text, size_t size)
{
	size_t width = size;

	/* The later bytes of a UTF-8 character take no column. */
	for (size_t i = is_ascii(text, size) ? size : 0; i < size; i++)
		width -= text_is_continuation(text[i]);
	return width;
}

size_t text_stem(const char *text, const char *suffix)
{
	size_t length = strlen(text), cut = strlen(suffix);

	return length > cut && !strcmp(text + length - cut, suffix) ? length - cut : 0;
}

int text_choose(const char *word, const char *const *choices, size_t count)
{
	for (size_t i = 0; i < count; i++) {
		if (!strcasecmp(word, choices[i]))
			return i;
	}
	return -1;
}

struct short_text text_size(uint64_t bytes)
{
	const char *prefix = "KMGTPE";
	struct short_text result;
	double value = bytes / 1024.0;

	if (bytes < 1024) {
		snprintf(result.text, sizeof(result.text), "%" PRIu64 " B", bytes);
		return result;
	}
	for (; value >= 1024; prefix++)
		value /= 1024;
	snprintf(result.text, sizeof(result.text), "%.*f %ciB", value != (uint64_t)value, value,
		 *prefix);
	return result;
}

struct short_text text_count(uint64_t count)
{
	struct short_text result = {};
	char digits[21], *out = result.text;
	int length = snprintf(digits, sizeof(digits), "%" PRIu64, count);

	for (int i = 0; i < length; i++) {
		if (i && (length - i) % 3 == 0)
			*out++ = ',';
		*out++ = digits[i];
	}
	return result;
}
