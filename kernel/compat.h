/* SPDX-License-Identifier: GPL-2.0 */
/* All that differs between the kernel versions and configurations that ltt builds for. */
#ifndef _LTT_COMPAT_H
#define _LTT_COMPAT_H

#include <linux/cgroup.h>
#include <linux/clocksource.h>
#include <linux/mm.h>
#include <linux/sched/coredump.h>
#include <linux/sched/task_stack.h>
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

static inline void ltt_cgroup_get(struct cgroup *cgroup)
{
	css_get(&cgroup->self);
}

static inline void ltt_cgroup_put(struct cgroup *cgroup)
{
	cgroup_put(cgroup);
}

static inline int ltt_cgroup_level(const struct cgroup *cgroup)
{
	return cgroup->level;
}

/* Returns the length. For one of @size or more, later kernels return an error instead. */
static inline int ltt_cgroup_path_for_current(struct cgroup *cgroup, char *to, size_t size)
{
	return cgroup_path_ns(cgroup, to, size, current->nsproxy->cgroup_ns);
}

/* The caller is in an RCU read section. */
static __always_inline u64 ltt_task_cgroup_id(struct task_struct *task)
{
	return cgroup_id(task_dfl_cgroup(task));
}

/* Likewise. Returns the cgroup of @task, or above it, at @level; or NULL. */
static inline struct cgroup *ltt_task_cgroup_at(struct task_struct *task, int level)
{
	return cgroup_ancestor(task_dfl_cgroup(task), level);
}

/* Likewise. Unlike cgroup_name(), it takes no lock: a cgroup v2 cannot be renamed. */
static inline const char *ltt_cgroup_name(const struct cgroup *cgroup)
{
#if LINUX_VERSION_CODE < KERNEL_VERSION(6, 15, 0)
	return cgroup->kn->name;
#else
	return rcu_dereference(cgroup->kn->name);
#endif
}
#else
static inline struct cgroup *ltt_cgroup_get_from_fd(int fd)
{
	return ERR_PTR(-EBADF);
}

static inline void ltt_cgroup_get(struct cgroup *cgroup)
{
}

static inline void ltt_cgroup_put(struct cgroup *cgroup)
{
}

static inline int ltt_cgroup_level(const struct cgroup *cgroup)
{
	return 0;
}

static inline int ltt_cgroup_path_for_current(struct cgroup *cgroup, char *to, size_t size)
{
	return -EOPNOTSUPP;
}

static inline u64 ltt_task_cgroup_id(struct task_struct *task)
{
	return 0;
}

static inline struct cgroup *ltt_task_cgroup_at(struct task_struct *task, int level)
{
	return NULL;
}

static inline const char *ltt_cgroup_name(const struct cgroup *cgroup)
{
	return "";
}
#endif

/* The type of the flags that the tracepoint task_newtask passes */
#if LINUX_VERSION_CODE < KERNEL_VERSION(6, 18, 0)
#define ltt_clone_flags_t unsigned long
#else
#define ltt_clone_flags_t u64
#endif

/* The arguments of the tracepoint sched_process_exit */
#if LINUX_VERSION_CODE < KERNEL_VERSION(6, 16, 0)
#define LTT_EXIT_PROBE_ARGS(task) struct task_struct *task
#else
#define LTT_EXIT_PROBE_ARGS(task) struct task_struct *task, bool group_dead
#endif

/* Can we tell whether a thread entered the kernel by a system call? The caller is that thread. */
#if (defined(CONFIG_X86) && !defined(CONFIG_UML)) || defined(CONFIG_ARM64) || defined(CONFIG_ARM)
#include <asm/syscall.h>

#define LTT_HAVE_SYSCALL_STATE 1
#define ltt_task_syscall_nr(task) syscall_get_nr(task, task_pt_regs(task))
#define ltt_task_syscall_abi(task) syscall_get_arch(task)

