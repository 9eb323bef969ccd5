/* SPDX-License-Identifier: MIT */
/*
 * Memory for what is too large for a tracepoint's stack. It comes from the kernel,
 * since a signal handler cannot use the heap. Both calls leave errno alone.
 */
#ifndef LTT_PAGES_H
#define LTT_PAGES_H

#include <sys/mman.h>

#include "syscall.h"

/* Returns NULL if there is none. */
static inline void *ltt_pages_get(size_t size)
{
	int saved = errno;
	void *pages = mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);

	errno = saved;
	/* cppcheck-suppress memleak */
	return pages == MAP_FAILED ? NULL : pages;
}

static inline void ltt_pages_put(void *pages, size_t size)
{
	ltt_syscall3(SYS_munmap, (long)pages, size, 0);
}

#endif /* LTT_PAGES_H */
