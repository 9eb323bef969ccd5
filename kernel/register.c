// SPDX-License-Identifier: GPL-2.0
/* Registering facilities, and asking what a process has registered. */
#include <linux/pagemap.h>
#include <linux/sched/signal.h>
#include <linux/slab.h>
#include <linux/uaccess.h>

#include "account.h"
#include "attach.h"
#include "enable_map.h"
#include "facility.h"
#include "owner.h"
#include "process.h"
#include "register.h"
#include "subscription.h"
#include "task_walk.h"
#include "uaccess.h"

static struct ltt_facility_ref *find_ref(struct ltt_process *process,
					 const struct ltt_facility *like)
{
	struct ltt_facility_ref *ref = NULL;
	const struct ltt_facility *facility;

	mutex_lock(&ltt_lock);
	facility = ltt_facility_find(like);
	if (facility)
		ref = ltt_facility_ref_find(process, facility->def->fac_id);
	mutex_unlock(&ltt_lock);
	return ref;
}

static int hold(struct ltt_facility_ref *ref, struct ltt_process *process,
		struct ltt_facility *like, bool privileged)
{
	struct ltt_account *account = ltt_account_of_caller(privileged);
	struct ltt_claim *claim;

	if (!account)
		return -ENOMEM;
	claim = ltt_facility_claim(like, account);
	if (claim == ERR_PTR(-ENOSPC)) {
		ltt_subscription_prune_account(account);
		claim = ltt_facility_claim(like, account);
	}
	if (IS_ERR(claim))
		return PTR_ERR(claim);

	ltt_facility_hold(claim);
	ltt_facility_ref_add(ref, process, claim);
	return 0;
}

/* An addition has an error of its own, so that a program can tell a limit from a quota. */
static int check_limits(const struct ltt_process *process, const struct ltt_facility *like)
{
	u32 bytes = ltt_facility_is_typed(like) ? like->def->num_events : 0;
	bool full = process->enable_bytes + bytes > LTT_PROCESS_EVENTS;

	if (like->is_addition)
		return full || process->num_additions == LTT_ADDITIONS_MAX ? -EOVERFLOW : 0;
	return full || process->num_refs - process->num_additions == LTT_PROCESS_FACILITIES ?
		       -ENOSPC :
		       0;
}

static struct ltt_facility_ref *add_ref(struct ltt_process *process, struct ltt_facility *like)
{
	bool privileged = ltt_caller_is_privileged();
	struct ltt_facility_ref *ref;
	int err;

	err = check_limits(process, like);
	if (!err && ltt_facility_is_typed(like))
		err = ltt_process_grow_enable_map(
			process, process->enable_bytes + like->def->num_events, GFP_KERNEL);
	if (err)
		return ERR_PTR(err);
	ref = kzalloc(sizeof(*ref), GFP_KERNEL_ACCOUNT);
	if (!ref)
		return ERR_PTR(-ENOMEM);

	mutex_lock(&ltt_lock);
	err = hold(ref, process, like, privileged);
	mutex_unlock(&ltt_lock);
	if (err) {
		kfree(ref);
		return ERR_PTR(err);
	}
	if (process->num_refs == 1)
		ltt_task_walk_sharers(process);
	ltt_attach_current();
	return ref;
}

/* Takes over the caller's reference on @like, which may be an error pointer. */
static int register_facility(struct ltt_facility *like, u32 *fac_id, u64 *enable)
{
	struct ltt_process *process;
	struct ltt_facility_ref *ref;
	struct ltt_facility *twin;
	int err;

	if (IS_ERR(like))
		return PTR_ERR(like);

	twin = ltt_facility_seek_twin(like);
	process = ltt_enable_map_lock();
	err = PTR_ERR_OR_ZERO(process);
	if (!err) {
		ref = find_ref(process, like) ?: add_ref(process, like);
		err = PTR_ERR_OR_ZERO(ref);
		if (!err) {
			*fac_id = ref->fac_id;
			*enable = process->enable_start + ref->enable_offset;
		}
		ltt_enable_map_unlock();
	}
	if (twin)
		ltt_facility_put(twin);
	ltt_facility_put(like);
	return err;
}

long ltt_register_generic(const struct ltt_facility_info __user *info, u32 __user *fac_id)
{
	u64 enable;
	u32 id;
	int err;

	if (!ltt_user_is_writable(fac_id, sizeof(*fac_id)))
		return -EFAULT;
	err = register_facility(ltt_facility_from_user(info, NULL, 0), &id, &enable);
	return err ?: put_user(id, fac_id);
}

int ltt_register_typed(struct ltt_register_typed_args *args)
{
	struct ltt_facility *like;

	if (args->flags & ~LTT_REGISTER_ADDITION || !args->schema_size)
		return -EINVAL;
	like = ltt_facility_from_user(ltt_user_pointer(args->info), ltt_user_pointer(args->schema),
				      args->schema_size);
	if (!IS_ERR(like))
		like->is_addition = args->flags & LTT_REGISTER_ADDITION;
	return register_facility(like, &args->fac_id, &args->enable);
}

/* The result is NULL if the process has registered nothing. */
static struct ltt_process *find_visible(pid_t pid, const struct ltt_owner *caller)
{
	struct task_struct *task, *thread;
	struct ltt_process *process;

	rcu_read_lock();
	task = pid_task(find_vpid(pid), PIDTYPE_PID);
	process = ERR_PTR(-ESRCH);
	if (!task)
		goto out;
	for_each_thread(task, thread) {
		struct mm_struct *mm = READ_ONCE(thread->mm);

		if (!mm)
			continue;
		/* The rights that we check must be those that went with this mm. */
		if (ltt_owner_may_trace(caller, thread) && READ_ONCE(thread->mm) == mm)
			process = ltt_process_find(mm);
		else
			process = ERR_PTR(-EPERM);
		break;
	}
out:
	rcu_read_unlock();
	return process;
}

static struct ltt_facility *next_held(const struct ltt_process *process, u32 after)
{
	const struct ltt_facility_ref *ref;

	if (IS_ERR_OR_NULL(process))
		return process ? ERR_CAST(process) : ERR_PTR(-ENOENT);

	ref = ltt_facility_ref_after(process, after);
	return ref ? ltt_facility_get(ltt_facility_of(ref)) : ERR_PTR(-ENOENT);
}

int ltt_register_list(const struct ltt_list_args *args)
{
	struct ltt_facility *facility;
	struct ltt_owner caller;
	int err = 0;

	ltt_owner_init(&caller, ltt_caller_is_privileged());
	mutex_lock(&ltt_lock);
	facility = next_held(find_visible(args->pid, &caller), args->after);
	mutex_unlock(&ltt_lock);
	ltt_owner_destroy(&caller);
	if (IS_ERR(facility))
		return PTR_ERR(facility);

	if (facility->def->size > args->buffer_size)
		err = -EMSGSIZE;
	else if (copy_to_user(ltt_user_pointer(args->buffer), facility->def, facility->def->size))
		err = -EFAULT;
	ltt_facility_put(facility);
	return err;
}
