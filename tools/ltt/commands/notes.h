/* SPDX-License-Identifier: GPL-2.0 */
/* What a reader is told once a trace has ended: limits that were passed, and doubtful results. */
#ifndef LTT_NOTES_H
#define LTT_NOTES_H

#include "event/expression.h"
#include "event/flows.h"
#include "event/pairing.h"
#include "event/summary.h"

void notes_on_spans(const struct pairing *pairing, const struct pairing_troubles *troubles);
/* Names the fields that no event has had. Returns whether there was one. */
bool notes_on_operands(const char *option, const struct expression *expression);
void notes_on_where(const struct expression *where, uint64_t num_kept);
void notes_on_groups(const struct groups *groups);
/* For a format that does not show losses. @trace says whose they are. */
void notes_on_losses(const struct summary *summary, const char *trace);
void notes_on_flows(const struct flows *flows, const struct ways *ways);
/* Says each line of a sink's @notes, and frees them. */
void notes_of_format(struct outbuf *notes);

#endif
