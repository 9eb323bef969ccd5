/* SPDX-License-Identifier: GPL-2.0 */
/* The buffers of a trace in the kernel, open for reading. */
#ifndef LTT_READER_H
#define LTT_READER_H

#include "raw/definitions.h"

struct reader {
	int trace;
	struct definitions *definitions;
	uint32_t num_cpus;
	int *buffers; /* -1 for an impossible CPU */
	uint32_t buffer_size;
	struct packet *packet; /* for reader_drain() */
};

/* Borrows @trace. There is nothing to close if it fails. */
bool reader_open(struct reader *reader, int trace, enum ltt_read_mode mode, struct error *error);
/* A buffer allows one snapshot at a time. This waits up to @patience nanoseconds for its turn. */
bool reader_open_snapshot(struct reader *reader, int trace, uint64_t patience, struct error *error);
void reader_close(struct reader *reader);

/* A new descriptor of the trace's "facilities", or -1. */
int reader_open_definitions(int trace, struct error *error);

/*
 * Takes @cpu's next packet, with the definitions that it uses. Returns 1, or 0 if there
 * is none for now, or -1.
 */
int reader_next(struct reader *reader, uint32_t cpu, struct packet *packet, struct error *error);
/* Forgets the facilities that are long gone, now and then. */
bool reader_tidy(struct reader *reader, struct error *error);

typedef void packet_handler(uint32_t cpu, const struct packet *packet, void *context);

/*
 * Passes packets on, but only about a buffer's worth from each CPU, so that a busy
 * one cannot starve the rest. Then it tidies. Returns 1 if more may be waiting, or
 * else 0, or -1.
 */
int reader_drain(struct reader *reader, packet_handler *handler, void *context,
		 struct error *error);

#endif
