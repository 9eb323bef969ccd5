// SPDX-License-Identifier: MIT
/*
 * Memory straight from the kernel. The program's allocator may be locked, or not yet ready, when
 * a library registers its events, so the linker also sends libltt-user's requests here.
 */
#include <sys/mman.h>

#include "preload.h"

struct block {
	size_t size;
	max_align_t memory[];
};

void *heap_get(size_t count, size_t size)
{
	struct block *block;

	if (__builtin_mul_overflow(count, size, &size) ||
	    __builtin_add_overflow(size, sizeof(*block), &size))
		return NULL;
	block = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
	if (block == MAP_FAILED)
		return NULL;
	block->size = size;
	/* cppcheck-suppress memleak */
	return block->memory;
}

void heap_put(void *memory)
{
	struct block *block;

	if (!memory)
		return;
	block = (struct block *)((char *)memory - offsetof(struct block, memory));
	munmap(block, block->size);
}

void *__wrap_calloc(size_t count, size_t size) __attribute__((alias("heap_get")));
void __wrap_free(void *memory) __attribute__((alias("heap_put")));
