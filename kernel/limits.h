/* SPDX-License-Identifier: GPL-2.0 */
/* Limits that programs need not compile against. The others are in <linux/ltt.h>. */
#ifndef _LTT_LIMITS_H
#define _LTT_LIMITS_H

#include <linux/sizes.h>

/* One process */
#define LTT_PROCESS_FACILITIES 1024
#define LTT_PROCESS_EVENTS SZ_64K /* typed ones, since each has an enable byte */

/* One user, by default; module parameters change these. */
#define LTT_USER_FACILITIES 4096
#define LTT_USER_FACILITY_KB 8192
#define LTT_USER_TRACES 16
#define LTT_USER_BUFFER_KB_PER_CPU 32768
#define LTT_USER_BUFFER_SHARE 8 /* but no more than an eighth of memory */

/* All users' buffers together may have half of it, or one user's quota if that is more. */
#define LTT_USERS_BUFFER_SHARE 2
#define LTT_COPIES_SHARE 2 /* readers' copies may fill only the first half of that */

/* What an event adds to its facility's size, in bytes, for the quota */
#define LTT_EVENT_COST 16
/* And what being an addition adds, so that the quota of size also bounds their number */
#define LTT_ADDITION_COST 256
/* Additions may fill so many eighths of that quota, and leave the rest to other programs. */
#define LTT_ADDITION_EIGHTHS 7

/*
 * Each of a user's traces may subscribe to each of that user's additions, with so many bytes and
 * a mark for each CPU. That cannot be refused when it happens, so it is limited beforehand.
 */
#define LTT_SUBSCRIPTION_COST 128
#define LTT_SUBSCRIPTIONS_SHARE 16 /* of memory */

/* Ids are never used again, so a user gets so many at once by default, then at this rate. */
#define LTT_USER_IDS SZ_16M
#define LTT_USER_IDS_PER_SECOND 256

/* One trace */
#define LTT_TRACE_CURSORS 16 /* each can keep a definition that nobody pays for */

/* The reserve for privileged callers, whose buffers only free memory limits */
#define LTT_RESERVE_FACILITIES 65536
#define LTT_RESERVE_FACILITY_KB 262144
#define LTT_RESERVE_TRACES 1024
#define LTT_RESERVE_IDS SZ_256M /* by default */

/* A writer that waits for room looks this often whether a reader has got anything. */
#define LTT_WAIT_SLICE (HZ / 10)

/* A larger payload goes through the heap. */
#define LTT_STACK_PAYLOAD 256

/* A payload larger than this is copied into a ring with interrupts on. */
#define LTT_LOCKED_PAYLOAD SZ_4K

/* A process gets lanes with this many calls in a second, if it is in so few traces. */
#define LTT_LANE_CALLS 64
#define LTT_LANE_TRACES 4

/* How long a lane stays open, which bounds the effect of a change in the clock's rate */
#define LTT_LANE_DEADLINE_MS 4

/* A walk of facilities takes so many steps before it lets go of ltt_lock. */
#define LTT_LOCK_BATCH 128
#define LTT_LOCK_STEP_EVENTS 64 /* so many enable bytes count as a step */

/* Matching rules lets go of it after so many words of states, and an event counts as some. */
#define LTT_MATCH_WORK 4096
#define LTT_MATCH_EVENT_WORK 16

/* For each facility that a trace keeps after its last holder, so many older ones are checked. */
#define LTT_UNHELD_REVIEWS 4

/* A process can choose ids that collide. Past so many in a bucket, a tree finds them. */
#define LTT_REF_CHAIN 4

/* A smaller buffer gets smaller packets, so that overwriting one leaves most of it. */
#define LTT_RING_PACKETS_MIN 4

#endif /* _LTT_LIMITS_H */
