// SPDX-License-Identifier: GPL-2.0
#include "base/limits.h"

#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <unistd.h>

/* More than libbabeltrace2 asks for at once, be it for its plugins or for a stream. */
#define MARGIN (16 << 20)

static rlim_t limit_of(int resource)
{
	struct rlimit limit;

	return getrlimit(resource, &limit) ? RLIM_INFINITY : limit.rlim_cur;
}

bool limits_memory_is_limited(void)
{
	return limit_of(RLIMIT_AS) != RLIM_INFINITY || limit_of(RLIMIT_DATA) != RLIM_INFINITY;
}

/* The most address space that we have had, in bytes, or 0. It allocates nothing. */
static uint64_t peak_size(void)
{
	int fd = open("/proc/self/status", O_RDONLY | O_CLOEXEC);
	const char *line = NULL;
	char text[4096] = "";

	if (fd < 0)
		return 0;
	if (read(fd, text, sizeof(text) - 1) > 0)
		line = strstr(text, "VmPeak:");
	close(fd);
	return line ? strtoull(line + strlen("VmPeak:"), NULL, 10) << 10 : 0;
}

/* What failed may have freed its memory since, so the peak counts too. */
bool limits_memory_is_short(void)
{
	void *room;

	if (!limits_memory_is_limited())
		return false;
	if (peak_size() + MARGIN > limit_of(RLIMIT_AS))
		return true;
	room = mmap(NULL, MARGIN, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	return room == MAP_FAILED || munmap(room, MARGIN);
}

int limits_nearly_reached(void)
{
	int ends[2];

	if (limits_memory_is_short())
		return ENOMEM;
	/* To open a file in a folder that is being listed takes two. */
	if (pipe(ends))
		return errno;
	close(ends[0]);
	close(ends[1]);
	return 0;
}
