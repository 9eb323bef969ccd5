// SPDX-License-Identifier: GPL-2.0
#include "raw/trigger_file.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/descriptor.h"
#include "base/outbuf.h"

/* A folder from elsewhere may have a FIFO or a link by this name. */
static int open_in(const char *folder, int flags)
{
	char *path = xasprintf("%s/" TRIGGER_FILE, folder);
	int fd = open(path, flags | O_CLOEXEC | O_NOFOLLOW | O_NONBLOCK, 0666);

	free(path);
	return fd;
}

bool trigger_file_write(const char *folder, int64_t time, const char *text, struct error *error)
{
	struct outbuf out = { .fd = open_in(folder, O_WRONLY | O_CREAT | O_TRUNC) };
	int err = errno;

	if (out.fd >= 0) {
		put_signed(&out, time);
		put_format(&out, " %s\n", text);
		outbuf_flush(&out);
		err = close(out.fd) ? errno : out.error;
		outbuf_free(&out);
	}
	return !err || error_set(error, "cannot write to %s/" TRIGGER_FILE ": %s", folder,
				 error_cause(err));
}

char *trigger_file_read(const char *folder)
{
	const int fd = open_in(folder, O_RDONLY);
	char line[ERROR_MAX] = "", *text;
	struct outbuf out = {};
	int64_t time;

	if (fd < 0)
		return NULL;
	descriptor_read(fd, line, sizeof(line) - 1);
	close(fd);
	time = strtoll(line, &text, 10);
	if (text == line || *text != ' ')
		return NULL;
	put_wall_time(&out, time, true);
	put_bytes(&out, text, strcspn(text, "\n"));
	return outbuf_take(&out);
}
