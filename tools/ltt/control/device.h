/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LTT_COMMAND_DEVICE_H
#define LTT_COMMAND_DEVICE_H

#define MODULE_FOLDER "/sys/module/ltt"

/* A descriptor of /dev/ltt, opened at first use. Dies with the cause and the cure if it cannot. */
int device_fd(void);

#endif
