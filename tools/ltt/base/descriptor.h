/* SPDX-License-Identifier: GPL-2.0 */
/* What the commands ask of their own file descriptors. */
#ifndef LTT_DESCRIPTOR_H
#define LTT_DESCRIPTOR_H

#include <stdbool.h>

/* A trace takes one or two for each CPU, which may be more than the soft limit allows. */
void descriptor_raise_limit(void);
/* For a child, which should get what we were given. */
void descriptor_restore_limit(void);

/* Whether the pipe, socket or terminal behind @fd has been closed at its other end. */
bool descriptor_has_lost_reader(int fd);

#endif
