// SPDX-License-Identifier: MIT
#include <stdatomic.h>
#include <stdint.h>
#include <sys/mman.h>

#include "pages.h"
#include "syscall.h"

/*
 * mlockall() covers this, so whoever has it takes no page fault. A second borrower never waits
 * for it, but gets new pages from the kernel.
 */
static uint64_t reserve[LTT_PAGES_SIZE / sizeof(uint64_t)];
static atomic_flag reserve_is_lent = ATOMIC_FLAG_INIT;

void *ltt_pages_get(void)
{
	void *pages;
	int saved;

	if (!atomic_flag_test_and_set(&reserve_is_lent))
		return reserve;

	saved = errno;
	pages = mmap(NULL, LTT_PAGES_SIZE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1,
		     0);
	errno = saved;
	/* cppcheck-suppress memleak */
	return pages == MAP_FAILED ? NULL : pages;
}

void ltt_pages_put(void *pages)
{
	if (pages == reserve)
		atomic_flag_clear_explicit(&reserve_is_lent, memory_order_release);
	else
		ltt_syscall3(SYS_munmap, (long)pages, LTT_PAGES_SIZE, 0);
}
