/* SPDX-License-Identifier: GPL-2.0 */
/* The words for a wall clock that was stepped during a trace. */
#ifndef LTT_CLOCK_NOTES_H
#define LTT_CLOCK_NOTES_H

#include "sink/ctf/ctf.h"
#include "source/input.h"

/* For a running trace. @result is a sentence on what that does to its times. */
void clock_note_step(const struct clock_step *step, const char *result);
/* Tells the user and @ctf, which is a snapshot, of a step since its trace began. */
void clock_note_snapshot(const struct clock_step *step, struct ctf *ctf);
/* Tells of the steps that make times of stored traces wrong. Comes after input_refill(). */
void clock_note_input(struct input *input);

#endif
