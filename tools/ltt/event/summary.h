/* SPDX-License-Identifier: GPL-2.0 */
/*
 * What a whole stream adds up to: counts by name and by process, each kind of span's times, the
 * counters, and the ways of flows.
 */
#ifndef LTT_SUMMARY_H
#define LTT_SUMMARY_H

#include "base/table.h"
#include "event/counter.h"
#include "event/groups.h"
#include "event/span_times.h"
#include "event/states.h"
#include "event/ways.h"

/* How far the steps of a slow span are followed. */
#define SUMMARY_DEPTH_MAX 8

struct tally {
	uint64_t count, bytes;
};

struct event_summary {
	const struct name *name;
	struct tally tally;
	struct counter *counter; /* NULL unless some of them were samples of one */
};

struct process_summary {
	const struct process *process;
	struct tally tally;
};

struct span_list {
	struct span **items;
	size_t count;
};

/**
 * struct span_summary - the spans of one kind
 * @kind: which
 * @times: theirs
 * @split: of the total time; NULL unless some trace has the scheduler's events
 * @num_lossy: finished ones during which events were lost
 * @slowest: the slowest first
 * @unfinished: the oldest first
 */
struct span_summary {
	const struct span_kind *kind;
	struct span_times times;
	struct split *split;
	uint64_t num_lossy;
	struct span_list slowest, unfinished;
};

/* Set the first two members, and zero the rest. */
struct summary {
	struct registry *registry;
	size_t list_max;
	struct groups groups; /* whoever gives it operands also gives it events and spans */

	struct tally tally;
	bool has_times;
	int64_t begin, end; /* the first and last events' times */
	uint64_t lost_events, lost_packets;

	/* From summary_finish(): the most events, or the most time, first. */
	struct event_summary **events;
	struct process_summary **processes;
	struct span_summary **spans;
	size_t num_events, num_processes, num_spans;
	struct event_summary **counters; /* by name */
	size_t num_counters;
	struct ways ways;

	/* From summary_take_states() */
	bool has_states;
	const struct life **lives; /* those that wanted a CPU longest first */
	const struct life **killed; /* one for each process that a signal ended, in order of time */
	size_t num_lives, num_killed;

	/* private: */
	struct table by_name, by_process, by_kind;
};

void summary_take_event(struct summary *summary, const struct event *event);
/* The same, given only what it needs of the event. */
void summary_count_event(struct summary *summary, const struct name *name,
			 const struct process *process, int64_t time, uint64_t size);
/* For an event that it has just taken, whose counter_sample() is @sample. */
void summary_take_sample(struct summary *summary, const struct event *event,
			 const struct value *sample);
void summary_take_flow(struct summary *summary, const struct flow *flow);
void summary_take_loss(struct summary *summary, const struct loss *loss);
void summary_take_span(struct summary *summary, struct span *span);
/* Lists a kind even if only its ends were met, so that it gave no span. */
void summary_take_kind(struct summary *summary, const struct span_kind *kind);
/* Takes the chosen threads, once the trace has ended. */
void summary_take_states(struct summary *summary, const struct states *states);
void summary_finish(struct summary *summary);
void summary_free(struct summary *summary);

/* An empty one for a kind of which no span was taken. */
const struct span_summary *summary_of_kind(const struct summary *summary,
					   const struct span_kind *kind);
/* Per second, between the first and last events. NaN if no time passed. */
double summary_rate(const struct summary *summary, const struct tally *tally);

#endif
