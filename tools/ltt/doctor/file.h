/* SPDX-License-Identifier: GPL-2.0 */
/* Small files, such as those in /proc, by a path that is put together as printf() does. */
#ifndef LTT_DOCTOR_FILE_H
#define LTT_DOCTOR_FILE_H

#include <stdbool.h>
#include <sys/stat.h>

#include "base/compiler.h"

/* Its bytes and a NUL, for the caller to free, or NULL with errno. @size may be NULL. */
PRINTF_LIKE(2) char *file_read(size_t *size, const char *format, ...);
/* Fails with errno. */
PRINTF_LIKE(2) bool file_stat(struct stat *status, const char *format, ...);

static inline bool file_is_same(const struct stat *a, const struct stat *b)
{
	return a->st_dev == b->st_dev && a->st_ino == b->st_ino;
}

#endif
