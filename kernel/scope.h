/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_SCOPE_H
#define _LTT_SCOPE_H

#include <linux/ltt.h>

#include "cgroup_path.h"
#include "descendants.h"
#include "owner.h"

/* Whose events a trace wants. It is constant, but for the set of descendants. */
struct ltt_scope {
	enum ltt_scope_type type;
	struct ltt_owner owner;
	union {
		struct ltt_descendants descendants;
		struct ltt_cgroup_path cgroup;
		kuid_t uid;
	};
};

/**
 * struct ltt_scope_request - the scope that a caller asks for
 * @type: as in struct ltt_start_args, and not yet checked
 * @target: likewise
 * @below: as in struct ltt_start_args_ext
 * @model: for LTT_SCOPE_TRACE, the scope to copy. It stays until the new one is open.
 * @privileged: the caller is
 */
struct ltt_scope_request {
	enum ltt_scope_type type;
	u32 target;
	const char __user *below;
	const struct ltt_scope *model;
	bool privileged;
};

int ltt_scope_init(struct ltt_scope *scope, const struct ltt_scope_request *request);
void ltt_scope_destroy(struct ltt_scope *scope);
void ltt_scope_open(struct ltt_scope *scope, const struct ltt_scope *model);
void ltt_scope_close(struct ltt_scope *scope);
bool ltt_scope_may_block(const struct ltt_scope *scope);
u64 ltt_scope_target(const struct ltt_scope *scope);

/* Can a thread enter it without our being told, as by setuid() or a move between cgroups? */
static inline bool ltt_scope_is_dynamic(const struct ltt_scope *scope)
{
	return scope->type == LTT_SCOPE_CGROUP || scope->type == LTT_SCOPE_USER;
}

/* Must all processes call, since any may enter? A user's trace may not ask that of others. */
static inline bool ltt_scope_enables_everyone(const struct ltt_scope *scope)
{
	return ltt_scope_is_dynamic(scope) && scope->owner.privileged;
}

/* The others must see whether a thread is dumpable at each event. */
static inline bool ltt_scope_allows_lanes(const struct ltt_scope *scope)
{
	return !ltt_scope_is_dynamic(scope) || scope->owner.privileged;
}

/* The caller of these is in an RCU read section. */
bool ltt_scope_needs_route(const struct ltt_scope *scope, struct task_struct *task);
bool ltt_scope_dynamic_covers_current(const struct ltt_scope *scope);

static __always_inline bool ltt_scope_dynamic_has(const struct ltt_scope *scope,
						  struct task_struct *task)
{
	if (scope->type == LTT_SCOPE_CGROUP)
		return ltt_cgroup_path_has(&scope->cgroup, task);
	return uid_eq(__task_cred(task)->uid, scope->uid);
}

/* For a scope that allows lanes. It takes no lock, and @task need not be the caller. */
static __always_inline bool ltt_scope_covers_task(const struct ltt_scope *scope,
						  struct task_struct *task)
{
	if (likely(scope->type == LTT_SCOPE_PROCESS))
		return ltt_descendants_has(&scope->descendants, task) &&
		       (scope->owner.privileged ||
			ltt_owner_dominates(&scope->owner, __task_cred(task)));
	return scope->type == LTT_SCOPE_ALL || ltt_scope_dynamic_has(scope, task);
}

/*
 * Asks again about a task for which the answer was @covered, and looks only for a change of
 * rights. The task may have been reaped since, and its pid be another's.
 */
static inline bool ltt_scope_covers_later(const struct ltt_scope *scope, struct task_struct *task,
					  bool covered)
{
	if (scope->owner.privileged)
		return covered;
	return (covered || ltt_descendants_has(&scope->descendants, task)) &&
	       ltt_owner_dominates(&scope->owner, __task_cred(task));
}

/* The check that counts, which is made for each event. */
static __always_inline bool ltt_scope_covers_current(const struct ltt_scope *scope)
{
	if (likely(scope->type == LTT_SCOPE_PROCESS) || scope->type == LTT_SCOPE_ALL)
		return ltt_scope_covers_task(scope, current);
	return ltt_scope_dynamic_covers_current(scope);
}

#endif /* _LTT_SCOPE_H */
