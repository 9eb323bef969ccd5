/* SPDX-License-Identifier: MIT */
/* Prepares a thread to trace from signal handlers. With ltt every thread is ready. */
#ifndef LTT_LTTNG_UST_THREAD_H
#define LTT_LTTNG_UST_THREAD_H

#include <signal.h>

#ifdef __cplusplus
extern "C" {
#endif

void lttng_ust_init_thread(void);

#ifdef __cplusplus
}
#endif

#endif /* LTT_LTTNG_UST_THREAD_H */
