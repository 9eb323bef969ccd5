/* SPDX-License-Identifier: GPL-2.0 */
/* Traces in the kernel, by descriptor. What fails dies, and names the cause and the cure. */
#ifndef LTT_TRACE_H
#define LTT_TRACE_H

#include <stdint.h>

#include "commands/trace_options.h"

/* With no scope in @selection, it takes the widest that the user may have. */
int trace_start(struct selection *selection);
/* The user's own trace of that name, or else the visible trace with that id. */
int trace_open(const char *name);
/* The visible trace with the lowest id above @id, or -1. */
int trace_open_next(uint64_t id);

struct ltt_status trace_status(int trace);
/* Returns a time before which every event can now be read. */
uint64_t trace_flush(int trace);
void trace_stop(int trace);

int trace_open_facilities(int trace);
/* -1 if the machine can have no such CPU. */
int trace_open_buffer(int trace, uint32_t cpu, enum ltt_read_mode mode);

#endif
