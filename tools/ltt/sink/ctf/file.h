/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Files that are valid at every moment.
 *
 * CTF readers refuse a whole trace over half a packet or half a declaration.
 * SIGKILL can end a write() between any two pages, but not inside one. So what
 * we append is either valid up to each page boundary, or hidden until complete.
 */
#ifndef LTT_FILE_H
#define LTT_FILE_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

/* Every architecture's page is a multiple of this. */
#define FILE_PAGE 4096

struct file {
	int fd;
	uint64_t size;
	bool has_link; /* it had when it was made; some file systems count none */
	bool torn; /* a write failed, and its first part could not be removed */
};

/* These return 0 or an errno value, and leave the file as it was if they fail. */

int file_create(struct file *file, int folder, const char *name);
/* @data must be valid if it ends at any page boundary of the file. */
int file_append(struct file *file, const void *data, size_t size);

/* Replaces bytes that lie within one page. */
int file_patch(const struct file *file, uint64_t offset, const void *data, size_t size);
/* Waits for what an earlier call sent to the disk, and sends what has been written since. */
int file_write_back(const struct file *file);
/* Whether somebody has removed the file, or cut it short. */
bool file_is_gone(const struct file *file);
/* Network file systems report a full disk only here. It takes a file that failed to open. */
int file_close(const struct file *file);

/**
 * struct file_cover - stands in for data while that is being written
 * @filler: as long as the data; means nothing, and is valid up to any page boundary
 * @head: put at the filler's start, it makes readers skip all that follows
 * @head_size: must not reach across a page boundary
 */
struct file_cover {
	const void *filler;
	const void *head;
	size_t head_size;
};

int file_append_covered(struct file *file, const void *data, size_t size,
			const struct file_cover *cover);

#endif
