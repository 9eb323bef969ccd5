/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Traces that hold some of the same events, as snapshots of one flight recorder do.
 *
 * An event is a repeat if another trace has one with the same host, CPU, nanosecond,
 * thread, name and fields. That needs no help from the traces, so it also works for
 * old ones and for LTTng's. Equal events within one trace are all kept.
 */
#ifndef LTT_OVERLAP_H
#define LTT_OVERLAP_H

#include "base/map.h"
#include "source/merge.h"

/* Zeroed, it is ready. */
struct overlap {
	int64_t time; /* of the entries in @entries */
	struct map entries, losses;
	struct outbuf key;
};

void overlap_free(struct overlap *overlap);

/*
 * If the wall clock was stepped between two snapshots, they give one event two times.
 * This moves the later snapshot to the clock of the earlier one, if the two overlap.
 * It comes after the first merge_refill().
 */
void overlap_align(struct merge *merge);

/*
 * Whether the entry that @merge just gave has come from another trace already. A loss
 * that has come only in part is reduced to the rest.
 */
bool overlap_is_repeat(struct overlap *overlap, const struct merge *merge, struct stream *stream);

#endif
