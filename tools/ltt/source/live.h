/* SPDX-License-Identifier: GPL-2.0 */
/* A trace in the kernel, as a source whose streams go on. */
#ifndef LTT_LIVE_H
#define LTT_LIVE_H

#include "control/reader.h"
#include "source/source.h"

/* Borrows @reader. */
struct source *live_open(struct reader *reader, struct error *error);

/* Gives @handler each packet, once all its events have been taken, but for live_drop()'s. */
void live_pass_on(struct source *source, packet_handler *handler, void *context);
/* For the event that has just been taken from such a source. */
void live_drop(const struct entry *entry);

#endif
