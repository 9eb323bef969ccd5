/* SPDX-License-Identifier: GPL-2.0 */
/* The lengths of one kind's spans over time, and the instances whose waterfalls are kept. */
#ifndef LTT_REPORT_LATENCY_H
#define LTT_REPORT_LATENCY_H

#include "sink/report/series.h"
#include "sink/report/waterfall.h"

#define LATENCY_SLOWEST_MAX 10
#define LATENCY_UNFINISHED_MAX 3

struct instances {
	struct waterfall **items;
	size_t count;
};

/**
 * struct latency - Set the start of @series, and zero the rest.
 * @series: of the finished spans, by when they began
 * @slowest: the slowest first
 * @unfinished: the oldest first
 * @peaks: after latency_finish(), the slowest of each column unless it is in @slowest, or the
 *	highest of those if the trace has many kinds. The slowest comes first.
 */
struct latency {
	struct series series;
	struct instances slowest, unfinished, peaks;
};

/* Comes between waterfall_end() and waterfalls_close(). */
void latency_take(struct latency *latency, struct waterfall *waterfall, bool finished,
		  size_t num_kinds);
/* Comes after the last series_fit(). */
void latency_finish(struct latency *latency, size_t num_kinds);
void latency_free(struct latency *latency);

#endif
