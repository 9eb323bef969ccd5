// SPDX-License-Identifier: GPL-2.0
#include "source/rotated.h"

#include <errno.h>
#include <stdlib.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "raw/folder.h"
#include "source/own_ctf.h"

struct rotated_folder {
	char *path;
	struct recording recording;
	uint32_t sched_events;
	struct clock_steps steps;
	int64_t end_time; /* by the trace's own clock, or INT64_MIN */
	uint32_t *cpus; /* that have a file */
	size_t num_cpus;
	struct source **slot;

	struct source *source; /* while it has @users */
	unsigned int users;
	bool is_lost;
};

struct rotated_stream {
	struct stream base;
	struct rotated_folder *folder; /* that it is in; NULL at first */
	struct stream *inner; /* NULL between two folders */
	int64_t shift; /* from that folder's wall clock to the first one's */
};

struct rotated {
	struct source base;
	struct rotated_folder *folders;
	size_t num_folders;
	struct map names;
	struct map types; /* which outlast their folders, as those of any stored trace do */
};

static struct rotated *rotated_of(struct source *source)
{
	return container_of(source, struct rotated, base);
}

static void add_name(const char *name, void *context)
{
	map_obtain_string(context, name, 0);
}

void rotated_add(struct rotated_folders *folders, const char *path, struct source *source,
		 struct source **slot)
{
	const int64_t end = source_end_time(source);
	struct rotated_folder folder = {
		.path = xstrdup(path),
		.recording = source->recording,
		.sched_events = source->sched_events,
		.steps = source->steps,
		.end_time = end == INT64_MIN ? end : end - source->recording.clock_offset,
		.slot = slot,
	};

	for (size_t i = 0; i < source->num_streams; i++)
		APPEND(folder.cpus, folder.num_cpus, source->streams[i]->cpu);
	source->ops->visit_names(source, add_name, &folders->names);
	source->recording.hostname = NULL;
	source->steps.items = NULL;
	source->ops->close(source);
	APPEND(folders->items, folders->count, folder);
}

static int compare_recordings(const struct recording *a, const struct recording *b)
{
	return ORDER(a->start, b->start) ?: strcmp(a->hostname, b->hostname);
}

static bool has_cpu(const struct rotated_folder *folder, int64_t cpu)
{
	for (size_t i = 0; i < folder->num_cpus; i++) {
		if (folder->cpus[i] == cpu)
			return true;
	}
	return false;
}

/* A recorder with --keep may have removed it since we first looked. */
static void give_up(struct rotated *rotated, struct rotated_folder *folder, int cause)
{
	folder->is_lost = true;
	error_skip(rotated->base.error, "skipped %s: %s", folder->path,
		   cause == ENOENT ? "it was removed or changed while ltt was reading" :
				     error_cause(cause));
}

static bool open_folder(struct rotated *rotated, struct rotated_folder *folder)
{
	struct source *source;
	bool opened = own_ctf_open(folder->path, &source, rotated->base.error);

	if (source && !compare_recordings(&source->recording, &folder->recording)) {
		own_ctf_park(source, &rotated->types);
		folder->source = source;
		return true;
	}
	if (source)
		source->ops->close(source);
	if (!opened && folder_kind(folder->path) == FOLDER_CTF)
		rotated->base.failed = true;
	else
		give_up(rotated, folder, ENOENT);
	return false;
}

static void leave_folder(struct rotated_stream *stream)
{
	struct rotated_folder *folder = stream->folder;

	if (stream->inner)
		own_ctf_drop_stream(stream->inner);
	stream->inner = NULL;
	if (--folder->users)
		return;
	folder->source->ops->close(folder->source);
	folder->source = NULL;
}

static bool is_wanted(const struct source *source, const struct rotated_folder *folder)
{
	return folder->end_time == INT64_MIN ||
	       folder->end_time + source->recording.clock_offset >= source->skip_before;
}

/* Moves on to the next folder that has a file of the stream's CPU. */
static noinline bool enter_folder(struct rotated_stream *stream)
{
	struct source *source = stream->base.source;
	struct rotated *rotated = rotated_of(source);
	const struct rotated_folder *end = rotated->folders + rotated->num_folders;
	struct rotated_folder *folder = stream->folder ? stream->folder + 1 : rotated->folders;

	for (; folder != end && !source->failed; folder++) {
		stream->folder = folder;
		if (folder->is_lost || !has_cpu(folder, stream->base.cpu) ||
		    !is_wanted(source, folder) ||
		    (!folder->source && !open_folder(rotated, folder)))
			continue;
		folder->users++;
		stream->inner = own_ctf_take_stream(folder->source, stream->base.cpu);
		if (!stream->inner) {
			give_up(rotated, folder, errno);
			leave_folder(stream);
			continue;
		}
		stream->base.rotation = folder->recording.first_rotation;
		stream->shift = source->recording.clock_offset - folder->recording.clock_offset;
		return true;
	}
	return false;
}

/*
 * All folders are given with the first one's wall clock, since a step of it would otherwise
 * change the order of events and the lengths of spans.
 */
