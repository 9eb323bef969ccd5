/* SPDX-License-Identifier: GPL-2.0 */
/* A source is one trace. It has streams, as a rule one for each CPU, each in order of time. */
#ifndef LTT_SOURCE_H
#define LTT_SOURCE_H

#include <linux/ltt_format.h>

#include "base/error.h"
#include "event/event.h"
#include "raw/clock_step.h"

/**
 * struct stream - yields entries
 * @entry: the one that it is at
 * @next: moves on. False at the end, or for a live stream if it has no more for now.
 * @complete: if not NULL, @next leaves out an event's writer and fields, which this adds
 * @source: that it belongs to
 * @cpu: whose events it has. This and @begin are known once it has had its first entry.
 * @begin: any events before this time have been overwritten; 0 if unknown
 * @rotation: the number of the rotated folder that @entry is from, or 0
 * @time: for the merge
 * @rank: likewise
 */
struct stream {
	struct entry entry;
	bool (*next)(struct stream *stream);
	void (*complete)(struct stream *stream);
	struct source *source;
	int64_t cpu, begin;
	uint64_t rotation;
	int64_t time;
	size_t rank;
};

typedef void name_visitor(const char *name, void *context);

/**
 * struct source_ops - what a source does beside its streams. Only @close is required.
 * @end_time: when its last packet ends, or INT64_MIN. This may read every packet's header.
 * @visit_names: passes on the names of the events that it may have
 * @close: frees it
 */
struct source_ops {
	int64_t (*end_time)(struct source *source);
	void (*visit_names)(struct source *source, name_visitor *visit, void *context);
	void (*close)(struct source *source);
};

/* Which run of the kernel's recording a trace comes from. Snapshots of one run share it. */
struct recording {
	char *hostname;
	uint64_t start; /* 0 if unknown */
	int64_t clock_offset; /* which a step of the wall clock changes between snapshots */
	uint64_t first_rotation, last_rotation; /* of the folders that it has; 0 if not rotated */
};

/**
 * struct source - a trace that is open for reading
 * @ops: of its kind
 * @streams: which it owns
 * @num_streams: may be 0
 * @error: where its streams report damage, with error_skip()
 * @failed: a stream could not go on, for a reason in @error that is not damage
 * @recording: known once each stream has had its first entry
 * @sched_events: bit N is set if the trace records the scheduler's event N, whether or not
 *	it holds one. Known as soon as @recording is.
 * @steps: of the wall clock, as far as its recorder noticed them
 * @skip_before: a hint from its reader: entries that are over before this are not wanted
 * @shift: the merge adds this to its times
 */
struct source {
	const struct source_ops *ops;
	struct stream **streams;
	size_t num_streams;
	struct error *error;
	bool failed;
	struct recording recording;
	uint32_t sched_events;
	struct clock_steps steps;
	int64_t skip_before;
	int64_t shift;
};

#define SOURCE_INIT(its_ops, its_error) \
	((struct source){ .ops = (its_ops), .error = (its_error), .skip_before = INT64_MIN })

void source_set_recording(struct source *source, const struct ltt_trace_header *trace);
/* Adds what a CTF trace of ltt's in @path says of its place in a rotation, and of its clock. */
void source_read_history(struct source *source, const char *path);
/* When its last packet ends, by the merge's clock, or INT64_MIN. */
int64_t source_end_time(struct source *source);
/* Frees what struct source itself holds, for @close. */
void source_free(struct source *source);

static inline void stream_complete(struct stream *stream)
{
	if (unlikely(stream->complete))
		stream->complete(stream);
}

#endif
