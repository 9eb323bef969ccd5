/* SPDX-License-Identifier: GPL-2.0 */
/* The chosen events of the traces on a command line, and their losses, in order of time. */
#ifndef LTT_INPUT_H
#define LTT_INPUT_H

#include <stdio.h>

#include "event/entry.h"
#include "event/filter.h"

struct input;

/* With no @paths it reads the default folder. Dies if a trace cannot be opened. */
struct input *input_open(char *const *paths, int num_paths, struct filter *filter);

/* The command ends as soon as its output fails or has no reader. That is stdout by default. */
void input_set_output(struct input *input, FILE *out, const char *name);

/* For a command that writes only at the end: its progress cannot garble its output. */
void input_always_show_progress(struct input *input);

/* The entry lasts until the next call. At the end, says why if there was no event; gives NULL. */
const struct entry *input_next(struct input *input);

/* The time of the traces' first event, chosen or not. Until that is met, the entry's time. */
int64_t input_origin(const struct input *input);

/* The length of the longest name that may come, as known at the first entry. */
size_t input_longest_name(const struct input *input);

/* Returns the exit status: a failure if part of a trace had to be skipped. */
int input_close(struct input *input);

#endif
