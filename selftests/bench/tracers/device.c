// SPDX-License-Identifier: GPL-2.0
/* An untyped event through the device, also where the library would use the system call. */
#include <fcntl.h>
#include <sys/ioctl.h>

#include "facility.h"
#include "tracer.h"

static uint32_t fac_id;
static int fd;

void tracer_open(size_t size)
{
	fac_id = facility_register("bench", 0);
	fd = open(LTT_DEVICE_PATH, O_RDWR);
	if (fd < 0)
		err(1, LTT_DEVICE_PATH);
}

void tracer_write(const uint8_t *payload, size_t size, uint64_t count)
{
	struct ltt_trace_args args = { fac_id, 0, (uintptr_t)payload, size };

	REPEAT(count, ioctl(fd, LTT_IOC_TRACE, &args));
}
