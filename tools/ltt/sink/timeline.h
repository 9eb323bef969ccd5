/* SPDX-License-Identifier: GPL-2.0 */
/* The tracks and records of a file of Trace Event JSON. */
#ifndef LTT_TIMELINE_H
#define LTT_TIMELINE_H

#include "sink/sink.h"

/* Viewers tell processes, and threads, apart by number alone. */
struct viewer_ids {
	struct map taken;
	uint32_t num_invented;
};

struct thread_track {
	const struct thread *thread;
	uint32_t process_id, id;
};

/* It is the sink's state. Zeroed, it is empty. */
struct timeline {
	uint64_t num_records;
	struct table states; /* for timeline_states.c */

	/* private: */
	struct table processes, threads; /* by their indexes */
	struct viewer_ids pids, tids;
};

/* It lasts until the next call. */
const struct thread_track *timeline_track(struct timeline *timeline, const struct thread *thread);
/* The id for one more track in a process, which no thread has. */
uint32_t timeline_invent_id(struct timeline *timeline);

/* These write the parts of a record, whose closing brace is the caller's. */
void timeline_begin_record(struct sink *sink, char phase);
void timeline_put_time(const struct sink *sink, int64_t time);
void timeline_put_ids(struct outbuf *out, uint32_t pid, uint32_t tid);

/* A whole record. @what is "process_name" or "thread_name". */
void timeline_add_name(struct sink *sink, const char *what, uint32_t pid, uint32_t tid,
		       const char *name);
/* Names the processes and threads, and frees the timeline's tracks. */
void timeline_finish(struct sink *sink);

#endif
