// SPDX-License-Identifier: GPL-2.0
#include "event/ledger.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

/*
 * A span that closes before later ones gets the causes of its waits from so many of those.
 * The waits that the others hold still count, but with no cause.
 */
#define LATER_SPANS_MAX 32

void ledger_book(struct ledger *ledger, enum thread_state state, const struct cause *cause,
		 uint64_t ns)
{
	ledger->ns[state] += ns;
	if (ledger->last)
		split_add(&ledger->last->split, state, cause, ns);
}

struct account *account_open(struct ledger *ledger)
{
	struct account *account = xmalloc(sizeof(*account));

	*account = (struct account){ .ledger = ledger };
	if (!ledger)
		return account;
	memcpy(account->opening, ledger->ns, sizeof(account->opening));
	account->earlier = ledger->last;
	if (ledger->last)
		ledger->last->later = account;
	ledger->last = account;
	return account;
}

void account_close(struct account *account)
{
	const struct account *later = account->later;
	struct ledger *ledger = account->ledger;

	if (!ledger)
		return;
	if (account->earlier) {
		split_merge(&account->earlier->split, &account->split);
		account->earlier->later = account->later;
	}
	if (account->later)
		account->later->earlier = account->earlier;
	else
		ledger->last = account->earlier;

	for (size_t i = 0; later && i < LATER_SPANS_MAX; i++, later = later->later)
		split_merge(&account->split, &later->split);
	for (enum thread_state state = 0; state < NUM_STATES; state++)
		account->split.ns[state] = ledger->ns[state] - account->opening[state];
	account->ledger = NULL;
}

void account_void(struct account *account, uint64_t ns)
{
	split_free(&account->split);
	account->split = (struct split){ .ns[STATE_UNKNOWN] = ns };
}

void account_add_inner(struct account *account, struct account *inner)
{
	if (!account->inner)
		account->inner = split_new_by_kind();
	split_merge(account->inner, &inner->split);
	inner->is_inner = true;
}

void account_free(struct account *account)
{
	split_delete(account->inner);
	split_free(&account->split);
	free(account);
}
