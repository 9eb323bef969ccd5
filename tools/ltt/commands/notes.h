/* SPDX-License-Identifier: GPL-2.0 */
/* What a reader is told once a trace has ended: limits that were passed, and doubtful results. */
#ifndef LTT_NOTES_H
#define LTT_NOTES_H

#include "event/flows.h"
#include "event/pairing.h"
#include "event/ways.h"

void notes_on_spans(const struct pairing *pairing, const struct pairing_troubles *troubles);
void notes_on_flows(const struct flows *flows, const struct ways *ways);

#endif
