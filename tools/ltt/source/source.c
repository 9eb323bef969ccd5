// SPDX-License-Identifier: GPL-2.0
#include "source/source.h"

#include <stdlib.h>

#include "base/alloc.h"

void source_set_recording(struct source *source, const struct ltt_trace_header *trace)
{
	const size_t length = strnlen(trace->hostname, sizeof(trace->hostname));

	source->recording = (struct recording){
		.hostname = xescape(trace->hostname, length),
		.start = trace->time_start,
		.clock_offset = trace->clock_offset,
	};
}

void source_free(struct source *source)
{
	free(source->recording.hostname);
	free(source->streams);
}
