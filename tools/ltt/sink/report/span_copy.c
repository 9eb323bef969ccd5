// SPDX-License-Identifier: GPL-2.0
#include "sink/report/span_copy.h"

#include "sink/page.h"

struct span_copy *span_copy_new(const struct span *span)
{
	const bool has_end = page_end_tells_more(span);
	const size_t size = values_aligned_size(&span->first.fields);
	const size_t end_size = has_end ? values_copy_size(&span->last.fields) : 0;
	struct span_copy *copy = xmalloc(sizeof(*copy) + size + end_size);
	char *room = (char *)(copy + 1);

	*copy = (struct span_copy){
		.kind = span->kind,
		.state = span->state,
		.lossy = span->lossy,
		.concurrent = span->concurrent,
		.thread = span->thread,
		.pid = span->pid,
		.tid = span->tid,
		.comm = span->comm,
		.first_type = event_type_get(span->first.type),
		.fields = values_copy(&span->first.fields, room),
		.self = span_self_time(span),
		.references = 1,
	};
	if (has_end) {
		copy->last_type = event_type_get(span->last.type);
		copy->end_fields = values_copy(&span->last.fields, room + size);
	}
	return copy;
}

void span_copy_put(struct span_copy *copy)
{
	if (!copy || --copy->references)
		return;
	event_type_put(copy->last_type);
	event_type_put(copy->first_type);
	free(copy);
}
