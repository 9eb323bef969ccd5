/* SPDX-License-Identifier: GPL-2.0 */
/* What "record --mode overwrite" does beside the others: its snapshots, and its late writing. */
#ifndef LTT_FLIGHT_H
#define LTT_FLIGHT_H

#include "commands/rotation.h"
#include "control/session.h"
#include "event/expression.h"

/* Set the first three members, and zero the rest. */
struct flight {
	struct session *session;
	struct rotation *rotation;
	struct expression *where;

	/* private: */
	struct clock_steps steps;
};

void flight_take_step(struct flight *flight, const struct clock_step *step);
/* Saves the buffers into a numbered folder. A failure is told, and the recording goes on. */
void flight_snapshot(struct flight *flight);
/* Gets the output ready for the trace's last moments, or dies. */
void flight_land(struct flight *flight, struct definitions *definitions);

#endif
