/* SPDX-License-Identifier: GPL-2.0 */
/* The buffers of a trace in the kernel, open for reading. */
#ifndef LTT_READER_H
#define LTT_READER_H

#include "sink/ctf/ctf.h"

struct reader {
	int trace;
	struct facilities *facilities;
	uint32_t num_cpus;
	int *buffers; /* -1 for an impossible CPU */
	uint32_t buffer_size;
};

/* Borrows @trace. */
void reader_open(struct reader *reader, int trace, enum ltt_read_mode mode);
void reader_close(struct reader *reader);

/* Takes @cpu's next packet, with the facilities that it uses. False if there is none for now. */
bool reader_next(struct reader *reader, uint32_t cpu, struct packet *packet);
/* Forgets the facilities that are long gone, now and then. True if event types were freed. */
bool reader_tidy(struct reader *reader);

/*
 * Copies packets, but only about a buffer's worth from each CPU, so that a busy
 * one cannot starve the rest. Returns whether more may be waiting.
 */
bool reader_copy(struct reader *reader, struct ctf *ctf);

#endif
