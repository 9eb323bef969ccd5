/* SPDX-License-Identifier: GPL-2.0 */
/* Allocations that end the process when memory runs out. No other failure does that. */
#ifndef LTT_ALLOC_H
#define LTT_ALLOC_H

#include <stddef.h>
#include <stdio.h>
#include <stdnoreturn.h>

#include "base/compiler.h"

noreturn void die_out_of_memory(void);

void *xmalloc(size_t size);
void *xcalloc(size_t count, size_t size);
void *xreallocarray(void *old, size_t count, size_t size);
void *xmemdup(const void *data, size_t size);
char *xstrdup(const char *text);
PRINTF_LIKE(1) char *xasprintf(const char *format, ...);
/* A string of what text_escape_terminal() makes of @text. */
char *xescape(const char *text, size_t size);

/*
 * Returns @array with room for one more than the @count items that it has. The
 * array must have grown only in this way, since its capacity follows from @count.
 */
void *xgrow(void *array, size_t count, size_t size);

/* Adds @item to an array that xgrow() keeps. */
#define APPEND(array, count, item)                               \
	do {                                                     \
		(array) = xgrow(array, count, sizeof(*(array))); \
		(array)[(count)++] = (item);                     \
	} while (0)

#endif
