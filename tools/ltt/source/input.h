/* SPDX-License-Identifier: GPL-2.0 */
/* The one stream: the chosen events of some sources, and their losses, each once and in order. */
#ifndef LTT_INPUT_H
#define LTT_INPUT_H

#include "event/filter.h"
#include "source/overlap.h"

/* Set the first two members, and zero the rest. */
struct input {
	struct filter *filter;
	struct registry *registry;

	struct source **sources;
	size_t num_sources;
	uint64_t num_met, num_taken; /* events */
	bool has_origin; /* an event with a time has been met */
	int64_t origin; /* the time of the first, chosen or not; until then, of a loss */
	int64_t since, until; /* the filter's, once @origin is known */

	/* Set this before the first entry to get those that are not chosen as well. */
	bool gives_all;
	/* With that, these tell of the entry that was given last. */
	const struct source *source;
	bool is_chosen, is_repeat;

	/* private: */
	struct merge merge;
	struct overlap overlap;
	bool started, takes_all, ended;
	unsigned int countdown; /* to the next pause */
	int64_t end_time;
};

/* Takes over @source. */
void input_add(struct input *input, struct source *source);
/* Comes after the last input_add(), and again whenever live sources may have more. */
void input_refill(struct input *input);
void input_close(struct input *input);

/* The entry lasts until the next call. NULL if there is no more from before @limit. */
const struct entry *input_next(struct input *input, int64_t limit);

/* Whether a source could not go on, for a reason that is in its struct error. */
bool input_failed(const struct input *input);
/* Whether some traces count their times from 1970, and others from their machine's boot. */
bool input_has_mixed_clocks(const struct input *input);
/* The time from which no stream has had events overwritten, or INT64_MIN. */
int64_t input_whole_since(const struct input *input);
/* Before any entry is taken: the time of @source's first, or INT64_MAX if it has none. */
int64_t input_first_time(const struct input *input, const struct source *source);
/* How much of the time to be read has been, from 0 to 1. */
double input_progress(struct input *input);
/* The length of the longest name that may come, or 0 if that is not known. */
size_t input_longest_name(struct input *input);

#endif
