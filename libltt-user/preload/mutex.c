// SPDX-License-Identifier: MIT
/* checkpatch-ignore: MACRO_ARG_UNUSED,MACRO_WITH_FLOW_CONTROL (two forms of LOCK, and whole functions) */
/* Records each wait for a pthread mutex as a span, or with LTTNG_NAMES each call as LTTng does. */

/* Or the headers would rename the functions that take a time. We define both kinds. */
#undef _TIME_BITS

#include <errno.h>
#include <pthread.h>
#include <stdint.h>
#include <time.h>

#include <ltt/trace.h>

#include "preload.h"

#if defined(__GLIBC__) && __TIMESIZE == 32
#define HAS_TIME64_CALLS
#endif

typedef int timed_lock(pthread_mutex_t *mutex, const struct timespec *until);
typedef int clock_lock(pthread_mutex_t *mutex, clockid_t clock, const struct timespec *until);

static struct {
	int (*pthread_mutex_lock)(pthread_mutex_t *mutex);
	int (*pthread_mutex_trylock)(pthread_mutex_t *mutex);
	int (*pthread_mutex_unlock)(pthread_mutex_t *mutex);
	timed_lock *pthread_mutex_timedlock, *__pthread_mutex_timedlock64;
	clock_lock *pthread_mutex_clocklock, *__pthread_mutex_clocklock64;
} next;

void preload_find_all(void)
{
	FIND_NEXT(pthread_mutex_unlock);
	FIND_NEXT(pthread_mutex_trylock);
	FIND_NEXT(pthread_mutex_timedlock);
	FIND_NEXT(pthread_mutex_lock);
#ifdef __GLIBC__
	FIND_NEXT(pthread_mutex_clocklock);
#endif
#ifdef HAS_TIME64_CALLS
	FIND_NEXT(__pthread_mutex_timedlock64);
	FIND_NEXT(__pthread_mutex_clocklock64);
#endif
}

#ifdef LTTNG_NAMES

#define RECORD(event, ...)                                                              \
	ltt_mark(lttng_ust_pthread, event, ltt_level(usual), ltt_pointer(mutex, mutex), \
		 ##__VA_ARGS__)

#define LOCK(attempt, call)                             \
	({                                              \
		int status;                             \
		RECORD(pthread_mutex_lock_req);         \
		status = call;                          \
		RECORD(pthread_mutex_lock_acq, status); \
		status;                                 \
	})

EXPORT int pthread_mutex_trylock(pthread_mutex_t *mutex)
{
	int status;

	preload_prepare();
	status = next.pthread_mutex_trylock ? next.pthread_mutex_trylock(mutex) : 0;
	RECORD(pthread_mutex_trylock, status);
	return status;
}

EXPORT int pthread_mutex_unlock(pthread_mutex_t *mutex)
{
	int status;

	preload_prepare();
	status = next.pthread_mutex_unlock ? next.pthread_mutex_unlock(mutex) : 0;
	RECORD(pthread_mutex_unlock, status);
	return status;
}

#else

LTT_EVENT(mutex, wait_begin, LTT_ARGS(const void *mutex), ltt_pointer(mutex, mutex))
LTT_EVENT(mutex, wait_end, LTT_ARGS(int status), ltt_int(status, status))

/*
 * A lock with this deadline tells whether there will be a wait, and otherwise does all that the
 * program's call would. pthread_mutex_trylock() does not: it has other errors, and glibc's leaves
 * a robust mutex locked when it returns ENOTRECOVERABLE. Two make room for a 64-bit time.
 */
static const struct timespec long_ago[2];

#define LOCK(attempt, call)                                                        \
	({                                                                         \
		int status = ltt_enabled(mutex, wait_begin) ? attempt : ETIMEDOUT; \
		if (status == ETIMEDOUT) {                                         \
			ltt_trace(mutex, wait_begin, mutex);                       \
			status = call;                                             \
			ltt_trace(mutex, wait_end, status);                        \
		}                                                                  \
		status;                                                            \
	})

#endif

EXPORT int pthread_mutex_lock(pthread_mutex_t *mutex)
{
	preload_prepare();
	/* Before glibc 2.34, dlsym() calls an allocator, which may lock. There is one thread yet. */
	if (!next.pthread_mutex_lock)
		return 0;
	return LOCK(next.pthread_mutex_timedlock(mutex, long_ago), next.pthread_mutex_lock(mutex));
}

#define DEFINE_TIMED_LOCK(name)                                                   \
	EXPORT int name(pthread_mutex_t *mutex, const struct timespec *until)     \
	{                                                                         \
		preload_prepare();                                                \
		return LOCK(next.name(mutex, long_ago), next.name(mutex, until)); \
	}

#define DEFINE_CLOCK_LOCK(name)                                                                 \
	EXPORT int name(pthread_mutex_t *mutex, clockid_t clock, const struct timespec *until)  \
	{                                                                                       \
		preload_prepare();                                                              \
		return LOCK(next.name(mutex, clock, long_ago), next.name(mutex, clock, until)); \
	}

DEFINE_TIMED_LOCK(pthread_mutex_timedlock)
#ifdef __GLIBC__
DEFINE_CLOCK_LOCK(pthread_mutex_clocklock)
#endif
#ifdef HAS_TIME64_CALLS
DEFINE_TIMED_LOCK(__pthread_mutex_timedlock64)
DEFINE_CLOCK_LOCK(__pthread_mutex_clocklock64)
#endif
