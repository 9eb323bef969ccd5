/* SPDX-License-Identifier: GPL-2.0 */
/*
 * How one ELF file was built. It may be for any machine, and may hold any bytes. Unlike
 * source/elf.h this follows no pointers, and so can do without libelf, as a recorder must.
 */
#ifndef LTT_BINARY_H
#define LTT_BINARY_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

enum {
	/* It has tracepoints for the kernel back end, and registers them when it is loaded. */
	BUILT_SITES = 1 << 0,
	/* It holds libltt-user, with which a program can define events at any time. */
	BUILT_LIBRARY = 1 << 1,
	/* It needs LTTNG_LIBRARY, or has tracepoints that open its companion. */
	BUILT_LTTNG = 1 << 2,
	/* The same with another version of that library, which ltt cannot stand in for. */
	BUILT_OTHER_LTTNG = 1 << 3,
	/* It has tracepoints for the USDT back end. */
	BUILT_USDT = 1 << 4,
};

#define LTTNG_LIBRARY_STEM "liblttng-ust.so"
#define LTTNG_LIBRARY LTTNG_LIBRARY_STEM ".1"
#define LTTNG_COMPANION "liblttng-ust-tracepoint.so.1"

/* The strings last until it is closed. */
struct binary {
	unsigned int traits; /* BUILT_* */
	uint32_t machine; /* equal in files that can be loaded together */
	const char **needed;
	size_t num_needed;
	const char *rpath, *runpath; /* or NULL */

	/* private: */
	const uint8_t *bytes;
	size_t size;
	bool is_64, big_endian, damaged;
};

/*
 * Returns NULL, or why the file cannot be read; close it either way. BUILT_LIBRARY is looked
 * for only if @thorough, since that means reading all of the file's constants.
 */
const char *binary_open(struct binary *binary, const char *path, bool thorough);
void binary_close(struct binary *binary);

#endif
