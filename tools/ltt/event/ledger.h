/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Books a thread's time to its open spans, with the same work however many those are.
 *
 * Time is booked only to the span that began last. When a span closes, the one that began
 * before it takes over what it had. So a span's time is its own and that of the open spans
 * after it, of which there are none if spans nest.
 */
#ifndef LTT_LEDGER_H
#define LTT_LEDGER_H

#include "event/split.h"

/* One for each thread. Zeroed, it is empty. */
struct ledger {
	uint64_t ns[NUM_STATES]; /* all that has been booked */
	struct account *last;
};

/**
 * struct account - a span's share of its thread's time
 * @split: whole once the span is closed
 * @is_inner: the span finished inside another of its kind, which has its time too
 * @disowned: those in @inner turned out not to be inside it, and so count on their own
 * @inner: the time of such spans inside this one; NULL if there were none
 * @ledger: NULL if the thread is not known, or once the span is closed
 * @opening: the ledger's times when the span began
 * @earlier: among the ledger's open spans
 * @later: likewise
 */
struct account {
	struct split split;
	bool is_inner, disowned;
	struct split *inner;

	struct ledger *ledger;
	uint64_t opening[NUM_STATES];
	struct account *earlier, *later;
};

void ledger_book(struct ledger *ledger, enum thread_state state, const struct cause *cause,
		 uint64_t ns);

/* @ledger may be NULL. */
struct account *account_open(struct ledger *ledger);
/* Leaves in the account's split all that was booked since it was opened. */
void account_close(struct account *account);
/* Replaces a closed account's split with @ns of which nothing is known. */
void account_void(struct account *account, uint64_t ns);
void account_add_inner(struct account *account, struct account *inner);
void account_free(struct account *account);

#endif
