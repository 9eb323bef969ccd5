// SPDX-License-Identifier: GPL-2.0
#include "event/summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/clock.h"

static void tally_add(struct tally *tally, uint64_t size)
{
	tally->count++;
	tally->bytes += size;
}

inline void summary_count_event(struct summary *summary, const struct name *name,
				const struct process *process, int64_t time, uint64_t size)
{
	struct process_summary *by_process =
		table_at(&summary->by_process, process->index, sizeof(*by_process));
	struct event_summary *by_name = table_at(&summary->by_name, name->index, sizeof(*by_name));

	if (unlikely(!summary->has_times)) {
		summary->begin = time;
		summary->has_times = time != EVENT_NO_TIME;
	}
	summary->end = time;
	tally_add(&summary->tally, size);
	by_name->name = name;
	tally_add(&by_name->tally, size);
	by_process->process = process;
	tally_add(&by_process->tally, size);
}

void summary_take_event(struct summary *summary, const struct event *event)
{
	const struct process *process = registry_thread(summary->registry, event)->process;

	summary_count_event(summary, registry_name(summary->registry, event), process, event->time,
			    event->size);
}

void summary_take_sample(struct summary *summary, const struct event *event,
			 const struct value *sample)
{
	struct event_summary *by_name = table_at(&summary->by_name,
						 registry_name(summary->registry, event)->index,
						 sizeof(*by_name));

	if (!by_name->counter)
		by_name->counter = xcalloc(1, sizeof(*by_name->counter));
	counter_add(by_name->counter, sample);
}

void summary_take_flow(struct summary *summary, const struct flow *flow)
{
	ways_take_flow(&summary->ways, flow, summary->list_max);
}

void summary_take_loss(struct summary *summary, const struct loss *loss)
{
	uint64_t least = loss->count == EVENT_UNKNOWN ? 1 : loss->count;

	if (loss->packets)
		summary->lost_packets += least;
	else
		summary->lost_events += least;
}

/* Drops the last span of a list that already has @max. */
static void list_insert(struct span_list *list, size_t index, struct span *span, size_t max)
{
	if (index >= max)
		return;
	if (list->count == max)
		span_put(list->items[--list->count]);
	else
		list->items = xgrow(list->items, list->count, sizeof(span));
	memmove(&list->items[index + 1], &list->items[index], (list->count - index) * sizeof(span));
	list->items[index] = span_get(span);
	list->count++;
}

static void list_free(struct span_list *list)
{
	for (size_t i = 0; i < list->count; i++)
		span_put(list->items[i]);
	free(list->items);
}

static struct span_summary *obtain_spans(struct summary *summary, const struct span_kind *kind)
{
	struct span_summary *spans = table_at(&summary->by_kind, kind->index, sizeof(*spans));

	spans->kind = kind;
	return spans;
}

void summary_take_kind(struct summary *summary, const struct span_kind *kind)
{
	if (kind->num_unbegun)
		obtain_spans(summary, kind);
}

/* As in the total, a span inside another of its kind counts only if that never finishes. */
static noinline void take_account(struct span_summary *spans, const struct span *span)
{
	const struct account *account = span->account;

	if (!spans->split)
		spans->split = split_new_by_kind();
	if (span->state == SPAN_FINISHED && !account->is_inner)
		split_merge(spans->split, &account->split);
	if ((span->state != SPAN_FINISHED || account->disowned) && account->inner)
		split_merge(spans->split, account->inner);
}

void summary_take_span(struct summary *summary, struct span *span)
{
	struct span_summary *spans = obtain_spans(summary, span->kind);
	const uint64_t duration = span_duration(span);
	size_t rank = spans->slowest.count;

	if (unlikely(span->account))
		take_account(spans, span);
	span_times_add(&spans->times, span);
	if (span->state != SPAN_FINISHED) {
		list_insert(&spans->unfinished, spans->unfinished.count, span, summary->list_max);
		return;
	}
	spans->num_lossy += span->lossy;
	while (rank && duration > span_duration(spans->slowest.items[rank - 1]))
		rank--;
	list_insert(&spans->slowest, rank, span, summary->list_max);
}

static int compare_events(const void *left, const void *right)
{
	const struct event_summary *const *a = left, *const *b = right;

	return ORDER((*b)->tally.count, (*a)->tally.count) ?:
		       strcmp((*a)->name->text, (*b)->name->text);
}

static int compare_counters(const void *left, const void *right)
{
	const struct event_summary *const *a = left, *const *b = right;

	return strcmp((*a)->name->text, (*b)->name->text);
}

static int compare_processes(const void *left, const void *right)
{
	const struct process_summary *const *a = left, *const *b = right;
	const struct process *first = (*a)->process, *second = (*b)->process;

	return ORDER((*b)->tally.count, (*a)->tally.count) ?:
		       ORDER(first->pid, second->pid)	   ?:
							     ORDER(first->index, second->index);
}

