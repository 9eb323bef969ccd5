/* SPDX-License-Identifier: GPL-2.0 */
/* One stream of libbabeltrace2's messages as entries, whichever tracer wrote them. */
#ifndef LTT_BABELTRACE_STREAM_H
#define LTT_BABELTRACE_STREAM_H

#include "base/map.h"
#include "source/babeltrace/fields.h"
#include "source/source.h"

/* Zero it, set the first three members, and call foreign_stream_init(). */
struct foreign_stream {
	/* Gives the next message, which must last until the next call, or NULL. */
	const bt_message *(*fetch)(struct foreign_stream *stream);
	const char *path; /* of its trace, for messages */
	struct map *types; /* shared by the trace's streams */

	struct stream base;
	const bt_stream_class *class; /* NULL until its first message */

	/* private: */
	const bt_event *event; /* until it has been completed */
	struct writer writer;
	struct field_store store;
	int64_t cpu, time;
	bool has_clock, is_ours, broken;
	/* With a buffer per process, LTTng names the process once, for the whole trace. */
	int64_t pid;
	const char *comm;
	int64_t recorder_pid_ns;
	struct loss loss; /* is being held, if its count is not 0 */
	bool loss_is_due;
};

/* Adds @stream to @source. */
void foreign_stream_init(struct foreign_stream *stream, struct source *source);
void foreign_stream_free(struct foreign_stream *stream);

void foreign_types_free(struct map *types);

#endif
