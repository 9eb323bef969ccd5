/* SPDX-License-Identifier: GPL-2.0 */
/* Allocations that die when memory runs out. */
#ifndef LTT_ALLOC_H
#define LTT_ALLOC_H

#include <stddef.h>
#include <stdio.h>

#include "base/message.h"

noreturn void die_out_of_memory(void);

void *xcalloc(size_t count, size_t size);
void *xreallocarray(void *old, size_t count, size_t size);
char *xstrdup(const char *text);
PRINTF_LIKE(1) char *xasprintf(const char *format, ...);
/* A string of what text_escape_terminal() makes of @text. */
char *xescape(const char *text, size_t size);
FILE *xopen_memstream(char **text, size_t *size);
/* Returns the item in @tree that equals @item, which is added if there is none. */
void *xtsearch(const void *item, void **tree, int (*compare)(const void *, const void *));

#endif