static int compare_spans(const void *left, const void *right)
{
	const struct span_summary *const *a = left, *const *b = right;

	return ORDER((*b)->times.total, (*a)->times.total) ?:
		       strcmp((*a)->kind->name, (*b)->kind->name);
}

static void sort(void *pointers, size_t count, int (*compare)(const void *, const void *))
{
	if (count)
		qsort(pointers, count, sizeof(void *), compare);
}

static uint64_t time_wanting_cpu(const struct life *life)
{
	return life->split.ns[STATE_RUNNING] + life->split.ns[STATE_RUNNABLE];
}

static int compare_lives(const void *left, const void *right)
{
	const struct life *a = *(const struct life *const *)left;
	const struct life *b = *(const struct life *const *)right;
	const int order = ORDER(time_wanting_cpu(b), time_wanting_cpu(a));

	return order ?: ORDER(a->index, b->index);
}

static int compare_exits(const void *left, const void *right)
{
	const struct life *const *a = left, *const *b = right;

	return ORDER((*a)->exit_time, (*b)->exit_time) ?: ORDER((*a)->index, (*b)->index);
}

/* Every thread of a process tells of the signal. */
static void keep_one_exit_each(struct summary *summary)
{
	const size_t count = summary->num_killed;
	struct table last_exits = {}; /* by the process's index */

	summary->num_killed = 0;
	for (size_t i = 0; i < count; i++) {
		const struct life *life = summary->killed[i];
		const struct life **last =
			table_at(&last_exits, life->thread->process->index, sizeof(*last));

		if (*last && (*last)->exit.signal == life->exit.signal)
			continue;
		*last = life;
		summary->killed[summary->num_killed++] = life;
	}
	free(last_exits.items);
}

void summary_take_states(struct summary *summary, const struct states *states)
{
	summary->has_states = true;
	for (size_t i = 0; i < states->num_lives; i++) {
		const struct life *life = states->lives[i];

		if (life->chosen)
			APPEND(summary->lives, summary->num_lives, life);
		if (life->chosen && life->exited && life->exit.signal)
			APPEND(summary->killed, summary->num_killed, life);
	}
	sort(summary->lives, summary->num_lives, compare_lives);
	sort(summary->killed, summary->num_killed, compare_exits);
	keep_one_exit_each(summary);
}

void summary_finish(struct summary *summary)
{
	struct process_summary *processes = summary->by_process.items;
	struct event_summary *events = summary->by_name.items;
	struct span_summary *spans = summary->by_kind.items;

	for (size_t i = 0; i < summary->by_name.count; i++) {
		if (events[i].name)
			APPEND(summary->events, summary->num_events, &events[i]);
		if (events[i].counter)
			APPEND(summary->counters, summary->num_counters, &events[i]);
	}
	for (size_t i = 0; i < summary->by_process.count; i++) {
		if (processes[i].process)
			APPEND(summary->processes, summary->num_processes, &processes[i]);
	}
	for (size_t i = 0; i < summary->by_kind.count; i++) {
		if (!spans[i].kind || spans[i].kind->phantom)
			continue;
		span_times_finish(&spans[i].times);
		APPEND(summary->spans, summary->num_spans, &spans[i]);
	}
	sort(summary->events, summary->num_events, compare_events);
	sort(summary->processes, summary->num_processes, compare_processes);
	sort(summary->spans, summary->num_spans, compare_spans);
	sort(summary->counters, summary->num_counters, compare_counters);
	ways_finish(&summary->ways);
	groups_finish(&summary->groups);
}

void summary_free(struct summary *summary)
{
	struct span_summary *spans = summary->by_kind.items;

	for (size_t i = 0; i < summary->by_kind.count; i++) {
		list_free(&spans[i].unfinished);
		list_free(&spans[i].slowest);
		durations_free(&spans[i].times.durations);
		split_delete(spans[i].split);
	}
	ways_free(&summary->ways);
	groups_free(&summary->groups);
	for (size_t i = 0; i < summary->num_counters; i++)
		free(summary->counters[i]->counter);
	free(summary->counters);
	free(summary->killed);
	free(summary->lives);
	free(summary->spans);
	free(summary->processes);
	free(summary->events);
	free(summary->by_kind.items);
	free(summary->by_process.items);
	free(summary->by_name.items);
}

const struct span_summary *summary_of_kind(const struct summary *summary,
					   const struct span_kind *kind)
{
	static const struct span_summary none;

	if (kind->index >= summary->by_kind.count)
		return &none;
	return (const struct span_summary *)summary->by_kind.items + kind->index;
}

double summary_rate(const struct summary *summary, const struct tally *tally)
{
	if (summary->end == summary->begin)
		return NAN;
	return (double)tally->count * NS_PER_SECOND / ((uint64_t)summary->end - summary->begin);
}
