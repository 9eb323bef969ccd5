/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The module's collecting loop, for user space, with what it needs of the kernel's headers.
 * The fuzzer and the benchmark's model use it. Compile with -fno-strict-aliasing.
 */
/* checkpatch-ignore: NEW_TYPEDEFS,VOLATILE,PREFER_KERNEL_TYPES (these are the kernel's) */
#ifndef LANES_COLLECT_H
#define LANES_COLLECT_H

#include <limits.h>
#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>
#include <string.h>
#include <sys/param.h>

typedef uint8_t u8;
typedef uint32_t u32;
typedef uint64_t u64;

#define ALIGN(x, a) (((x) + (a)-1) & ~((size_t)(a)-1))
#define READ_ONCE(x) (*(const volatile __typeof__(x) *)&(x))
#define unlikely(x) __builtin_expect(!!(x), 0)
#define OPTIMIZER_HIDE_VAR(x) __asm__("" : "+r"(x))
#define U32_MAX UINT32_MAX
#define min MIN
#define max MAX

#define get_unaligned(from)                                      \
	({                                                       \
		u64 word;                                        \
		memcpy(&word, (const u8 *)(from), sizeof(word)); \
		word;                                            \
	})
#define put_unaligned(value, to) memcpy((u8 *)(to), &(__typeof__(*(to))){ value }, sizeof(*(to)))

static inline bool test_bit(size_t bit, const unsigned long *bits)
{
	return bits[bit / LONG_BIT] >> bit % LONG_BIT & 1;
}

/* The empty assembly keeps the compiler from dropping the mask, and so its cost. */
static inline size_t array_index_nospec(size_t index, size_t size)
{
	OPTIMIZER_HIDE_VAR(index);
	return index & -(size_t)(index < size);
}

#include "../../kernel/collect.h"

#endif