static bool next(struct stream *base)
{
	struct rotated_stream *stream = container_of(base, struct rotated_stream, base);

	while (likely(stream->inner) || enter_folder(stream)) {
		struct stream *inner = stream->inner;
		bool has_entry;

		if (__builtin_sub_overflow(base->source->skip_before, stream->shift,
					   &inner->source->skip_before))
			inner->source->skip_before = base->source->skip_before;
		has_entry = inner->next(inner);
		if (unlikely(!base->begin) && inner->begin)
			base->begin = inner->begin + stream->shift;
		if (unlikely(!has_entry)) {
			leave_folder(stream);
			continue;
		}
		base->entry.kind = inner->entry.kind;
		if (likely(base->entry.kind == ENTRY_EVENT)) {
			base->entry.event = inner->entry.event;
			base->entry.event.time += stream->shift;
		} else {
			base->entry.loss = inner->entry.loss;
			base->entry.loss.time += stream->shift;
			base->entry.loss.until += stream->shift;
		}
		return true;
	}
	return false;
}

static int64_t end_time(struct source *source)
{
	const struct rotated *rotated = rotated_of(source);
	int64_t end = INT64_MIN;

	for (size_t i = 0; i < rotated->num_folders; i++)
		end = MAX(end, rotated->folders[i].end_time);
	return end == INT64_MIN ? end : end + source->recording.clock_offset;
}

static void visit_names(struct source *source, name_visitor *visit, void *context)
{
	const void *name;

	map_for_each(name, &rotated_of(source)->names)
		visit(map_key(name), context);
}

static void close_source(struct source *source)
{
	struct rotated *rotated = rotated_of(source);

	for (size_t i = 0; i < source->num_streams; i++) {
		struct rotated_stream *stream =
			container_of(source->streams[i], struct rotated_stream, base);

		if (stream->inner)
			leave_folder(stream);
		free(stream);
	}
	for (size_t i = 0; i < rotated->num_folders; i++) {
		free(rotated->folders[i].path);
		free(rotated->folders[i].recording.hostname);
		free(rotated->folders[i].steps.items);
		free(rotated->folders[i].cpus);
	}
	free(rotated->folders);
	map_clear(&rotated->names);
	own_ctf_free_types(&rotated->types);
	source_free(source);
	free(rotated);
}

static void add_streams(struct rotated *rotated)
{
	bool *has_file = xcalloc(CPUS_MAX, sizeof(*has_file));

	for (size_t i = 0; i < rotated->num_folders; i++) {
		for (size_t j = 0; j < rotated->folders[i].num_cpus; j++)
			has_file[rotated->folders[i].cpus[j]] = true;
	}
	for (uint32_t cpu = 0; cpu < CPUS_MAX; cpu++) {
		struct rotated_stream *stream;

		if (!has_file[cpu])
			continue;
		stream = xcalloc(1, sizeof(*stream));
		stream->base =
			(struct stream){ .next = next, .source = &rotated->base, .cpu = cpu };
		APPEND(rotated->base.streams, rotated->base.num_streams, &stream->base);
	}
	free(has_file);
}

static struct rotated *join(const struct rotated_folder *folders, size_t count, struct error *error)
{
	static const struct source_ops ops = { end_time, visit_names, close_source };
	struct rotated *rotated = xcalloc(1, sizeof(*rotated));
	struct source *source = &rotated->base;

	*source = SOURCE_INIT(&ops, error);
	source->recording = folders->recording;
	source->recording.hostname = xstrdup(folders->recording.hostname);
	source->recording.last_rotation = folders[count - 1].recording.last_rotation;
	source->sched_events = folders->sched_events;
	for (size_t i = 0; i < count; i++) {
		for (size_t j = 0; j < folders[i].steps.count; j++)
			APPEND(source->steps.items, source->steps.count, folders[i].steps.items[j]);
	}
	rotated->folders = xmemdup(folders, count * sizeof(*folders));
	rotated->num_folders = count;
	add_streams(rotated);
	return rotated;
}

static int compare_folders(const void *left, const void *right)
{
	const struct rotated_folder *a = left, *b = right;

	return compare_recordings(&a->recording, &b->recording)			       ?:
		       ORDER(a->recording.first_rotation, b->recording.first_rotation) ?:
		       ORDER(a->slot, b->slot);
}

static bool follows(const struct recording *later, const struct recording *earlier)
{
	return !compare_recordings(later, earlier) &&
	       later->first_rotation == earlier->last_rotation + 1;
}

void rotated_join(struct rotated_folders *folders, struct error *error)
{
	struct rotated_folder *items = folders->items;

	if (folders->count)
		qsort(items, folders->count, sizeof(*items), compare_folders);
	for (size_t first = 0, end = 1; first < folders->count; first = end++) {
		struct rotated *rotated;

		while (end < folders->count &&
		       follows(&items[end].recording, &items[end - 1].recording))
			end++;
		rotated = join(items + first, end - first, error);
		*items[first].slot = &rotated->base;
		/* Names only set the width of a column, so one source can answer for all. */
		rotated->names = folders->names;
		folders->names = (struct map){};
	}
	free(items);
	*folders = (struct rotated_folders){};
}
