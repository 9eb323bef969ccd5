// SPDX-License-Identifier: GPL-2.0
#include "event/literal.h"

#include <ctype.h>
#include <errno.h>
#include <math.h>
#include <strings.h>

#include "base/units.h"

#define OPERATOR_CHARACTERS "()<>=!&|^~\"'+-*/%,"

static size_t word_length(const char *text)
{
	return strcspn(text, OPERATOR_CHARACTERS " \t\r\n");
}

static bool read_time(struct literal *literal, const char *text, size_t length)
{
	char *copy = xasprintf("%.*s", (int)length, text);
	uint64_t ns;

	literal->is_time = units_parse_duration(copy, &ns);
	if (literal->is_time)
		literal->value = (struct value){ .type = VALUE_UNSIGNED, .u = ns };
	free(copy);
	return literal->is_time;
}

static bool is_suffix_of_c(const char *text, size_t length, enum value_type type)
{
	return length <= 3 && strspn(text, type == VALUE_DOUBLE ? "fFlL" : "uUlL") == length;
}

const char *literal_parse_number(struct literal *literal, const char *text, struct mistake *mistake)
{
	char *whole_end, *real_end;
	const char *end, *unit;
	size_t length;
	double real;

	real = strtod(text, &real_end);
	errno = 0;
	literal->value =
		(struct value){ .type = VALUE_UNSIGNED, .u = strtoull(text, &whole_end, 0) };
	end = real_end;
	if (real_end != whole_end)
		literal->value = (struct value){ .type = VALUE_DOUBLE, .real = real };
	if (real_end == whole_end ? errno : isinf(real))
		return mistake_set(mistake, text, "this number does not fit in 64 bits");

	if (*end == ',' && isdigit((unsigned char)end[1]))
		return mistake_set(mistake, end, "a number has no comma: write 1000 or 2.5");

	unit = end + strspn(end, " ");
	length = word_length(unit);
	if (length && !isdigit((unsigned char)*unit) &&
	    read_time(literal, text, unit + length - text))
		return unit + length;
	if (real_end != whole_end && text + strspn(text, "0123456789") == end)
		return mistake_set(mistake, text, "a number that starts with 0 is octal, as in C");
	length = word_length(end);
	if (end == text || !is_suffix_of_c(end, length, literal->value.type))
		return mistake_set(
			mistake, text,
			"this is neither a number nor a time such as 50ms; text goes in double quotes");
	return end + length;
}

/* @text follows a backslash. The escapes are LTTng's, and those that ltt prints. */
static const char *unescape(struct outbuf *out, const char *text, struct mistake *mistake)
{
	static const char letters[] = "\\*\"'ntr", meanings[] = "\\*\"'\n\t\r";
	const char *letter = *text ? strchr(letters, *text) : NULL;

	if (letter) {
		put_char(out, meanings[letter - letters]);
		return text + 1;
	}
	if (*text != 'x' || !isxdigit((unsigned char)text[1]) || !isxdigit((unsigned char)text[2]))
		return mistake_set(mistake, text - 1,
				   "the escapes are \\*, \\\\, \\\", \\n, \\t, \\r and \\xNN");
	put_char(out, strtoul((char[]){ text[1], text[2], '\0' }, NULL, 16));
	return text + 3;
}

const char *literal_parse_string(struct literal *literal, const char *text, struct mistake *mistake)
{
	const char *next = text + 1;
	struct outbuf out = {};

	while (next && *next != *text) {
		const char c = *next++;

		if (!c)
			next = mistake_set(mistake, text, "this quote is never closed");
		else if (c == '*')
			APPEND(literal->stars, literal->num_stars, outbuf_size(&out));
		else if (c == '\\')
			next = unescape(&out, next, mistake);
		else
			put_char(&out, c);
	}
	literal->value = (struct value){ .type = VALUE_TEXT, .length = outbuf_size(&out) };
	literal->value.data = outbuf_take(&out);
	return next ? next + 1 : NULL;
}

void literal_free(struct literal *literal)
{
	if (literal->value.type == VALUE_TEXT)
		free((char *)literal->value.data);
	free(literal->stars);
}

/* The text before the first wildcard and after the last is tied down. The rest fits where it first can. */
bool literal_matches(const struct literal *literal, const char *text, size_t length)
{
	const struct value *string = &literal->value;
	const size_t *stars = literal->stars, count = literal->num_stars;
	const char *end;
	size_t tail;

	if (!count)
		return length == string->length && !memcmp(text, string->data, length);
	if (length < string->length)
		return false;
	tail = string->length - stars[count - 1];
	end = text + length - tail;
	if (memcmp(text, string->data, *stars) ||
	    memcmp(end, string->data + stars[count - 1], tail))
		return false;
	text += *stars;
	for (size_t i = 1; i < count; i++) {
		text = memmem(text, end - text, string->data + stars[i - 1],
			      stars[i] - stars[i - 1]);
		if (!text)
			return false;
		text += stars[i] - stars[i - 1];
	}
	return true;
}
