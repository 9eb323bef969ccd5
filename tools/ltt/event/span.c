// SPDX-License-Identifier: GPL-2.0
#include "event/span.h"

#include <stdlib.h>

#include "base/alloc.h"

struct span *span_begin(const struct span_kind *kind, const struct entry *entry, char *fields)
{
	const struct event *event = &entry->event;
	struct span *span = xreallocarray(NULL, 1, sizeof(*span));

	*span = (struct span){
		.kind = kind,
		.begin = event->time,
		.writer = entry->writer,
		.pid = event->pid,
		.tid = event->tid,
		.comm = event->comm ? xstrdup(event->comm) : NULL,
		.fields = fields,
		.references = 1,
	};
	return span;
}

static int longer_total_first(const void *left, const void *right)
{
	const struct step *a = left, *b = right;

	return (a->total < b->total) - (a->total > b->total);
}

void span_end(struct span *span, enum span_state state, int64_t time)
{
	span->state = state;
	span->end = time;
	if (span->num_steps > 1)
		qsort(span->steps, span->num_steps, sizeof(*span->steps), longer_total_first);
}

static struct step *step_of(struct span *span, const struct span_kind *kind)
{
	for (size_t i = 0; i < span->num_steps; i++) {
		if (span->steps[i].kind == kind)
			return &span->steps[i];
	}
	span->steps = xreallocarray(span->steps, span->num_steps + 1, sizeof(*span->steps));
	span->steps[span->num_steps] = (struct step){ .kind = kind };
	return &span->steps[span->num_steps++];
}

void span_add_step(struct span *span, struct span *inner)
{
	struct step *step = step_of(span, inner->kind);

	step->count++;
	step->total += span_duration(inner);
	if (!span->longest || span_duration(inner) > span_duration(span->longest)) {
		span_put(span->longest);
		span->longest = span_get(inner);
	}
}

struct span *span_get(struct span *span)
{
	span->references++;
	return span;
}

void span_put(struct span *span)
{
	while (span && !--span->references) {
		struct span *inner = span->longest;

		free(span->steps);
		free(span->end_fields);
		free(span->fields);
		free(span->comm);
		free(span);
		span = inner;
	}
}
