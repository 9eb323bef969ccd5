/* SPDX-License-Identifier: GPL-2.0 */
/* The numbered folders that one recorder writes: those of a rotation, or its snapshots. */
#ifndef LTT_NUMBERED_H
#define LTT_NUMBERED_H

#include <stdbool.h>
#include <stdint.h>

#include "base/text.h"

/* Which of those a trace is. Both are 0 for any other trace, and one always is. */
struct numbering {
	uint64_t rotation, snapshot;
};

/* "000001", so that a shell lists them in order. */
struct short_text numbered_name(uint64_t number);
bool numbered_is_name(const char *name);

/* What the trace in the folder @path, which is relative to @parent, says of itself. */
struct numbering numbered_read(int parent, const char *path);

#endif
