/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The rules of a watcher's own trace: those of its flight recorder, less what its expression
 * cannot need.
 *
 * The expression alone may name the events. Others are left out once they have proved busy, if
 * none of their definitions has the fields. But rules go by name, and a program may yet define that
 * name otherwise. So the recorder's definitions are followed, and such a rule is taken back.
 */
#ifndef LTT_NARROWING_H
#define LTT_NARROWING_H

#include "control/trace.h"
#include "event/expression.h"

/* What a trace takes. Of @rules, only the text, its size and the count are set. */
struct selection {
	struct rules rules;
	enum ltt_level level;
};

/* As the kernel would answer. For the scheduler's events it says true. */
bool selection_takes(const struct selection *selection, const struct event_type *type);

/**
 * struct narrowing - Use narrowing_open().
 * @recorded: what the recorder takes
 * @wanted: what the watcher's trace should take
 * @is_wider: that is more than the recorder takes, since its rules had no room beside ours
 * @sched_recorded: a bit for each of the scheduler's events that the recorder has
 * @sched_wanted: of those
 */
struct narrowing {
	struct selection recorded, wanted;
	bool is_wider;
	uint32_t sched_recorded, sched_wanted;

	/* private: */
	const struct expression *expression;
	int recorder;
	int definitions; /* a descriptor of the recorder's, from the first busy name on; else -1 */
	bool needs_all;
	struct map names; /* struct busy_name */
	bool has_candidates;
};

enum narrowing_change {
	NARROWING_ERROR = -1,
	NARROWING_SAME,
	NARROWING_NARROWER,
	NARROWING_WIDER, /* events may have been left out since the last update, and be needed */
	NARROWING_NEW_RULES, /* the same, and @recorded has changed */
};

/* Borrows @recorder and @expression. */
bool narrowing_open(struct narrowing *narrowing, int recorder, const struct expression *expression,
		    struct error *error);
void narrowing_close(struct narrowing *narrowing);

/* Tell it of one in every NARROWING_SAMPLE events that are read. */
#define NARROWING_SAMPLE 61
void narrowing_sample(struct narrowing *narrowing, const struct event_type *type);

/* Brings @wanted up to date with the samples, and with the recorder's rules and definitions. */
enum narrowing_change narrowing_update(struct narrowing *narrowing, struct error *error);

#endif
