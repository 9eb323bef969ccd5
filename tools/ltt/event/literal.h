/* SPDX-License-Identifier: GPL-2.0 */
/* The numbers and strings in an expression. */
#ifndef LTT_LITERAL_H
#define LTT_LITERAL_H

#include "event/operand.h"

/**
 * struct literal - Zeroed, it needs no freeing.
 * @value: a time is in nanoseconds; a string is without its escapes and its wildcards
 * @is_time: it had a unit
 * @stars: where in the string a wildcard stood, in order
 * @num_stars: how many
 */
struct literal {
	struct value value;
	bool is_time;
	size_t *stars;
	size_t num_stars;
};

/* These return the text after it, or NULL. @text starts with a digit or a point, or with a quote. */
const char *literal_parse_number(struct literal *literal, const char *text,
				 struct mistake *mistake);
const char *literal_parse_string(struct literal *literal, const char *text,
				 struct mistake *mistake);
void literal_free(struct literal *literal);

/* Whether all of @text fits the string. It takes one pass, however many wildcards there are. */
bool literal_matches(const struct literal *literal, const char *text, size_t length);

#endif
