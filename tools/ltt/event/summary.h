/* SPDX-License-Identifier: GPL-2.0 */
/* What `ltt stats` learns from a trace. */
#ifndef LTT_SUMMARY_H
#define LTT_SUMMARY_H

#include <stdio.h>

#include "event/durations.h"
#include "event/registry.h"
#include "event/span.h"

/* How far the steps of a slow span are followed. */
#define SUMMARY_DEPTH_MAX 8

struct event_summary {
	const char *name;
	struct tally tally;
};

struct span_list {
	struct span **items;
	size_t count;
};

struct span_summary {
	const struct span_kind *kind;
	struct durations durations; /* of the finished ones */
	uint64_t num_unfinished, num_lossy;
	struct span_list slowest; /* the slowest first */
	struct span_list unfinished; /* the oldest first */
};

/* Set @list_max, and zero the rest. */
struct summary {
	size_t list_max;

	struct tally tally;
	int64_t begin, end; /* the first and last events' times */
	uint64_t lost_events, lost_packets;
	struct map events_by_name, processes_by_id, spans_by_kind;

	/* From summary_sort(): the most events, or the most time, first. */
	struct event_summary **events;
	struct process **processes;
	struct span_summary **spans;
	size_t num_events, num_processes, num_spans;
};

void summary_take(struct summary *summary, const struct entry *entry);
/* A span_handler, whose context is a struct summary. */
void summary_take_span(struct span *span, void *context);
/* Lists a kind even if only its ends were met, so that it gave no span. */
void summary_take_kind(struct summary *summary, const struct span_kind *kind);
void summary_sort(struct summary *summary);
void summary_free(struct summary *summary);

const struct span_summary *summary_of_kind(const struct summary *summary,
					   const struct span_kind *kind);
/* Per second, between the first and last events. NaN if no time passed. */
double summary_rate(const struct summary *summary, const struct tally *tally);

void summary_write_text(FILE *out, const struct summary *summary, bool colour);
void summary_write_json(FILE *out, const struct summary *summary);

#endif
