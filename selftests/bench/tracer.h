/* SPDX-License-Identifier: GPL-2.0 */
/* What each file in tracers/ provides. A program is one of those, and one way to time it. */
#ifndef BENCH_TRACER_H
#define BENCH_TRACER_H

#include <stddef.h>
#include <stdint.h>

/* Payloads have 0, 16, 81, 256 or 4096 bytes. */
#define STRING_LENGTH 64
#define STRING_PAYLOAD (16 + STRING_LENGTH + 1)
#define PAYLOAD_MAX 4096

/* Prepares for payloads of @size bytes, or exits. */
void tracer_open(size_t size);

/*
 * Writes @count events. One of 16 bytes holds two numbers, one of STRING_PAYLOAD those and
 * @payload as a string, and a larger one @payload as an array.
 */
void tracer_write(const uint8_t *payload, size_t size, uint64_t count);

/* The same loop for every tracer, so that the empty one gives its cost. */
#define REPEAT(count, statement)                           \
	do {                                               \
		for (; (count); (count)--) {               \
			statement;                         \
			__asm__ volatile("" ::: "memory"); \
		}                                          \
	} while (0)

#endif
