// SPDX-License-Identifier: GPL-2.0
/*
 * user_events, by writev(), as in the kernel's sample. With BENCH_WRITE it uses write(),
 * for which the payload must follow the index in memory. This enables its own event.
 */
#include <err.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/ioctl.h>
#include <sys/uio.h>
#include <unistd.h>

#include "tracer.h"

#define DATA "/sys/kernel/tracing/user_events_data"
#define ENABLE "/sys/kernel/tracing/events/user_events/enable"

/* The ABI of Linux 6.4, which is newer than the system's headers may be */
struct user_reg {
	uint32_t size;
	uint8_t enable_bit, enable_size;
	uint16_t flags;
	uint64_t enable_addr, name_args;
	uint32_t write_index;
} __attribute__((packed));

#define DIAG_IOCSREG _IOWR('*', 0, struct user_reg *)

static struct {
	uint32_t index;
	uint8_t payload[PAYLOAD_MAX];
} event;

static uint32_t enabled;
static int fd;

static void enable_events(void)
{
	int enable = open(ENABLE, O_WRONLY);

	if (enable < 0 || write(enable, "1", 1) != 1)
		err(1, ENABLE);
	close(enable);
}

void tracer_open(size_t size)
{
	char format[64];
	struct user_reg reg = {
		.size = sizeof(reg),
		.enable_size = sizeof(enabled),
		.enable_addr = (uintptr_t)&enabled,
		.name_args = (uintptr_t)format,
	};

	if (size > 16)
		snprintf(format, sizeof(format), "size%zu char[%zu] data", size, size);
	else
		strcpy(format, size ? "size16 u64 a; u64 b" : "size0");
	fd = open(DATA, O_RDWR);
	if (fd < 0 || ioctl(fd, DIAG_IOCSREG, &reg))
		err(1, DATA);
	event.index = reg.write_index;
	enable_events();
}

static ssize_t send_event(const uint8_t *payload, size_t size)
{
#ifdef BENCH_WRITE
	return write(fd, &event, sizeof(event.index) + size);
#else
	struct iovec pieces[] = { { &event.index, sizeof(event.index) },
				  { (void *)payload, size } };

	return writev(fd, pieces, 2);
#endif
}

static void trace_event(const uint8_t *payload, size_t size)
{
	if (enabled && send_event(payload, size) < 0)
		err(1, DATA);
}

void tracer_write(const uint8_t *payload, size_t size, uint64_t count)
{
	memcpy(event.payload, payload, size);
	REPEAT(count, trace_event(payload, size));
}
