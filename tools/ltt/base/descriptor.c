// SPDX-License-Identifier: GPL-2.0
#include "base/descriptor.h"

#include <poll.h>
#include <sys/resource.h>

static struct rlimit given;
static bool raised;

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

bool descriptor_has_lost_reader(int fd)
{
	struct pollfd watch = { .fd = fd };

	return poll(&watch, 1, 0) > 0 && watch.revents & (POLLERR | POLLHUP);
}
