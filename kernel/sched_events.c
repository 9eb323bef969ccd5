// SPDX-License-Identifier: GPL-2.0
/*
 * The scheduler's events. Each goes into the ring of the CPU on which it happens, under the
 * name of the thread that it is about.
 *
 * The probes run under a run queue's lock or a task's pi_lock, and perhaps in an interrupt.
 * They take only ltt_ring_lock, never wait, and wake nobody.
 */
#include <linux/binfmts.h>
#include <linux/pid_namespace.h>
#include <linux/sched/signal.h>
#include <trace/events/sched.h>

#include "describe.h"
#include "lane.h"
#include "off_cpu.h"
#include "probe.h"
#include "ring_sched.h"
#include "sched_events.h"

LIST_HEAD(ltt_sched_traces);

static __always_inline bool wants(const struct ltt_trace *trace, enum ltt_sched_event id)
{
	return trace->sched.wanted & BIT(id);
}

/* An idle task is no thread, and an exiting one has only its exit left to tell. */
static __always_inline bool has_switches(const struct task_struct *task)
{
	return task->pid && !(READ_ONCE(task->flags) & PF_EXITING);
}

/**
 * struct writing - this CPU's ring of one trace, while it is locked
 * @ring: which
 * @now: the time of all that is written
 * @has_lane: the CPU has a lane attached whose events go there too
 */
struct writing {
	struct ltt_ring *ring;
	u64 now;
	bool has_lane;
};

/* Interrupts are off. */
static __always_inline struct writing begin_writing(struct ltt_trace *trace)
{
	struct writing writing = { .ring = this_cpu_ptr(trace->channel.rings) };

	raw_spin_lock(writing.ring->lock);
	writing.has_lane = ltt_lane_is_attached() && ltt_lane_writes_to(writing.ring);
	writing.now = writing.has_lane ? ltt_lane_catch_up() : ktime_get_ns();
	return writing;
}

static __always_inline void end_writing(const struct writing *writing)
{
	if (writing->has_lane && !ltt_ring_promise(writing->ring))
		ltt_lane_shut_own();
	raw_spin_unlock(writing->ring->lock);
}

static __always_inline void *append(const struct writing *writing, struct task_struct *task,
				    enum ltt_sched_event id, size_t size)
{
	return ltt_ring_append_sched(writing->ring, task, id, size, writing->now,
				     writing->has_lane);
}

/* May the owner trace @task, whatever its scope? That is the caller, or is about to run. */
static bool may_name(const struct ltt_owner *owner, struct task_struct *task)
{
	if (owner->privileged)
		return true;
	if (!task->mm || !__ltt_owner_dominates(owner, __task_cred(task)))
		return false;
	/* Pairs with commit_creds(), which makes a task undumpable before it drops rights. */
	smp_rmb();
	return ltt_task_dumpable(task);
}

/* A task that has been reaped is not @covered by its pid, which may be another's by now. */
static __always_inline bool may_name_member(struct task_struct *task, bool covered)
{
	return covered && pid_alive(task);
}

static __always_inline void name_nobody(struct ltt_sched_task *to, enum ltt_task_kind kind)
{
	*to = (struct ltt_sched_task){ .kind = kind };
}

static __always_inline void name_task(struct ltt_sched_task *to, const struct ltt_owner *owner,
				      struct task_struct *task, bool allowed)
{
	to->tid = 0;
	if (allowed)
		ltt_describe_ids(&to->pid, &to->tid, task, owner);
	/* The recorder's pid namespace may have no number for it. */
	if (to->tid) {
		to->kind = LTT_TASK_THREAD;
		ltt_copy_name(to->comm, task->comm);
		if (ltt_name_is_withheld(task, owner))
			memset(to->comm, 0, sizeof(to->comm));
	} else {
		name_nobody(to, task->pid ? LTT_TASK_HIDDEN : LTT_TASK_IDLE);
	}
}

void ltt_sched_write_switch(struct ltt_trace *trace, struct task_struct *prev,
			    struct task_struct *next, unsigned int state, bool has_prev,
			    bool has_next)
{
	bool off = has_prev && has_switches(prev) && wants(trace, LTT_SCHED_OFF_CPU);
	bool on = has_next && has_switches(next) && wants(trace, LTT_SCHED_ON_CPU);
	const struct ltt_owner *owner = &trace->scope.owner;
	struct writing writing;

	if (!off && !on)
		return;

	writing = begin_writing(trace);
	if (off) {
		struct ltt_sched_off_cpu *event =
			append(&writing, prev, LTT_SCHED_OFF_CPU, sizeof(*event));

		if (event) {
			ltt_off_cpu_describe(event, prev, state, owner->privileged);
			name_task(&event->next, owner, next,
				  may_name_member(next, has_next) || may_name(owner, next));
		}
	}
	if (on) {
		struct ltt_sched_task *event =
			append(&writing, next, LTT_SCHED_ON_CPU, sizeof(*event));

		if (event)
			name_task(event, owner, prev,
				  may_name_member(prev, has_prev) || may_name(owner, prev));
	}
	end_writing(&writing);
}

