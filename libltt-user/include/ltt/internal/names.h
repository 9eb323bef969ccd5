/* SPDX-License-Identifier: MIT */
/*
 * Field names from source text: "key, c->size, 42" gives key, c_size and arg2.
 * It is a header because the LTTng-UST back end links no ltt library.
 */
#ifndef LTT_INTERNAL_NAMES_H
#define LTT_INTERNAL_NAMES_H

#include <stdbool.h>
#include <string.h>

#include <ltt/runtime.h>

/* Kept free for a position, as in "arg12" or "size_12". */
#define LTT__POSITION_SIZE 8

static inline bool ltt__is_digit(char c)
{
	return c >= '0' && c <= '9';
}

static inline bool ltt__is_word(char c)
{
	return ltt__is_digit(c) || c == '_' || ((c | 0x20) >= 'a' && (c | 0x20) <= 'z');
}

/* Returns the closing quote, or the last character if there is none. */
static inline const char *ltt__skip_literal(const char *text)
{
	char quote = *text;

	while (text[1] && *++text != quote) {
		if (*text == '\\' && text[1])
			text++;
	}
	return text;
}

/*
 * Joins the words of the first argument in @text, leaving out literals and any
 * number at the start. Returns where the next argument begins.
 */
static inline const char *ltt__join_words(const char *text, char *name)
{
	size_t length = 0;
	bool in_word = false, in_number = false;
	int depth = 0;

	for (; *text && (*text != ',' || depth); text++) {
		bool starts = !in_word;

		in_word = ltt__is_word(*text) || (in_word && in_number && *text == '.');
		if (in_word && starts)
			in_number = ltt__is_digit(*text);

		if (!in_word) {
			depth += (*text == '(') - (*text == ')');
			if (*text == '"' || (*text == '\'' && (starts || !in_number)))
				text = ltt__skip_literal(text);
		} else if ((length || !in_number) &&
			   length < LTT_SCHEMA_NAME_MAX - LTT__POSITION_SIZE - 2) {
			if (starts && length)
				name[length++] = '_';
			name[length++] = *text == '.' ? '_' : *text;
		}
	}
	name[length] = '\0';
	return *text ? text + 1 : text;
}

static inline void ltt__append_position(char *name, const char *prefix, unsigned int position)
{
	unsigned int unit = 1;

	name += strlen(name);
	while (*prefix)
		*name++ = *prefix++;
	while (position / unit >= 10)
		unit *= 10;
	for (; unit; unit /= 10)
		*name++ = '0' + position / unit % 10;
	*name = '\0';
}

/* The name of field @index of an event that has @arguments. */
static inline void ltt__field_name(const struct ltt_event *event, unsigned int index,
				   char name[LTT_SCHEMA_NAME_MAX])
{
	const char *text = event->arguments;
	char earlier[LTT_SCHEMA_NAME_MAX];
	unsigned int count = 0;

	name[0] = '\0';
	for (; *text; count++)
		text = ltt__join_words(text, count == index ? name : earlier);

	/* The counts differ if a macro stood for several arguments. */
	if (!name[0] || count != event->num_fields) {
		name[0] = '\0';
		ltt__append_position(name, "arg", index);
		return;
	}

	text = event->arguments;
	for (count = 0; count < index; count++) {
		text = ltt__join_words(text, earlier);
		if (!strcmp(earlier, name)) {
			ltt__append_position(name, "_", index);
			return;
		}
	}
}

#endif /* LTT_INTERNAL_NAMES_H */
