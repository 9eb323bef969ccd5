/* SPDX-License-Identifier: GPL-2.0 */
/* The kernel's small macros, under the kernel's names. */
#ifndef LTT_COMPILER_H
#define LTT_COMPILER_H

#include <stddef.h>

#define ARRAY_SIZE(array) (sizeof(array) / sizeof((array)[0]))
#define container_of(pointer, type, member) ((type *)((char *)(pointer)-offsetof(type, member)))

#define likely(condition) __builtin_expect(!!(condition), 1)
#define unlikely(condition) __builtin_expect(!!(condition), 0)
#define noinline __attribute__((__noinline__))
#define always_inline __attribute__((__always_inline__))

#define PRINTF_LIKE(index) __attribute__((__format__(__printf__, index, (index) + 1)))

/* Gives -1, 0 or 1, as qsort() wants. */
#define ORDER(a, b) (((a) > (b)) - ((a) < (b)))

#endif
