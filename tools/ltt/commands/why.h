/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The branch of a pipeline that follows threads' states. It takes every entry, also those
 * that the filter leaves out, so that no choice of events changes what it finds.
 */
#ifndef LTT_WHY_H
#define LTT_WHY_H

#include "event/states.h"
#include "source/input.h"
#include "source/recordings.h"

/* Zeroed, it is off. */
struct why {
	bool on;
	struct states states;

	/* private: */
	struct input *input;
	struct recordings recordings;
	struct pairing *unfiltered; /* NULL if the pipeline's own pairing gets every event */
};

/*
 * Turns it on if a source has the scheduler's events. @input has been refilled, and has given
 * nothing yet. @pairing's spans then get accounts.
 */
void why_begin(struct why *why, struct input *input, struct pairing *pairing);
/* For the entry that the input has just given, before the pipeline's pairing gets it. */
void why_take(struct why *why, const struct entry *entry);
/* Comes before the pipeline's pairing is finished. */
void why_end(struct why *why);
void why_free(struct why *why);

#endif
