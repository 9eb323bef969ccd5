/* SPDX-License-Identifier: GPL-2.0 */
/* What the commands ask of their own file descriptors. */
#ifndef LTT_DESCRIPTOR_H
#define LTT_DESCRIPTOR_H

#include <stdbool.h>
#include <sys/types.h>

/*
 * Keeps a closed standard descriptor from being given to a file that we open. To
 * use it still fails, and a program that we run finds it closed.
 */
void descriptor_reserve_standard(void);

/* A trace takes one or two for each CPU, which may be more than the soft limit allows. */
void descriptor_raise_limit(void);
/* For a child, which should get what we were given. */
void descriptor_restore_limit(void);

/* Reads less than @size only at the file's end. Returns -1, with errno, on an error. */
ssize_t descriptor_read(int fd, void *data, size_t size);

/* Whether the pipe, socket or terminal behind @fd has been closed at its other end. */
bool descriptor_has_lost_reader(int fd);

#endif
