// SPDX-License-Identifier: MIT
/* Finding this process's lanes. */
#include "lane.h"
#include "device.h"
#include "syscall.h"

/*
 * A thread has one rseq area, which glibc registers from version 2.35 on. With another C
 * library these are missing, and the size is 0 if glibc was told not to register it.
 */
extern const ptrdiff_t __rseq_offset __attribute__((weak));
extern const unsigned int __rseq_size __attribute__((weak));

struct ltt_lanes ltt_lanes;

void ltt_lanes_map(void)
{
	struct ltt_lanes_args args = { .size = sizeof(args) };

	if (!LTT_HAVE_LANES || !&__rseq_size || !__rseq_size ||
	    __atomic_load_n(&ltt_lanes.count, __ATOMIC_RELAXED))
		return;
	/* Just one try: a module that has no lanes answers as a file that is not ours would. */
	if (ltt_ioctl(ltt_device_fd(), LTT_IOC_LANES, &args) || !args.address)
		return;

	/* Threads that race here store the same values. */
	__atomic_store_n(&ltt_lanes.first, args.address, __ATOMIC_RELAXED);
	__atomic_store_n(&ltt_lanes.rseq_offset, __rseq_offset, __ATOMIC_RELAXED);
	__atomic_store_n(&ltt_lanes.count, args.num_lanes, __ATOMIC_RELEASE);
}
