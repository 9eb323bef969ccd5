// SPDX-License-Identifier: GPL-2.0
#include "doctor/file.h"

#include <fcntl.h>
#include <limits.h>
#include <stdarg.h>
#include <stdio.h>
#include <unistd.h>

#include "base/outbuf.h"

char *file_read(size_t *size, const char *format, ...)
{
	struct outbuf text = {};
	char path[PATH_MAX];
	va_list args;
	bool whole;
	int fd;

	va_start(args, format);
	vsnprintf(path, sizeof(path), format, args);
	va_end(args);
	fd = open(path, O_RDONLY | O_CLOEXEC);
	if (fd < 0)
		return NULL;
	whole = put_file(&text, fd);
	close(fd);
	if (!whole) {
		outbuf_free(&text);
		return NULL;
	}
	if (size)
		*size = outbuf_size(&text);
	return outbuf_take(&text);
}

bool file_stat(struct stat *status, const char *format, ...)
{
	char path[PATH_MAX];
	va_list args;

	va_start(args, format);
	vsnprintf(path, sizeof(path), format, args);
	va_end(args);
	return !stat(path, status);
}
