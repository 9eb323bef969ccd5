// SPDX-License-Identifier: GPL-2.0
#include "event/nesting.h"

#include <sys/param.h>

/*
 * What ran in the thread meanwhile may have been for any of those that take turns, and so is a
 * step only of the span around them all.
 */
void nesting_leave(struct span *span)
{
	if (span->nests && span->links[STACK_NESTING].below)
		span_adopt_steps(span->links[STACK_NESTING].below, span);
	span_pull(STACK_NESTING, span);
	span->nests = false;
	span_make_concurrent(span);
	span_drop_steps(span);
	span->in_recursion = 0;
	if (span->account)
		span->account->disowned = true;
}

/* What began inside @span and goes on is no step of it, but what has ended in there is. */
void nesting_cross(struct span *span, bool by_id)
{
	struct span *inner;

	while ((inner = span->links[STACK_NESTING].above)) {
		/* What a user pairs by a rule may well overlap other spans. */
		if (!span->kind->begin)
			inner->doubt = DOUBT_ORDER;
		if (by_id && inner->kind->base == span->kind->base) {
			nesting_leave(inner);
			continue;
		}
		span_adopt_steps(span, inner);
		inner->nests = false;
		span_pull(STACK_NESTING, inner);
	}
}

static bool differ_in(const struct span *a, const struct span *b, enum meaning meaning)
{
	const struct value *first = span_field(a, meaning), *second = span_field(b, meaning);

	return first && second && !value_equals(first, second);
}

/* Two coroutines look just like recursion. But recursion tends to stay with one piece of work. */
void nesting_check_recursion(const struct span *span)
{
	struct span *below = span->links[STACK_THREAD].below;

	if (differ_in(span, below, MEANING_ID) || differ_in(span, below, MEANING_FLOW))
		below->doubt = MAX(below->doubt, DOUBT_IN_ITSELF);
}
