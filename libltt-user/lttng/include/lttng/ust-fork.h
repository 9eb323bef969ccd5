/* SPDX-License-Identifier: MIT */
/*
 * How a program tells LTTng-UST of a fork, or of a new identity. ltt learns of both from the
 * kernel, so all that is left is what a caller can see: signals are blocked around the fork.
 */
#ifndef LTT_LTTNG_UST_FORK_H
#define LTT_LTTNG_UST_FORK_H

#include <signal.h>

#ifdef __cplusplus
extern "C" {
#endif

void lttng_ust_before_fork(sigset_t *saved);
void lttng_ust_after_fork_parent(sigset_t *saved);
void lttng_ust_after_fork_child(sigset_t *saved);

void lttng_ust_after_setns(void);
void lttng_ust_after_unshare(void);
void lttng_ust_after_setuid(void);
void lttng_ust_after_seteuid(void);
void lttng_ust_after_setreuid(void);
void lttng_ust_after_setresuid(void);
void lttng_ust_after_setgid(void);
void lttng_ust_after_setegid(void);
void lttng_ust_after_setregid(void);
void lttng_ust_after_setresgid(void);

#ifdef __cplusplus
}
#endif

#endif /* LTT_LTTNG_UST_FORK_H */
