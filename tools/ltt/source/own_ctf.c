// SPDX-License-Identifier: GPL-2.0
#include "source/own_ctf.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "raw/folder.h"
#include "source/own_stream.h"

struct own_ctf {
	struct source base;
	char *path;
	struct ctf_index index;
	struct own_stream *streams;
	size_t num_streams;
};

enum outcome {
	OUTCOME_USABLE,
	OUTCOME_UNUSABLE,
	OUTCOME_FAILED,
};

static struct own_ctf *trace_of(struct source *source)
{
	return container_of(source, struct own_ctf, base);
}

static int64_t end_time(struct source *source)
{
	const struct own_ctf *trace = trace_of(source);
	uint64_t end = 0;

	for (size_t i = 0; i < trace->num_streams; i++) {
		uint64_t its_end = own_stream_end_time(&trace->streams[i]);

		end = MAX(end, its_end);
	}
	return end ? (int64_t)end + source->recording.clock_offset : INT64_MIN;
}

static void visit_names(struct source *source, name_visitor *visit, void *context)
{
	const struct ctf_index *index = &trace_of(source)->index;

	for (size_t i = 0; i < index->num_classes; i++)
		visit(index->classes[i].type->base.name, context);
}

static void close_source(struct source *source)
{
	struct own_ctf *trace = trace_of(source);

	for (size_t i = 0; i < trace->num_streams; i++)
		own_stream_free(&trace->streams[i]);
	free(trace->streams);
	ctf_index_free(&trace->index);
	source_free(source);
	free(trace->path);
	free(trace);
}

/* As for any reader of CTF, every file with something in it is a stream, unless it is hidden. */
static enum outcome take_file(struct own_ctf *trace, int folder, const char *name)
{
	int cpu = folder_cpu_of_file(name), fd;
	struct stat status;

	if (*name == '.' || !strcmp(name, CTF_METADATA_FILE) || fstatat(folder, name, &status, 0) ||
	    !S_ISREG(status.st_mode) || !status.st_size)
		return OUTCOME_USABLE;
	if (cpu < 0)
		return OUTCOME_UNUSABLE;
	fd = openat(folder, name, O_RDONLY | O_CLOEXEC);
	if (fd < 0) {
		error_set_errno(trace->base.error, "cannot open %s/%s", trace->path, name);
		return OUTCOME_FAILED;
	}
	APPEND(trace->streams, trace->num_streams,
	       ((struct own_stream){
		       .folder = trace->path, .cpu = cpu, .fd = fd, .size = status.st_size }));
	/* cppcheck-suppress resourceLeak */
	return OUTCOME_USABLE;
}

/* The streams come first, so that a recorder's index has every class that is in them so far. */
static enum outcome take_folder(struct own_ctf *trace, DIR *dir)
{
	enum outcome outcome = OUTCOME_USABLE;
	const struct dirent *entry;

	if (faccessat(dirfd(dir), CTF_INDEX_FILE, R_OK, 0))
		return OUTCOME_UNUSABLE;
	while (outcome == OUTCOME_USABLE && (entry = readdir(dir)))
		outcome = take_file(trace, dirfd(dir), entry->d_name);
	if (outcome != OUTCOME_USABLE || ctf_index_read(&trace->index, dirfd(dir)))
		return outcome;
	if (!error_is_of_limit(errno))
		return OUTCOME_UNUSABLE;
	error_set_errno(trace->base.error, "cannot read %s", trace->path);
	return OUTCOME_FAILED;
}

static int compare_streams(const void *left, const void *right)
{
	const struct own_stream *a = left, *b = right;

	return ORDER(a->cpu, b->cpu);
}

bool own_ctf_open(const char *path, struct source **source, struct error *error)
{
	static const struct source_ops ops = { end_time, visit_names, close_source };
	DIR *dir = opendir(path);
	struct own_ctf *trace;
	enum outcome outcome;

	*source = NULL;
	if (!dir)
		return error_set_errno(error, "cannot read %s", path);
	trace = xcalloc(1, sizeof(*trace));
	trace->base = SOURCE_INIT(&ops, error);
	trace->path = xstrdup(path);
	outcome = take_folder(trace, dir);
	closedir(dir);
	if (outcome != OUTCOME_USABLE) {
		close_source(&trace->base);
		return outcome != OUTCOME_FAILED;
	}

	source_set_recording(&trace->base, &trace->index.header);
	trace->base.sched_events = trace->index.sched_events;
	if (trace->num_streams)
		qsort(trace->streams, trace->num_streams, sizeof(*trace->streams), compare_streams);
	for (size_t i = 0; i < trace->num_streams; i++)
		own_stream_init(&trace->streams[i], &trace->base, &trace->index);
	*source = &trace->base;
	return true;
}

static struct raw_type *share_type(struct map *types, struct raw_type *type)
{
	const struct raw_definition *definition = &type->definition;
	const uint32_t numbers[] = { definition->kind, definition->event_id };
	struct outbuf key = {};
	struct raw_type **shared;

	put_bytes(&key, numbers, sizeof(numbers));
	put_bytes(&key, definition->facility, strlen(definition->facility) + 1);
	put_bytes(&key, definition->schema, definition->schema_size);
	shared = map_obtain(types, key.start, outbuf_size(&key), sizeof(*shared));
	outbuf_free(&key);
	if (*shared)
		event_type_put(&type->base);
	else
		*shared = type;
	event_type_get(&(*shared)->base);
	return *shared;
}

void own_ctf_park(struct source *source, struct map *types)
{
	struct own_ctf *trace = trace_of(source);

	for (size_t i = 0; i < trace->num_streams; i++)
		own_stream_close_file(&trace->streams[i]);
	for (size_t i = 0; i < trace->index.num_classes; i++)
		trace->index.classes[i].type = share_type(types, trace->index.classes[i].type);
}

void own_ctf_free_types(struct map *types)
{
	struct raw_type **type;

	map_for_each(type, types)
		event_type_put(&(*type)->base);
	map_clear(types);
}

struct stream *own_ctf_take_stream(struct source *source, uint32_t cpu)
{
	struct own_ctf *trace = trace_of(source);

	errno = ENOENT;
	for (size_t i = 0; i < trace->num_streams; i++) {
		struct own_stream *stream = &trace->streams[i];
		char *path;

		if (stream->cpu != cpu)
			continue;
		path = xasprintf("%s/cpu%u", trace->path, cpu);
		stream->fd = open(path, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
		free(path);
		return stream->fd < 0 ? NULL : &stream->base;
	}
	return NULL;
}

void own_ctf_drop_stream(struct stream *stream)
{
	own_stream_close_file(container_of(stream, struct own_stream, base));
}