void ltt_sched_write_wakeup(struct ltt_trace *trace, struct task_struct *task)
{
	struct ltt_sched_task *waker = NULL;
	struct writing writing;

	/* The thread that has this CPU never left it. */
	if (task == current || !wants(trace, LTT_SCHED_WAKEUP))
		return;
	/* The clock must not be read while the machine goes to sleep. */
	if (unlikely(system_state == SYSTEM_SUSPEND)) {
		ltt_ring_discard(this_cpu_ptr(trace->channel.rings));
		return;
	}

	writing = begin_writing(trace);
	/* Asked after the time is read, so that the event comes before the thread's exit. */
	if (has_switches(task))
		waker = append(&writing, task, LTT_SCHED_WAKEUP, sizeof(*waker));
	if (waker && in_task() && current->pid)
		name_task(waker, &trace->scope.owner, current,
			  may_name(&trace->scope.owner, current) ||
				  may_name_member(current, ltt_sched_covers(trace, current, true)));
	else if (waker)
		name_nobody(waker, LTT_TASK_INTERRUPT);
	end_writing(&writing);
}

static bool wants_own(struct ltt_trace *trace, enum ltt_sched_event id)
{
	return ltt_sched_covers(trace, current, true) && wants(trace, id);
}

/* Writes an event about the caller, which is in an RCU read section. */
static void write_own(struct ltt_trace *trace, enum ltt_sched_event id, const void *payload,
		      size_t size)
{
	struct writing writing;
	unsigned long flags;
	u8 *to;

	local_irq_save(flags);
	writing = begin_writing(trace);
	to = append(&writing, current, id, size);
	if (to)
		memcpy(to, payload, ALIGN(size, LTT_ALIGNMENT));
	end_writing(&writing);
	local_irq_restore(flags);
}

static void write_fork(struct ltt_trace *trace, struct task_struct *child)
{
	struct pid_namespace *ns = trace->scope.owner.pid_ns;
	const struct ltt_sched_fork event = {
		.child_pid = task_tgid_nr_ns(child, ns),
		.child_tid = task_pid_nr_ns(child, ns),
	};

	write_own(trace, LTT_SCHED_FORK, &event, sizeof(event));
}

/* The probes that keep a process scope were registered first, and so have run. */
static void probe_fork(void *unused, struct task_struct *parent, struct task_struct *child)
{
	struct ltt_trace *trace;

	rcu_read_lock();
	list_for_each_entry_rcu(trace, &ltt_sched_traces, sched.node) {
		if (trace->sched.traceable)
			ltt_sched_filter_note(&trace->sched, &trace->scope, child);
		if (wants_own(trace, LTT_SCHED_FORK))
			write_fork(trace, child);
	}
	rcu_read_unlock();
}

static void write_exec(struct ltt_trace *trace, pid_t old_pid, const char *program)
{
	struct pid_namespace *ns = trace->scope.owner.pid_ns;
	struct ltt_sched_exec event = {};
	ssize_t length = strscpy(event.program, program, sizeof(event.program));

	if (length < 0) {
		length = sizeof(event.program) - 1;
		memcpy(event.program + sizeof(event.program) - sizeof(LTT_STRING_CUT),
		       LTT_STRING_CUT, sizeof(LTT_STRING_CUT));
	}
	/* strscpy() copies whole words, but a record's padding must be zero. */
	memset(event.program + length, 0, sizeof(event.program) - length);
	/* An id that the thread has given up is known only as the initial namespace saw it. */
	if (old_pid == current->pid)
		event.old_tid = task_pid_nr_ns(current, ns);
	else if (!ns->level)
		event.old_tid = old_pid;
	write_own(trace, LTT_SCHED_EXEC, &event, sizeof(event.old_tid) + length + 1);
}

static void probe_exec(void *unused, struct task_struct *task, pid_t old_pid,
		       struct linux_binprm *bprm)
{
	struct ltt_trace *trace;

	rcu_read_lock();
	list_for_each_entry_rcu(trace, &ltt_sched_traces, sched.node) {
		if (trace->sched.traceable)
			ltt_sched_filter_note(&trace->sched, &trace->scope, task);
		if (wants_own(trace, LTT_SCHED_EXEC))
			write_exec(trace, old_pid, bprm->filename);
	}
	rcu_read_unlock();
}

static void probe_exit(void *unused, LTT_EXIT_PROBE_ARGS(task))
{
	/* This is the status that wait() would give. */
	const struct ltt_sched_exit event = {
		.code = task->exit_code >> 8 & 0xff,
		.signal = task->exit_code & 0x7f,
	};
	struct ltt_trace *trace;

	rcu_read_lock();
	list_for_each_entry_rcu(trace, &ltt_sched_traces, sched.node) {
		if (wants_own(trace, LTT_SCHED_EXIT))
			write_own(trace, LTT_SCHED_EXIT, &event, sizeof(event));
	}
	rcu_read_unlock();
}

/* These cost so little that they stay, which spares each start and stop patching their code. */
static const struct ltt_probe probes[] = {
	LTT_PROBE(sched_process_fork, probe_fork),
	LTT_PROBE(sched_process_exec, probe_exec),
	LTT_PROBE(sched_process_exit, probe_exit),
};

int __init ltt_sched_events_init(void)
{
	return ltt_probes_register(probes, ARRAY_SIZE(probes));
}

void ltt_sched_events_exit(void)
{
	ltt_probes_unregister(probes, ARRAY_SIZE(probes));
}
