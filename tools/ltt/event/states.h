/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Follows each thread's state through the scheduler's events. A thread's life is cut into
 * stretches at each of its events, and a stretch is judged when it is over, by what ended it.
 */
#ifndef LTT_STATES_H
#define LTT_STATES_H

#include "event/coverage.h"
#include "event/filter.h"
#include "event/pairing.h"

/**
 * struct life - one thread, from its first event to its last. Its tid may be another's later.
 * @thread: who it was at its last event; NULL if only its parent's fork has told of it
 * @comm: its name then
 * @index: from 0, in the order in which they were met
 * @chosen: the filter takes its thread, and it lived within the filter's times
 * @split: of its time within those
 * @exited: within those too
 * @exit: how, if so
 * @exit_time: and when
 */
struct life {
	const struct thread *thread;
	struct comm comm;
	size_t index;
	bool chosen;
	struct split split;
	bool exited;
	struct ltt_sched_exit exit;
	int64_t exit_time;
};

/**
 * struct stretch - some time that a chosen thread spent in one state
 * @life: whose
 * @begin: within the filter's times
 * @end: likewise, and later than @begin
 * @state: which
 * @cause: of a wait
 * @cpu: on which it ran
 * @waker: the chosen thread that ended a blocked stretch at @end; else NULL
 */
struct stretch {
	const struct life *life;
	int64_t begin, end;
	enum thread_state state;
	const struct cause *cause;
	int64_t cpu;
	const struct life *waker;
};

typedef void stretch_handler(const struct stretch *stretch, void *context);

/**
 * struct states - Set the members before @lives, and zero the rest.
 * @registry: of the threads
 * @filter: chooses threads. Its patterns and its level make no difference here.
 * @since: the filter's times, once they are known
 * @until: likewise
 * @pairing: has all the spans that are open, chosen or not
 * @handler: gets each thread's stretches in order; may be NULL
 * @context: for that
 * @lives: all that have been met
 * @num_lives: how many
 * @took_switch: the last event was a switch or a wake-up, of which the stretches tell
 */
struct states {
	struct registry *registry;
	const struct filter *filter;
	int64_t since, until;
	struct pairing *pairing;
	stretch_handler *handler;
	void *context;

	struct life **lives;
	size_t num_lives;
	bool took_switch;

	/* private: */
	struct map living; /* by recording and tid */
	struct map turns; /* by recording and CPU */
	struct follower *current; /* of the last event */
};

/*
 * Takes every event, chosen or not, before it is paired. @coverage is that of its recording,
 * or NULL if the event is to tell nothing.
 */
void states_take_event(struct states *states, struct coverage *coverage, const struct event *event);
/* Ends the last stretches, before the unfinished spans are closed. */
void states_finish(struct states *states);
void states_free(struct states *states);

/* The ledger of the last event's thread, or NULL if that is not being followed. */
struct ledger *states_ledger(const struct states *states);

#endif
