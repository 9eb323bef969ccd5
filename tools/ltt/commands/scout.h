/* SPDX-License-Identifier: GPL-2.0 */
/* A second reading of the traces, ahead of the first, to learn which long spans match --where. */
#ifndef LTT_SCOUT_H
#define LTT_SCOUT_H

#include "commands/pipeline.h"

/* Fills in what @foresight covers, or dies. */
void scout_run(const struct pipeline *pipeline, struct foresight *foresight);

#endif
