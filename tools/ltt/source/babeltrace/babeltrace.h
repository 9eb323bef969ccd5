/* SPDX-License-Identifier: GPL-2.0 */
/* libbabeltrace2's graph: the messages of several CTF traces, merged by time. */
#ifndef LTT_GRAPH_H
#define LTT_GRAPH_H

#include <babeltrace2/babeltrace.h>

#include "source/folders.h"

struct graph;

/* Dies, with libbabeltrace2's reason, if a trace cannot be opened. */
struct graph *graph_open(const struct folders *folders);
/* Returns false if damage, which has been named on stderr, ended the messages early. */
bool graph_close(struct graph *graph);

/* The message lasts until the next call. Returns NULL at the end. */
const bt_message *graph_next(struct graph *graph);

/* When the last packet ends. This reads every packet's header. */
int64_t graph_end_time(const struct graph *graph);

#endif
