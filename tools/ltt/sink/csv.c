// SPDX-License-Identifier: GPL-2.0
#include "sink/csv.h"

#include <math.h>

#include "sink/render.h"

static size_t count_among(const char *text, size_t length, const char *set)
{
	size_t count = 0;

	while (count < length && text[count] && strchr(set, text[count]))
		count++;
	return count;
}

/* One that has an apostrophe gets another, so that a program can always take one off. */
static bool needs_apostrophe(const char *text, size_t length)
{
	const size_t blank = count_among(text, length, " \n");

	if (blank == length)
		return false;
	if (count_among(text + blank, 1, "=+-@'"))
		return true;
	return count_among(text + blank, 1, "0123456789.") &&
	       count_among(text, length, "0123456789.,:/%eE+- ") == length;
}

void csv_put_text(struct outbuf *out, const char *text, size_t length)
{
	const char *const end = text + length, *plain = text;

	put_string(out, needs_apostrophe(text, length) ? "\"'" : "\"");
	for (; text != end; text++) {
		if (*text != '"' && *text != '\n')
			continue;
		put_terminal(out, plain, text - plain);
		put_char(out, *text);
		if (*text == '"')
			put_char(out, '"');
		plain = text + 1;
	}
	put_terminal(out, plain, end - plain);
	put_char(out, '"');
}

static bool is_plain(const struct value *value)
{
	if (value_is_real(value))
		return isfinite(value->real);
	return value->type <= VALUE_BOOL;
}

void csv_put_value(struct outbuf *out, const struct value *value)
{
	struct outbuf text = {};

	if (value->type == VALUE_TEXT) {
		csv_put_text(out, value->data, value->length);
	} else if (value->label) {
		csv_put_string(out, value->label);
	} else if (is_plain(value)) {
		render_value_text(out, value);
	} else if (value->type != VALUE_NULL) {
		render_value_text(&text, value);
		csv_put_text(out, text.start, outbuf_size(&text));
		outbuf_free(&text);
	}
}
