// SPDX-License-Identifier: MIT
/* Calling the device, through a descriptor that the program may take at any moment. */
#include <linux/ltt.h>

#include "descriptor.h"
#include "device.h"
#include "syscall.h"

/* Bounds the work if the path leads to some other device, such as /dev/null. */
#define REFUSALS_MAX 8

/* Inlined, it would add to the frame of its caller, which is on a tracepoint's deepest path. */
static __attribute__((noinline)) int call(int fd, unsigned int request, void *args)
{
	return ltt_ioctl(fd, _IOC_SIZE(request) ? request : request | ltt_descriptor_hint, args);
}

int ltt_device_ioctl(unsigned int request, void *args)
{
	int refusals = 0, last_err = 0;

	while (refusals < REFUSALS_MAX) {
		unsigned int seen = ltt_descriptor_state;
		int fd = seen & LTT_FD_MASK;
		int err = fd ? call(fd, request, args) : -EBADF;

		/* Losses come in floods, so they are not made dearer by a check. */
		if (!err || err == -ENOBUFS)
			return err;

		if (!fd || !ltt_descriptor_is_device(fd)) {
			err = ltt_descriptor_reopen(seen);
			if (err)
				return err;
		}
		if (ltt_descriptor_state != seen) {
			refusals = last_err = 0;
			continue;
		}

		/*
		 * A file of the program's may have answered, and another thread have got the
		 * number back since. So an error is believed only when it comes again.
		 */
		if (err == last_err && err != -EBADF && err != -ENOTTY)
			return err == -ENOKEY ? -EBADF : err;
		last_err = err;
		refusals++;
	}
	return -ENOSYS;
}
