/* SPDX-License-Identifier: MIT */
/*
 * LTTng's headers bring in some of liburcu's, and programs use their macros without asking.
 * Where liburcu is installed they get its own, since they may include it too. Elsewhere they
 * get the usual ones from here.
 */
#ifndef LTT_LTTNG_URCU_H
#define LTT_LTTNG_URCU_H
#pragma GCC system_header

#if __has_include(<urcu/uatomic.h>)
#define LTT_LTTNG_HAS_URCU

#include <urcu/arch.h>
#include <urcu/compiler.h>
#include <urcu/system.h>
#include <urcu/uatomic.h>

#else

#include <stddef.h>

#define caa_likely(condition) __builtin_expect((condition) ? 1 : 0, 1)
#define caa_unlikely(condition) __builtin_expect((condition) ? 1 : 0, 0)
#define caa_min(a, b) ((a) < (b) ? (a) : (b))
#define caa_max(a, b) ((a) > (b) ? (a) : (b))
#define caa_container_of(pointer, type, member) ((type *)((char *)(pointer)-offsetof(type, member)))
#define CAA_ARRAY_SIZE(array) (sizeof(array) / sizeof(*(array)))
#define CAA_BITS_PER_LONG (8 * __SIZEOF_LONG__)

#define cmm_barrier() __atomic_signal_fence(__ATOMIC_SEQ_CST)
#define cmm_smp_mb() __atomic_thread_fence(__ATOMIC_SEQ_CST)
#define cmm_smp_rmb() __atomic_thread_fence(__ATOMIC_ACQUIRE)
#define cmm_smp_wmb() __atomic_thread_fence(__ATOMIC_RELEASE)
#define CMM_ACCESS_ONCE(object) (*(volatile __typeof__(object) *)&(object))
#define CMM_LOAD_SHARED(object) CMM_ACCESS_ONCE(object)
#define CMM_STORE_SHARED(object, value) (CMM_ACCESS_ONCE(object) = (value))

#endif

#endif /* LTT_LTTNG_URCU_H */
