/* SPDX-License-Identifier: GPL-2.0 */
/* What an expression makes of a span, and a store for verdicts that were found by reading ahead. */
#ifndef LTT_VERDICT_H
#define LTT_VERDICT_H

#include "event/expression.h"

enum verdict {
	VERDICT_UNKNOWN,
	VERDICT_NO,
	VERDICT_ALONE, /* it matches, but what happened meanwhile may be other work */
	VERDICT_WHOLE,
};

/* @end is NULL unless @span has just finished. */
enum verdict verdict_of(const struct expression *expression, const struct span *span,
			const struct event *end);

/* It takes two bits for each span of the kinds that it covers. Zeroed, it covers none. */
struct foresight {
	bool covers_all;

	/* private: */
	struct map by_kind, event_names;
	struct outbuf key;
};

void foresight_free(struct foresight *foresight);

/* Call this for every span as it begins. Any pairing that gets the same events numbers them alike. */
static inline uint64_t foresight_number(struct span *span)
{
	return span->kind->base->num_begun++;
}

/* These take the kinds of any such pairing. */
void foresight_cover(struct foresight *foresight, const struct span_kind *kind);
bool foresight_covers(struct foresight *foresight, const struct span_kind *kind);
/* Does nothing for a kind that is not covered. */
void foresight_put(struct foresight *foresight, const struct span_kind *kind, uint64_t number,
		   enum verdict verdict);
enum verdict foresight_get(struct foresight *foresight, const struct span_kind *kind,
			   uint64_t number);

/* Whether events of this name begin or end spans that are covered. */
bool foresight_needs(const struct foresight *foresight, const char *name);

#endif
