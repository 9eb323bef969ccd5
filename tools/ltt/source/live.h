/* SPDX-License-Identifier: GPL-2.0 */
/* A trace in the kernel, as a source whose streams go on. */
#ifndef LTT_LIVE_H
#define LTT_LIVE_H

#include "control/reader.h"
#include "source/source.h"

/* Borrows @reader. */
struct source *live_open(struct reader *reader, struct error *error);

#endif
