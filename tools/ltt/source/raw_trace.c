// SPDX-License-Identifier: GPL-2.0
#include "source/raw_trace.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "raw/packet_file.h"
#include "source/packet_stream.h"

struct raw_stream {
	struct packet_stream base;
	struct packet_file *file;
};

struct raw_trace {
	struct source base;
	struct raw_folder folder;
	struct raw_stream streams[];
};

static struct raw_trace *trace_of(struct source *source)
{
	return container_of(source, struct raw_trace, base);
}

static const struct packet *fetch(struct packet_stream *base)
{
	struct packet_file *file = container_of(base, struct raw_stream, base)->file;
	const struct source *source = base->base.source;
	const int64_t offset = source->recording.clock_offset;
	struct ltt_packet header;

	while (source->skip_before > offset &&
	       packet_file_skip(file, (uint64_t)source->skip_before - offset, &header))
		packet_stream_pass(base, &header);
	return packet_file_next(file, source->error);
}

static int64_t end_time(struct source *source)
{
	uint64_t end = 0;

	for (size_t i = 0; i < source->num_streams; i++) {
		uint64_t its_end = packet_file_end_time(trace_of(source)->streams[i].file);

		end = MAX(end, its_end);
	}
	return end ? (int64_t)end + source->recording.clock_offset : INT64_MIN;
}

static void visit_names(struct source *source, name_visitor *visit, void *context)
{
	definitions_visit_names(trace_of(source)->folder.definitions, visit, context);
}

static void close_source(struct source *source)
{
	struct raw_trace *trace = trace_of(source);
	uint64_t num_undefined = 0;

	for (size_t i = 0; i < source->num_streams; i++) {
		num_undefined += trace->streams[i].base.num_undefined;
		packet_file_close(trace->streams[i].file);
		packet_stream_free(&trace->streams[i].base);
	}
	if (num_undefined)
		raw_folder_explain_undefined(&trace->folder, num_undefined, source->error);
	source_free(source);
	raw_folder_close(&trace->folder);
	free(trace);
}

struct source *raw_trace_open(const char *path, struct error *error)
{
	static const struct source_ops ops = { end_time, visit_names, close_source };
	struct raw_folder folder;
	struct raw_trace *trace;

	if (!raw_folder_open(&folder, path, error))
		return NULL;
	trace = xcalloc(1, sizeof(*trace) + folder.num_cpus * sizeof(*trace->streams));
	trace->base = SOURCE_INIT(&ops, error);
	trace->folder = folder;
	source_set_recording(&trace->base, definitions_header(folder.definitions));
	trace->base.sched_events = definitions_sched_events(folder.definitions);
	for (size_t i = 0; i < folder.num_cpus; i++) {
		struct raw_stream *stream = &trace->streams[i];

		stream->file = packet_file_open(&folder, folder.cpus[i], error);
		if (!stream->file) {
			close_source(&trace->base);
			return NULL;
		}
		packet_stream_init(&stream->base, &trace->base, folder.definitions, folder.cpus[i]);
		stream->base.fetch = fetch;
	}
	return &trace->base;
}
