/* SPDX-License-Identifier: GPL-2.0 */
/* All that differs between the kernel versions and configurations that ltt builds for. */
#ifndef _LTT_COMPAT_H
#define _LTT_COMPAT_H

#include <linux/cgroup.h>
#include <linux/mm.h>
#include <linux/sched/coredump.h>
#include <linux/version.h>

#if LINUX_VERSION_CODE < KERNEL_VERSION(6, 1, 0)
#error "ltt needs Linux 6.1 or later"
#endif

#if !IS_ENABLED(CONFIG_RELAY)
#error "ltt needs a kernel with CONFIG_RELAY"
#endif

#if LINUX_VERSION_CODE < KERNEL_VERSION(6, 12, 0)
#include <asm/unaligned.h>
#else
#include <linux/unaligned.h>
#endif

#ifndef __uninitialized
#if __has_attribute(__uninitialized__)
#define __uninitialized __attribute__((__uninitialized__))
#else
#define __uninitialized
#endif
#endif

static inline void ltt_vm_flags_mod(struct vm_area_struct *vma, unsigned long set,
				    unsigned long clear)
{
#if LINUX_VERSION_CODE < KERNEL_VERSION(6, 3, 0)
	vma->vm_flags = (vma->vm_flags | set) & ~clear;
#else
	vm_flags_mod(vma, set, clear);
#endif
}

/* The caller is in an RCU read section. @task has an mm, and is current or locked. */
#if __has_include(<linux/sched/exec_state.h>)
#include <linux/sched/exec_state.h>

static inline bool ltt_task_dumpable(struct task_struct *task)
{
	return READ_ONCE(rcu_dereference(task->exec_state)->dumpable) == TASK_DUMPABLE_OWNER;
}
#else
static inline bool ltt_task_dumpable(struct task_struct *task)
{
	return get_dumpable(task->mm) == SUID_DUMP_USER;
}
#endif

#ifdef CONFIG_CGROUPS
static inline struct cgroup *ltt_cgroup_get_from_fd(int fd)
{
	return cgroup_get_from_fd(fd);
}

static inline void ltt_cgroup_put(struct cgroup *cgroup)
{
	cgroup_put(cgroup);
}

/* The caller is in an RCU read section. */
static __always_inline u64 ltt_current_cgroup_id(void)
{
	return cgroup_id(task_dfl_cgroup(current));
}
#else
static inline struct cgroup *ltt_cgroup_get_from_fd(int fd)
{
	return ERR_PTR(-EBADF);
}

static inline void ltt_cgroup_put(struct cgroup *cgroup)
{
}

static inline u64 ltt_current_cgroup_id(void)
{
	return 0;
}
#endif

#endif /* _LTT_COMPAT_H */
