/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LTT_ENTRY_H
#define LTT_ENTRY_H

#include "event/event.h"

/* Tells threads apart where their ids alone do not. It has no padding, so it can be a key. */
struct writer {
	uint64_t host; /* the same number for the same host name */
	uint64_t pid_ns; /* 0 if the ids are the recorder's, or the trace does not say */
	int64_t pid, tid;
};

/* What reading a trace yields: an event, or a loss. */
struct entry {
	bool is_loss;
	struct loss loss;

	/* Equal names are one pointer, which lasts until the input is closed. */
	struct event event;
	struct writer writer;
	const char *hostname; /* empty if unknown; it lasts as the names do */
	bool beside_recorder; /* its context says that the writer was in no container */
	uint64_t size; /* of the event's fields */
};

struct tally {
	uint64_t count, bytes;
};

static inline void tally_add(struct tally *tally, const struct entry *entry)
{
	tally->count++;
	tally->bytes += entry->size;
}

#endif
