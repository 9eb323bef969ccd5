/* SPDX-License-Identifier: GPL-2.0 */
/* Saving what a trace holds, for snapshot and watch. */
#ifndef LTT_SNAPSHOT_H
#define LTT_SNAPSHOT_H

#include "commands/output.h"

/**
 * struct snapshot - Set the first two members as needed, and zero the rest.
 * @output: where it goes
 * @cpu: the one that @kept_since is about
 * @kept_since: that CPU's events before this time had been overwritten; 0 if none had
 * @clock_offset: what the snapshot adds to the kernel's times
 * @totals: of what was written
 */
struct snapshot {
	struct output output;
	uint32_t cpu;
	uint64_t kept_since;
	int64_t clock_offset;
	struct ctf_totals totals;

	/* private: */
	struct ltt_status_ext status;
	bool met_cpu;
};

/* Waits up to @patience for another snapshot to end. Dies, unless only the writing fails. */
void snapshot_write(struct snapshot *snapshot, int trace, uint64_t patience);
/* Prints the totals, and returns whether everything was written. */
bool snapshot_close(struct snapshot *snapshot);

#endif
