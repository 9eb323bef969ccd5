/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Pairs events as spans: NAME_begin with NAME_end, by their span_id or else in the same thread,
 * and whatever --span names. An end closes the latest beginning that fits it.
 */
#ifndef LTT_PAIRING_H
#define LTT_PAIRING_H

#include "event/span.h"

struct pairing;

/*
 * Gets each span once, when it is no longer open. span_get() keeps it. Of two that begin at the
 * same time the outer comes first, as viewers nest those in the order in which they come.
 */
typedef void span_handler(struct span *span, void *context);

/* Returns the ledger of the thread whose event is being paired, or NULL. */
typedef struct ledger *ledger_finder(void *context);

/**
 * struct pairing_observer - hears of spans at the very events that begin and close them
 * @began: gets the span that the new one lies directly inside, as pairing_around() has it
 * @closed: comes before the handler. @end is NULL unless the span has finished. @namesake is the
 *	span of the same name that it lay inside, or NULL.
 * @stray: gets an end that has found no beginning, and has been counted in @kind
 * @context: for those, any of which may be NULL
 * @counts_recursion: the observer calls span_count_recursion(), and the pairing does not
 */
struct pairing_observer {
	void (*began)(struct span *span, struct span *around, void *context);
	void (*closed)(struct span *span, const struct event *end, struct span *namesake,
		       void *context);
	void (*stray)(struct span_kind *kind, const struct event *end, void *context);
	void *context;
	bool counts_recursion;
};

enum pairing_effect {
	PAIRING_BEGAN = 1, /* as a NAME_begin; pairing_newest() is the span */
	PAIRING_ENDED = 2, /* as a NAME_end */
	PAIRING_BY_RULE = 4, /* it began or ended a span of a --span */
};

/* What a user should hear of, once the trace has ended. */
struct pairing_troubles {
	uint64_t num_given_up; /* too many were open at once */
	bool lacks_threads;
	bool lacks_times;
};

struct pairing *pairing_new(struct registry *registry);
/* One with the rules of @model. */
struct pairing *pairing_new_like(const struct pairing *model, struct registry *registry);
/* The spans' kinds go with it. */
void pairing_free(struct pairing *pairing);

/* Takes "BEGIN,END" or "BEGIN,END,FIELD", before the first event. False if @text is neither. */
bool pairing_add_rule(struct pairing *pairing, const char *text);

/* Gives each span an account. This too comes before the first event. */
void pairing_keep_accounts(struct pairing *pairing, ledger_finder *find, void *context);

/* So do these. There is one handler and one observer at most. */
void pairing_keep_contexts(struct pairing *pairing);
void pairing_set_handler(struct pairing *pairing, span_handler *handler, void *context);
void pairing_observe(struct pairing *pairing, struct pairing_observer observer);

/* Events before @time may have been overwritten, so pairs from then raise no doubt. */
void pairing_doubt_from(struct pairing *pairing, int64_t time);

/* Returns what @event did, as bits of enum pairing_effect. */
unsigned int pairing_take_event(struct pairing *pairing, const struct event *event);
void pairing_take_loss(struct pairing *pairing, const struct loss *loss);
/* Stands for an event at @time that is in no span. */
void pairing_pass_time(struct pairing *pairing, int64_t time);

/* The span that the last event began, if that had PAIRING_BEGAN. */
struct span *pairing_newest(struct pairing *pairing);
/* Of the open spans that nest in @thread. NULL if there is none. */
struct span *pairing_innermost(struct pairing *pairing, const struct thread *thread);

/*
 * The open span that an event which begins none lies directly inside, or NULL: the innermost in its
 * thread, or else the one that its parent_span_id or span_id names.
 */
struct span *pairing_around(struct pairing *pairing, const struct event *event);

/* Hands over the unfinished spans, oldest first. */
struct pairing_troubles pairing_finish(struct pairing *pairing);

/* The kinds of span so far, by their index, with those of the rules first. NULL after the last. */
const struct span_kind *pairing_kind(const struct pairing *pairing, size_t index);
size_t pairing_count_kinds(const struct pairing *pairing);

#endif
