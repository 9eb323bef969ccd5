// SPDX-License-Identifier: GPL-2.0
#include "base/descriptor.h"

#include <errno.h>
#include <fcntl.h>
#include <poll.h>
#include <sys/resource.h>
#include <unistd.h>

static struct rlimit given;
static bool raised;

void descriptor_reserve_standard(void)
{
	for (int fd = STDIN_FILENO; fd <= STDERR_FILENO; fd++) {
		/* cppcheck-suppress leakReturnValNotUsed */
		if (fcntl(fd, F_GETFD) < 0 && open("/", O_RDONLY | O_CLOEXEC) < 0)
			return;
	}
}

void descriptor_raise_limit(void)
{
	if (!getrlimit(RLIMIT_NOFILE, &given))
		raised = !setrlimit(RLIMIT_NOFILE,
				    &(struct rlimit){ given.rlim_max, given.rlim_max });
}

void descriptor_restore_limit(void)
{
	if (raised)
		setrlimit(RLIMIT_NOFILE, &given);
}

ssize_t descriptor_read(int fd, void *data, size_t size)
{
	size_t done = 0;

	while (done < size) {
		ssize_t got = read(fd, (char *)data + done, size - done);

		if (!got)
			break;
		if (got > 0)
			done += got;
		else if (errno != EINTR)
			return -1;
	}
	return done;
}

bool descriptor_has_lost_reader(int fd)
{
	struct pollfd watch = { .fd = fd };

	return poll(&watch, 1, 0) > 0 && watch.revents & (POLLERR | POLLHUP);
}
