// SPDX-License-Identifier: GPL-2.0
/* trace_marker_raw, whose data begins with an id. */
#include <err.h>
#include <fcntl.h>
#include <unistd.h>

#include "tracer.h"

#define PATH "/sys/kernel/tracing/trace_marker_raw"

static int fd;

void tracer_open(size_t size)
{
	fd = open(PATH, O_WRONLY);
	if (fd < 0)
		err(1, PATH);
}

static void send_event(const uint8_t *payload, size_t size)
{
	if (write(fd, payload, sizeof(uint32_t) + size) < 0)
		err(1, PATH);
}

void tracer_write(const uint8_t *payload, size_t size, uint64_t count)
{
	REPEAT(count, send_event(payload, size));
}
