/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Applies --where to a trace that is being recorded, where no event can wait for a later one.
 * A span is judged by its beginning, and its end follows that.
 */
#ifndef LTT_SIEVE_H
#define LTT_SIEVE_H

#include "event/expression.h"
#include "event/pairing.h"

/* Gets a beginning that was left out, just before the end with which its span does match. */
typedef void late_handler(const struct event *beginning, void *context);

/**
 * struct sieve - Use sieve_init().
 * @num_met: events
 * @num_kept: of those
 * @num_missed: spans that were left out, and matched once they had ended
 */
struct sieve {
	uint64_t num_met, num_kept, num_missed;

	/* private: */
	struct expression *expression;
	struct pairing *pairing;
	bool is_renewing;
	late_handler *late;
	void *context;
	const struct event *event; /* that is being judged */
	bool keeps; /* it, for the sake of a span */
};

/* Without @late, a span that matches only at its end is missed. */
void sieve_init(struct sieve *sieve, struct expression *expression, struct registry *registry,
		late_handler *late, void *context);
/* Comes before the events' source is closed. */
void sieve_free(struct sieve *sieve);

bool sieve_keeps(struct sieve *sieve, const struct event *event);
/*
 * Starts afresh in @registry, with only the open spans, for a sieve that has no @late. No type
 * may know the old registry any more, and that may be freed afterwards.
 */
void sieve_renew(struct sieve *sieve, struct registry *registry);

#endif
