/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Numbered traces in one folder, of which only the latest may be kept.
 *
 * A trace is made and removed under a hidden name, so each that has a number opens, whenever
 * we are killed.
 */
#ifndef LTT_SHELF_H
#define LTT_SHELF_H

#include <pthread.h>
#include <sys/queue.h>

#include "sink/ctf/ctf.h"
#include "sink/ctf/trace_dir.h"

struct shelf_member;

struct shelf {
	uint64_t count; /* of all that were added */
	uint64_t last; /* the number of the latest */
	uint64_t num_removed, events_removed, bytes_removed;

	/* private: */
	struct trace_dir *dir;
	uint64_t keep;
	enum ctf_layout layout;
	bool dropped_old_trace;

	TAILQ_HEAD(shelf_members, shelf_member)
	closed; /* the oldest first; empty if all are kept */

	/* While @sweeping, the rest belongs to @sweeper. */
	bool sweeping;
	pthread_t sweeper;
	struct shelf_member *doomed;
	bool drops_old_trace;
	int removal_error;
};

/* With 0 for @keep, all are kept. */
void shelf_init(struct shelf *shelf, struct trace_dir *dir, uint64_t keep, enum ctf_layout layout);
void shelf_free(struct shelf *shelf, struct error *error);

/*
 * Begins the next trace, which is a snapshot or else a part of a rotation. Returns NULL,
 * with errno, if it cannot. Troubles with older traces go to error_note().
 */
struct ctf *shelf_add(struct shelf *shelf, struct definitions *definitions, int64_t clock_offset,
		      bool is_snapshot, struct error *error);
/* ctf_close(), for the traces of shelf_add() in their order. */
struct ctf_totals shelf_close(struct shelf *shelf, struct ctf *ctf);
/* Removes the latest trace, which has been closed, as if it had never been added. */
void shelf_withdraw(struct shelf *shelf);

/*
 * Begins to remove the oldest trace if there is one too many, and with @old_trace also what
 * --force set aside. A thread does that, since it takes long enough for buffers to fill.
 */
void shelf_sweep(struct shelf *shelf, bool old_trace, struct error *error);

#endif
