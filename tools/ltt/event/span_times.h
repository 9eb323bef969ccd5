/* SPDX-License-Identifier: GPL-2.0 */
/* How long some spans took. */
#ifndef LTT_SPAN_TIMES_H
#define LTT_SPAN_TIMES_H

#include "event/durations.h"
#include "event/span.h"

/**
 * struct span_times - Zeroed, it is empty. Free @durations.
 * @durations: of the finished spans, as the other times are
 * @p50: from span_times_finish()
 * @p99: likewise
 * @total: in which a span inside another of its kind counts only once
 * @self: the time in no step
 * @num_unfinished: beginnings with no end
 */
struct span_times {
	struct durations durations;
	uint64_t p50, p99, total, self, num_unfinished;
};

static inline void span_times_add(struct span_times *times, const struct span *span)
{
	if (span->state != SPAN_FINISHED) {
		times->num_unfinished++;
		return;
	}
	durations_add(&times->durations, span_duration(span));
	times->total += span_duration(span) - span->in_recursion;
	times->self += span_self_time(span);
}

static inline void span_times_finish(struct span_times *times)
{
	durations_finish(&times->durations);
	times->p50 = durations_percentile(&times->durations, 50);
	times->p99 = durations_percentile(&times->durations, 99);
}

#endif
