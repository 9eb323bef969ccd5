// SPDX-License-Identifier: GPL-2.0
#include "source/source.h"

#include <fcntl.h>
#include <stdlib.h>

#include "base/alloc.h"
#include "raw/numbered.h"

void source_set_recording(struct source *source, const struct ltt_trace_header *trace)
{
	const size_t length = strnlen(trace->hostname, sizeof(trace->hostname));

	source->recording = (struct recording){
		.hostname = xescape(trace->hostname, length),
		.start = trace->time_start,
		.clock_offset = trace->clock_offset,
	};
}

void source_read_history(struct source *source, const char *path)
{
	const uint64_t rotation = numbered_read(AT_FDCWD, path).rotation;

	source->recording.first_rotation = rotation;
	source->recording.last_rotation = rotation;
	for (size_t i = 0; i < source->num_streams; i++)
		source->streams[i]->rotation = rotation;
	clock_steps_read(&source->steps, path);
}

int64_t source_end_time(struct source *source)
{
	const int64_t end = source->ops->end_time ? source->ops->end_time(source) : INT64_MIN;

	return end == INT64_MIN ? end : end + source->shift;
}

void source_free(struct source *source)
{
	free(source->recording.hostname);
	free(source->steps.items);
	free(source->streams);
}
