/* SPDX-License-Identifier: GPL-2.0 */
/* What the report keeps beside the summary: all that has a time axis. */
#ifndef LTT_REPORT_H
#define LTT_REPORT_H

#include "event/summary.h"
#include "sink/report/latency.h"

#define REPORT_LOSSES_MAX 100

/**
 * struct report - the state of sink_report
 * @has_times: some event or loss had a time
 * @begin: the first of those, at which every series starts
 * @end: the last
 * @events: counts them
 * @lost: has the end of each loss, in nanoseconds after @begin
 * @losses: the first ones
 * @num_losses: of all
 * @counters: a struct series, by the name's index
 * @latencies: a struct latency, by the kind's index
 * @num_kinds: one more than the highest such index
 * @waterfalls: of the open spans
 */
struct report {
	bool has_times;
	int64_t begin, end;
	struct series events, lost;
	struct loss losses[REPORT_LOSSES_MAX];
	uint64_t num_losses;
	struct table counters, latencies;
	size_t num_kinds;
	struct waterfalls waterfalls;
};

/* What these two return lasts until they are asked for one that is new. */
static inline struct series *report_counter(struct report *report, const struct name *name)
{
	struct series *series = table_at(&report->counters, name->index, sizeof(*series));

	series->start = report->begin;
	return series;
}

static inline struct latency *report_latency(struct report *report, const struct span_kind *kind)
{
	struct latency *latency = table_at(&report->latencies, kind->index, sizeof(*latency));

	latency->series.start = report->begin;
	return latency;
}

#endif
