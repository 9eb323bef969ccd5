/* SPDX-License-Identifier: GPL-2.0 */
/* The words for a thread's states and for their causes, which the formats share. */
#ifndef LTT_CAUSES_H
#define LTT_CAUSES_H

#include "base/text.h"
#include "event/split.h"

/* For JSON: "running", "runnable", "blocked" or "unknown" */
const char *cause_state_key(enum thread_state state);
/* For people: the same, but with "waiting for a CPU" */
const char *cause_state_name(enum thread_state state);
/* "fsync", "syscall_999", "page fault", "stopped", "kernel", "program" or "unknown" */
struct short_text cause_site_name(const struct site *site);
/* "7", "-100" or "0x7f3c2000"; empty if there is none */
struct short_text cause_argument(const struct site *site);

/* These three escape what traced programs chose, as for a terminal. */

/* "running", "waiting for a CPU", "blocked in fsync(7)", "stopped" or "unknown" */
void cause_put_state(struct outbuf *out, enum thread_state state, const struct site *site);
/* "hog 812", "worker 10/11 in db:commit id=3", "an interrupt" or "another task" */
void cause_put_task(struct outbuf *out, const struct cause *cause);
/* Both of those: "blocked in fsync(7), woken by an interrupt" */
void cause_put_part(struct outbuf *out, const struct part *part);

#endif
