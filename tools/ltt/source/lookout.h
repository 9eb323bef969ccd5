/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Shows a trigger the events that go into a flight recorder, and consumes none of them. They come
 * from a trace of our own, with the recorder's scope. All times are the kernel's, since its boot.
 */
#ifndef LTT_LOOKOUT_H
#define LTT_LOOKOUT_H

#include "control/narrowing.h"
#include "control/reader.h"
#include "event/trigger.h"
#include "source/merge.h"

/* The events of one trace, in order of time. */
struct lookout_input {
	struct reader reader;
	struct source *source;
	struct merge merge;
};

/**
 * struct lookout - Use lookout_open().
 * @trace: our own, to poll
 * @narrowing: has its rules
 * @num_read: events
 * @num_lost: those that found no room in it
 */
struct lookout {
	int trace;
	struct narrowing narrowing;
	uint64_t num_read, num_lost;

	/* private: */
	int recorder;
	struct trigger *trigger;
	struct error *error;
	struct lookout_input input;
	uint64_t checked; /* the rules were right for all events before this time */
};

/* Borrows all that it is given. Later failures go to @error too. */
bool lookout_open(struct lookout *lookout, int recorder, const struct expression *expression,
		  struct trigger *trigger, struct error *error);
void lookout_close(struct lookout *lookout);

/* Passes on all that has happened until now. */
bool lookout_read(struct lookout *lookout);

#endif
