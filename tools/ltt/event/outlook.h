/* SPDX-License-Identifier: GPL-2.0 */
/* What can be said of an expression before all is known: of a span that is open, or of a name. */
#ifndef LTT_OUTLOOK_H
#define LTT_OUTLOOK_H

#include "event/expression.h"

#define OUTLOOK_NO_LIMIT UINT64_MAX

/* In this order, && takes the lesser of two, and || the greater. */
enum outlook {
	OUTLOOK_NEVER,
	OUTLOOK_MAYBE,
	OUTLOOK_SURE,
};

/**
 * struct open_span - a span whose length is not known
 * @span: which
 * @elapsed: it lasts at least so long
 * @is_final: it is judged with the fields that it has now; else its end may bring more
 * @limit: out: the next value of @elapsed that may change the outlook, or OUTLOOK_NO_LIMIT
 */
struct open_span {
	const struct span *span;
	uint64_t elapsed;
	bool is_final;
	uint64_t limit;
};

enum outlook outlook_of_span(const struct expression *expression, struct open_span *open);

typedef bool field_test(const char *field, const void *context);

/*
 * Whether the expression may hold for an event of this name, or for the span that the event begins
 * or ends. @may_have says which fields there may be.
 */
bool outlook_may_hold(const struct expression *expression, const char *name, field_test *may_have,
		      const void *context);

/* The length of @name without its "_begin" or "_end", or 0 if it has neither. */
size_t outlook_stem(const char *name);

/*
 * Appends globs, each with its NUL, that match every event which the expression can need. Returns
 * false if it may need any, and then leaves @globs as it was.
 */
bool outlook_globs(const struct expression *expression, struct outbuf *globs);

#endif
