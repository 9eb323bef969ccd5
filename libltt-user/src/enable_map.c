// SPDX-License-Identifier: MIT
/* The kernel's mapping of enable bytes, which a tracepoint reads with no check and no fault. */
#include <sys/mman.h>

#include "enable_map.h"
#include "lane.h"
#include "syscall.h"
#include "valgrind.h"

#define PAGE_SIZE_MIN 4096
#define MAP_PAGES 16

/* Those that sites point into. The mapping is in one piece, so each has a place of its own. */
static char *pages[MAP_PAGES];

void ltt_enable_map_add(const char *bytes, size_t size)
{
	const uintptr_t start = (uintptr_t)bytes;

	ltt_valgrind_set_defined(bytes, size);
	for (uintptr_t at = start & -PAGE_SIZE_MIN; at < start + size; at += PAGE_SIZE_MIN) {
		__atomic_store_n(&pages[at / PAGE_SIZE_MIN % MAP_PAGES], (char *)at,
				 __ATOMIC_RELAXED);
		/* mlockall(MCL_FUTURE) knows nothing of a page that the kernel adds later. */
		(void)*(const volatile char *)(at > start ? at : start);
	}
}

/*
 * After MADV_DONTFORK the child lacks the mapping, and the kernel does not know the child. Zeros
 * in its place disable the sites. Undoing the advice before each fork would keep them enabled,
 * but a seccomp filter that allows all that the library is known to call may kill for madvise().
 */
void ltt_enable_map_inherit(void)
{
	const int flags = MAP_PRIVATE | MAP_ANONYMOUS | MAP_FIXED_NOREPLACE;
	int saved = errno;

	for (char **page = pages; page < pages + MAP_PAGES; page++) {
		void *zeros;

		if (!*page)
			continue;
		zeros = mmap(*page, PAGE_SIZE_MIN, PROT_READ, flags, -1, 0);
		/* If the child registers anything, its lanes get another address. */
		if (zeros == *page)
			ltt_lanes.count = 0;
		/* Valgrind takes the address for a hint. */
		else if (zeros != MAP_FAILED)
			ltt_syscall3(SYS_munmap, (long)zeros, PAGE_SIZE_MIN, 0);
	}
	errno = saved;
}
