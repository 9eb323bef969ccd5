// SPDX-License-Identifier: GPL-2.0
/* The floor for a device: an ioctl that reaches a driver, which does not know it. */
#include <err.h>
#include <fcntl.h>
#include <sys/ioctl.h>

#include <linux/ltt.h>

#include "tracer.h"

static int fd;

/* Not ltt's device, so that none of ltt's own cost is in its floor. */
void tracer_open(size_t size)
{
	fd = open("/dev/urandom", O_RDONLY);
	if (fd < 0)
		err(1, "/dev/urandom");
}

void tracer_write(const uint8_t *payload, size_t size, uint64_t count)
{
	REPEAT(count, ioctl(fd, LTT_IOC_TRACE, payload));
}
