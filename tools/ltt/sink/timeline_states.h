/* SPDX-License-Identifier: GPL-2.0 */
/*
 * A track of states for each thread of a timeline. They cannot lie in the thread's own track:
 * a viewer wants a slice before those inside it, and a span is written only when it has ended.
 */
#ifndef LTT_TIMELINE_STATES_H
#define LTT_TIMELINE_STATES_H

#include "sink/timeline.h"

void timeline_states_add(struct sink *sink, const struct stretch *stretch);
/* Comes before timeline_finish(). */
void timeline_states_finish(struct sink *sink);

#endif
