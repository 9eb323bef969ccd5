/* SPDX-License-Identifier: MIT */
#ifndef FILE_H
#define FILE_H

#include <stdint.h>

struct file {
	char *path;
	uint64_t bytes;
	uint32_t crc;
	int error; /* an errno, or 0 */
};

/* Call this once, before file_sum(). */
void file_init(void);

/* Reads @file->path, and fills in the rest. */
void file_sum(struct file *file);

#endif
