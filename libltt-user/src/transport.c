// SPDX-License-Identifier: MIT
/* Every event leaves through here: by lane, or by whichever call is open to this process. */
#include <pthread.h>
#include <stdatomic.h>

#include <ltt/ltt.h>
#include <ltt/runtime.h>

#include "device.h"
#include "enable_map.h"
#include "lane.h"
#include "syscall.h"
#include "transport.h"
#include "valgrind.h"

#define likely(condition) __builtin_expect(!!(condition), 1)
#define __cold __attribute__((cold, noinline))

/*
 * The way in for events: a descriptor, or one of these. It is chosen at the
 * first event, since daemons install a seccomp filter after their constructors
 * have run. A stale value is harmless, because any error leads to a new choice:
 * even ROUTE_UNKNOWN is simply tried as a descriptor.
 */
#define ROUTE_UNKNOWN (-1)
#define ROUTE_SYSCALL 0

static atomic_int route = ROUTE_UNKNOWN;

static __cold void begin_child(void)
{
	/* A child often confines itself further than its parent. */
	route = ROUTE_UNKNOWN;
	ltt_enable_map_inherit();
}

static __attribute__((constructor(101))) void watch_forks(void)
{
	pthread_atfork(NULL, NULL, begin_child);
}

/* Returns 1 or 0, or a negative error number. Valgrind refuses a call that it does not know. */
static __cold int may_use_syscalls(void)
{
	struct ltt_features features = { .size = sizeof(features) };

	return ltt_device_ioctl(LTT_IOC_FEATURES, &features) ?:
		       features.flags & LTT_FEATURE_SYSCALLS && !ltt_valgrind_is_running();
}

/* Reading the arguments back takes fewer instructions than keeping them in registers. */
static inline int trace_by_syscall(const volatile struct ltt_trace_args *args)
{
	return ltt_syscall4(LTT_NR_TRACE_GENERIC, args->fac_id, args->event_id, args->data,
			    args->data_size);
}

/* Any error but ENOBUFS means that nothing was recorded, so trying again is safe. */
static __cold int trace_again(struct ltt_trace_args *args, int err)
{
	int syscalls;

	if (err == -ENOBUFS)
		return err;

	syscalls = may_use_syscalls();
	if (syscalls < 0)
		return syscalls;
	if (syscalls) {
		route = ROUTE_SYSCALL;
		return trace_by_syscall(args);
	}

	route = ltt_device_fd();
	return ltt_device_ioctl(LTT_IOC_TRACE, args);
}

static inline int trace_once(const struct ltt_trace_args *args)
{
	int way = atomic_load_explicit(&route, memory_order_relaxed);

	return way != ROUTE_SYSCALL ? ltt_ioctl(way, LTT_IOC_TRACE, args) : trace_by_syscall(args);
}

static __cold int report(int err)
{
	if (!err)
		return 0;
	errno = -err;
	return -1;
}

static inline int emit_by_call(const struct ltt_site *site, const void *payload, size_t size)
{
	struct ltt_trace_args args = { site->fac_id, site->event_id, (uintptr_t)payload, size };
	int err = trace_once(&args);

	return likely(!err) ? err : trace_again(&args, err);
}

/* If the lane was full or closed, the call also empties it and opens it again. */
__attribute__((aligned(16))) int ltt_emit(const struct ltt_site *site, const void *payload,
					  size_t size)
{
	if (ltt_lane_is_offered(site) && likely(ltt_lane_write(site, payload, size)))
		return 0;
	return emit_by_call(site, payload, size);
}

/* Out of line, so that the library has the sequence for pieces only once. */
bool ltt_try_lane(const struct ltt_site *site, const struct ltt_piece *piece,
		  const struct ltt_piece *end, size_t size)
{
	return ltt_lane_write_pieces(site, piece, end, size);
}

int ltt_trace_generic(uint32_t fac_id, uint32_t event_id, const void *data, size_t size)
{
	struct ltt_trace_args args = { fac_id, event_id, (uintptr_t)data, size };
	int err = trace_once(&args);

	return likely(!err) ? err : report(trace_again(&args, err));
}

__cold int ltt_register_generic(const struct ltt_facility_info *info, uint32_t *fac_id)
{
	struct ltt_register_args args = { (uintptr_t)info, (uintptr_t)fac_id };
	int syscalls = may_use_syscalls(), err;

	if (syscalls < 0)
		return report(syscalls);
	if (syscalls)
		return report(ltt_syscall3(LTT_NR_REGISTER_GENERIC, (long)info, (long)fac_id, 0));
	err = ltt_device_ioctl(LTT_IOC_REGISTER, &args);
	if (!err)
		ltt_valgrind_set_defined(fac_id, sizeof(*fac_id));
	return report(err);
}
