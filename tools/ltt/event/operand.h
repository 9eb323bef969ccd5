/* SPDX-License-Identifier: GPL-2.0 */
/* What --where and --by can name: a field, a part of one, or a fact such as $pid. */
#ifndef LTT_OPERAND_H
#define LTT_OPERAND_H

#include "event/span.h"

enum operand_type {
	OPERAND_FIELD,
	OPERAND_CONTEXT,
	OPERAND_EVENT,
	OPERAND_PID,
	OPERAND_TID,
	OPERAND_COMM,
	OPERAND_CPU,
	OPERAND_SPAN,
	OPERAND_DURATION,
};

/* One part of a.b[3] */
struct path_step {
	char *name; /* NULL for an index */
	uint64_t index;
};

/**
 * struct operand - Use operand_parse().
 * @text: as the user wrote it
 * @type: which
 * @stand_in: what an OPERAND_CONTEXT gives where the context lacks it; else the same as @type
 * @met: some event had it, if it is a field or a context; see operand_look_for()
 * @may_be_text: it stands where text without its quotes might
 * @similar: a name that was met and differs only in letter case; or NULL
 * @path: to a field or a context
 * @path_length: at least 1 for those
 */
struct operand {
	char *text;
	enum operand_type type, stand_in;
	bool met, may_be_text;
	char *similar;
	struct path_step *path;
	size_t path_length;
};

/* What is wrong with a text, and where in it. */
struct mistake {
	const char *at;
	const char *what;
};

/* Returns NULL, for a parser to return in turn. */
static inline void *mistake_set(struct mistake *mistake, const char *at, const char *what)
{
	*mistake = (struct mistake){ at, what };
	return NULL;
}

/**
 * struct subject - what operands are looked up in: an event, or a span with its two events
 * @span: NULL for an event alone
 * @event: with a span, its end; that may be NULL, and then only the end's fields are known
 * @end_first: where a span's two events both have a value, take the end's
 * @ambiguous: set by a lookup for which that made a difference
 */
struct subject {
	const struct span *span;
	const struct event *event;
	bool end_first, ambiguous;
};

bool operand_starts_with(char c);
/* Returns the text after it, or NULL. Free @operand in either case. */
const char *operand_parse(struct operand *operand, const char *text, struct mistake *mistake);
void operand_free(struct operand *operand);

/* NULL if @subject lacks it. The value may be made in @room. */
const struct value *operand_value(const struct operand *operand, struct subject *subject,
				  struct value *room);
/* A span also goes by other values of $event and $span. NULL after the last of them. */
const char *operand_alias(const struct operand *operand, const struct subject *subject,
			  unsigned int index);

/* Sets @met if @event has the operand. */
void operand_look_for(struct operand *operand, const struct event *event);
/* Whether "$" and @name would be an operand. */
bool operand_is_variable(const char *name);

#endif
