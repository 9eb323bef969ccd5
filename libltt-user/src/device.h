/* SPDX-License-Identifier: MIT */
#ifndef LTT_DEVICE_H
#define LTT_DEVICE_H

/* These are async-signal-safe, and leave errno alone. */

/* The descriptor that was last known to be the device's, or a negative number. */
int ltt_device_fd(void);

/* Unless it is open. Returns 0 or a negative error number: -ENOSYS if there is no ltt. */
int ltt_device_open(void);

/*
 * Returns the same, with -EBADF for a facility that is not held. The device is
 * opened first if it never was, or if the program has closed it.
 */
int ltt_device_ioctl(unsigned int request, void *args);

#endif /* LTT_DEVICE_H */
