/* SPDX-License-Identifier: GPL-2.0 */
/* A reader of the buffer format, which insists on all that <linux/ltt_format.h> promises. */
#ifndef ABI_DECODE_H
#define ABI_DECODE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#include <linux/ltt_format.h>

#define LOG_CPUS_MAX 1024

struct event {
	uint64_t time;
	size_t index; /* in order of decoding */
	uint32_t cpu, fac_id, id, size;
	struct ltt_thread thread;
	struct ltt_process_name process; /* empty if no record gave it */
	const uint8_t *data;
};

/* Zero it to begin. */
struct log {
	struct event *events;
	size_t count, capacity;
	uint64_t discarded; /* as the packets tell */
	uint64_t skipped; /* stored, but not in these packets */
	struct chunk *chunks;
	struct stream {
		uint64_t next_sequence, next_event, discarded, time;
	} streams[LOG_CPUS_MAX];
};

void log_decode(struct log *log, const uint8_t *bytes, size_t size);
void log_read(struct log *log, int fd);
void log_collect(struct log *log, int trace, enum ltt_read_mode mode);
void log_free(struct log *log);
struct log *drain(int trace);

/* The payload's 32-bit word at @index. */
uint32_t event_word(const struct event *event, unsigned int index);

uint8_t *read_all(int fd, size_t *size);
bool catalog_has(int fd, uint32_t fac_id);
bool trace_describes(int trace, uint32_t fac_id);

#endif
