// SPDX-License-Identifier: GPL-2.0
#include "source/overlap.h"

#include <stdlib.h>
#include <sys/param.h>

#include "base/alloc.h"

/* How often equal entries have come at one time. The merge gives them trace by trace. */
struct sightings {
	const struct source *source;
	uint64_t in_source, passed;
};

/* A source of a known recording, with its first time by that recording's own clock. */
struct snapshot {
	struct source *source;
	int64_t begin;
};

void overlap_free(struct overlap *overlap)
{
	map_clear(&overlap->losses);
	map_clear(&overlap->entries);
	outbuf_free(&overlap->key);
}

static int compare_recordings(const struct recording *a, const struct recording *b)
{
	return ORDER(a->start, b->start) ?: strcmp(a->hostname, b->hostname);
}

static int compare_snapshots(const void *left, const void *right)
{
	const struct snapshot *a = left, *b = right;

	return compare_recordings(&a->source->recording, &b->source->recording) ?:
		       ORDER(a->begin, b->begin);
}

static int64_t own_end_time(struct source *source)
{
	int64_t end = source->ops->end_time ? source->ops->end_time(source) : INT64_MIN;

	return end == INT64_MIN ? end : end - source->recording.clock_offset;
}

static void align_recording(struct merge *merge, const struct snapshot *snapshots, size_t count)
{
	int64_t offset = 0, end = INT64_MIN;

	for (size_t i = 0; i < count; i++) {
		struct source *source = snapshots[i].source;
		int64_t its_end = own_end_time(source);

		if (snapshots[i].begin > end)
			offset = source->recording.clock_offset;
		if (offset != source->recording.clock_offset)
			merge_shift(merge, source, offset - source->recording.clock_offset);
		end = MAX(end, its_end);
	}
}

static struct snapshot *list_snapshots(const struct merge *merge, size_t *count)
{
	struct snapshot *snapshots = NULL;
	struct map places = {};

	for (size_t i = 0; i < merge->num_busy; i++) {
		struct source *source = merge->streams[i]->source;
		size_t *place;

		if (!source->recording.start)
			continue;
		place = map_obtain(&places, &source, sizeof(source), sizeof(*place));
		if (!*place) {
			APPEND(snapshots, *count, ((struct snapshot){ source, INT64_MAX }));
			*place = *count;
		}
		snapshots[*place - 1].begin =
			MIN(snapshots[*place - 1].begin,
			    merge->streams[i]->time - source->recording.clock_offset);
	}
	map_clear(&places);
	if (*count)
		qsort(snapshots, *count, sizeof(*snapshots), compare_snapshots);
	return snapshots;
}

void overlap_align(struct merge *merge)
{
	size_t count = 0;
	struct snapshot *snapshots = list_snapshots(merge, &count);

	for (size_t first = 0, next; first < count; first = next) {
		const struct recording *recording = &snapshots[first].source->recording;
		bool stepped = false;

		for (next = first + 1;
		     next < count &&
		     !compare_recordings(recording, &snapshots[next].source->recording);
		     next++)
			stepped |= snapshots[next].source->recording.clock_offset !=
				   recording->clock_offset;
		if (stepped)
			align_recording(merge, snapshots + first, next - first);
	}
	free(snapshots);
}

static void put_text_key(struct outbuf *key, const char *text)
{
	put_bytes(key, text, strlen(text) + 1);
}

static void put_entry_key(struct outbuf *key, struct stream *stream)
{
	const struct event *event = &stream->entry.event;
	const struct loss *loss = &stream->entry.loss;

	put_char(key, stream->entry.kind);
	if (stream->entry.kind == ENTRY_LOSS) {
		const int64_t numbers[] = { loss->cpu, loss->until, loss->count, loss->packets };

		put_bytes(key, numbers, sizeof(numbers));
		put_text_key(key, stream->source->recording.hostname ?: "");
		return;
	}
	stream_complete(stream);
	put_bytes(key, &event->cpu, sizeof(event->cpu));
	put_bytes(key, &event->writer->key, sizeof(event->writer->key));
	put_text_key(key, event->writer->hostname);
	put_text_key(key, event->type->name);
	for (size_t i = 0; i < event->fields.count;) {
		value_put_key(key, &event->fields.items[i]);
		i = value_next(&event->fields.items[i]) - event->fields.items;
	}
}

/*
 * Every snapshot tells of all that the CPU had lost by then, in whatever portions. A rotated
 * folder tells only of its own losses.
 */
static bool is_old_loss(struct overlap *overlap, struct stream *stream)
{
	const struct recording *recording = &stream->source->recording;
	struct loss *loss = &stream->entry.loss;
	uint64_t *told;

	put_bytes(&overlap->key, &recording->start, sizeof(recording->start));
	put_bytes(&overlap->key, &stream->rotation, sizeof(stream->rotation));
	put_bytes(&overlap->key, &loss->cpu, sizeof(loss->cpu));
	put_text_key(&overlap->key, recording->hostname);
	told = map_obtain(&overlap->losses, overlap->key.start, outbuf_size(&overlap->key),
			  sizeof(*told));
	if (loss->total <= *told)
		return true;
	loss->count = MIN((uint64_t)loss->count, loss->total - *told);
	*told = loss->total;
	return false;
}

bool overlap_is_repeat(struct overlap *overlap, const struct merge *merge, struct stream *stream)
{
	struct entry *entry = &stream->entry;
	struct sightings *sightings;

	outbuf_clear(&overlap->key);
	if (entry->kind == ENTRY_LOSS && stream->source->recording.start && !entry->loss.packets &&
	    entry->loss.count != EVENT_UNKNOWN)
		return is_old_loss(overlap, stream);

	if (overlap->entries.count && overlap->time != stream->time)
		map_clear(&overlap->entries);
	if ((!overlap->entries.count && !merge_has_tie(merge)) || stream->time == EVENT_NO_TIME)
		return false;
	overlap->time = stream->time;
	put_entry_key(&overlap->key, stream);
	sightings = map_obtain(&overlap->entries, overlap->key.start, outbuf_size(&overlap->key),
			       sizeof(*sightings));
	if (sightings->source != stream->source) {
		sightings->source = stream->source;
		sightings->in_source = 0;
	}
	if (++sightings->in_source <= sightings->passed)
		return true;
	sightings->passed++;
	return false;
}