static inline bool ltt_task_in_syscall(struct task_struct *task)
{
#ifdef CONFIG_ARM
	const struct pt_regs *regs = task_pt_regs(task);

	/*
	 * The number outlasts its call. An exception sets the saved argument to -1, and so
	 * does wait4(-1), but then the registers still hold that and the number.
	 */
	if (regs->ARM_ORIG_r0 == -1UL &&
	    (regs->ARM_r0 != -1UL || regs->ARM_r7 != ltt_task_syscall_nr(task)))
		return false;
#endif
	return ltt_task_syscall_nr(task) >= 0;
}

static inline unsigned long ltt_task_syscall_arg(struct task_struct *task)
{
	unsigned long args[6];

	syscall_get_arguments(task, task_pt_regs(task), args);
	/* The high half of a register is no part of a 32-bit call. */
	return ltt_task_syscall_abi(task) & __AUDIT_ARCH_64BIT ? args[0] : (u32)args[0];
}
#else
#define LTT_HAVE_SYSCALL_STATE 0
#define ltt_task_syscall_nr(task) ((void)(task), -1)
#define ltt_task_syscall_abi(task) ((void)(task), 0)
#define ltt_task_in_syscall(task) ((void)(task), false)
#define ltt_task_syscall_arg(task) ((void)(task), 0UL)
#endif

/* Threads of a process that never run its code */
#ifdef PF_USER_WORKER
#define LTT_PF_WORKER (PF_IO_WORKER | PF_USER_WORKER)
#else
#define LTT_PF_WORKER PF_IO_WORKER
#endif

#if defined(CONFIG_RSEQ) && defined(CONFIG_TRACEPOINTS) && !defined(CONFIG_CPU_BIG_ENDIAN) && \
	((defined(CONFIG_X86_64) && !defined(CONFIG_UML)) || defined(CONFIG_ARM64))
#define LTT_HAVE_LANES 1

static inline bool ltt_task_has_rseq(const struct task_struct *task)
{
#if __has_include(<linux/rseq_types.h>)
	return READ_ONCE(task->rseq.usrptr);
#else
	return READ_ONCE(task->rseq);
#endif
}

#ifdef CONFIG_X86_64
#include <asm/pvclock.h>
#include <asm/tsc.h>

/* A hypervisor can say at any time that the CPUs' counters no longer agree. */
static inline bool ltt_vdso_reads_counter(const struct clocksource *clock)
{
	const struct pvclock_vsyscall_time_info *info = pvclock_get_pvti_cpu0_va();

	if (clock->vdso_clock_mode == VDSO_CLOCKMODE_PVCLOCK)
		return info && READ_ONCE(info->pvti.flags) & PVCLOCK_TSC_STABLE_BIT;
	return clock->vdso_clock_mode != VDSO_CLOCKMODE_NONE;
}

#define ltt_read_cycles() rdtsc()
#define ltt_cycles_per_ms() tsc_khz
#define ltt_task_may_read_cycles(task) (!test_tsk_thread_flag(task, TIF_NOTSC))
#else
#include <asm/arch_timer.h>

static inline bool ltt_vdso_reads_counter(const struct clocksource *clock)
{
	return clock->vdso_clock_mode != VDSO_CLOCKMODE_NONE;
}

#define ltt_read_cycles() __arch_counter_get_cntvct()
#define ltt_cycles_per_ms() (arch_timer_get_cntfrq() / (u32)MSEC_PER_SEC)
#ifdef TIF_TSC_SIGSEGV
#define ltt_task_may_read_cycles(task) (!test_tsk_thread_flag(task, TIF_TSC_SIGSEGV))
#else
#define ltt_task_may_read_cycles(task) ((void)(task), true)
#endif
#endif

#else
#define LTT_HAVE_LANES 0
#define ltt_task_has_rseq(task) ((void)(task), false)
#define ltt_vdso_reads_counter(clock) ((void)(clock), false)
#define ltt_read_cycles() 0ULL
#define ltt_cycles_per_ms() 0U
#define ltt_task_may_read_cycles(task) ((void)(task), false)
#endif

#endif /* _LTT_COMPAT_H */
