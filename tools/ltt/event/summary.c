// SPDX-License-Identifier: GPL-2.0
#include "event/summary.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/clock.h"

#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

static void take_loss(struct summary *summary, const struct loss *loss)
{
	uint64_t least = loss->count == EVENT_UNKNOWN ? 1 : loss->count;

	if (loss->packets)
		summary->lost_packets += least;
	else
		summary->lost_events += least;
}

void summary_take(struct summary *summary, const struct entry *entry)
{
	const char *name = entry->event.name;
	struct event_summary *event;

	if (entry->is_loss) {
		take_loss(summary, &entry->loss);
		return;
	}
	if (!summary->tally.count)
		summary->begin = entry->event.time;
	summary->end = entry->event.time;
	tally_add(&summary->tally, entry);

	event = map_obtain(&summary->events_by_name, &name, sizeof(name), sizeof(*event));
	event->name = name;
	tally_add(&event->tally, entry);
	processes_count(&summary->processes_by_id, entry);
}

/* Drops the last span of a list that already has @max. */
static void list_insert(struct span_list *list, size_t index, struct span *span, size_t max)
{
	if (index >= max)
		return;
	if (list->count == max)
		span_put(list->items[--list->count]);
	else
		list->items = xreallocarray(list->items, list->count + 1, sizeof(span));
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
	struct span_summary *spans = map_obtain(&summary->spans_by_kind, &kind->index,
						sizeof(kind->index), sizeof(*spans));

	spans->kind = kind;
	return spans;
}

void summary_take_kind(struct summary *summary, const struct span_kind *kind)
{
	if (kind->num_unbegun)
		obtain_spans(summary, kind);
}

void summary_take_span(struct span *span, void *context)
{
	struct summary *summary = context;
	struct span_summary *spans = obtain_spans(summary, span->kind);
	size_t rank = spans->slowest.count;

	if (span->state != SPAN_FINISHED) {
		spans->num_unfinished++;
		list_insert(&spans->unfinished, spans->unfinished.count, span, summary->list_max);
		return;
	}
	durations_add(&spans->durations, span_duration(span));
	spans->num_lossy += span->lossy;
	while (rank && span_duration(span) > span_duration(spans->slowest.items[rank - 1]))
		rank--;
	list_insert(&spans->slowest, rank, span, summary->list_max);
}

static int compare_events(const void *left, const void *right)
{
	const struct event_summary *const *a = left, *const *b = right;

	return ORDER((*b)->tally.count, (*a)->tally.count) ?: strcmp((*a)->name, (*b)->name);
}

static int compare_processes(const void *left, const void *right)
{
	const struct process *const *a = left, *const *b = right;

	return ORDER((*b)->tally.count, (*a)->tally.count) ?: ORDER((*a)->pid, (*b)->pid);
}

static int compare_spans(const void *left, const void *right)
{
	const struct span_summary *const *a = left, *const *b = right;

	return ORDER((*b)->durations.total, (*a)->durations.total) ?:
		       strcmp((*a)->kind->name, (*b)->kind->name);
}

void summary_sort(struct summary *summary)
{
	summary->events = map_sorted(&summary->events_by_name, compare_events);
	summary->num_events = summary->events_by_name.count;
	summary->processes = map_sorted(&summary->processes_by_id, compare_processes);
	summary->num_processes = summary->processes_by_id.count;
	summary->spans = map_sorted(&summary->spans_by_kind, compare_spans);
	summary->num_spans = summary->spans_by_kind.count;
}

void summary_free(struct summary *summary)
{
	for (size_t i = 0; i < summary->num_spans; i++) {
		list_free(&summary->spans[i]->unfinished);
		list_free(&summary->spans[i]->slowest);
		durations_free(&summary->spans[i]->durations);
	}
	free(summary->spans);
	free(summary->processes);
	free(summary->events);
	map_clear(&summary->spans_by_kind);
	map_clear(&summary->processes_by_id);
	map_clear(&summary->events_by_name);
}

const struct span_summary *summary_of_kind(const struct summary *summary,
					   const struct span_kind *kind)
{
	return map_find(&summary->spans_by_kind, &kind->index, sizeof(kind->index));
}

double summary_rate(const struct summary *summary, const struct tally *tally)
{
	if (summary->end == summary->begin)
		return NAN;
	return (double)tally->count * NS_PER_SECOND / ((uint64_t)summary->end - summary->begin);
}
