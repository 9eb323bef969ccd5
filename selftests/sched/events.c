// SPDX-License-Identifier: GPL-2.0
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/prctl.h>

#include "../abi/must.h"
#include "../abi/system.h"
#include "events.h"

#define TIDS_MAX (4 << 20)

struct ltt_start_args make_start_sched(enum ltt_scope_type scope, uint32_t target)
{
	struct ltt_start_args args = make_start(scope, target);

	args.flags = LTT_START_SCHED;
	args.buffer_size = 2 << 20;
	return args;
}

const struct event *find_event(const struct log *log, const struct event *after, pid_t tid,
			       enum ltt_sched_event id)
{
	for (size_t i = after ? after - log->events + 1 : 0; i < log->count; i++) {
		if (is_sched(&log->events[i], id) && log->events[i].thread.tid == (uint32_t)tid)
			return &log->events[i];
	}
	return NULL;
}

const struct event *find_sleep(const struct log *log, pid_t tid, int call)
{
	const struct event *event = NULL, *last = NULL;

	while ((event = find_event(log, event, tid, LTT_SCHED_OFF_CPU))) {
		struct ltt_sched_off_cpu off = off_cpu_of(event);

		if (off.reason == LTT_OFF_CPU_SLEEPING && off.call == call)
			last = event;
	}
	return last;
}

struct ltt_sched_off_cpu off_cpu_of(const struct event *event)
{
	struct ltt_sched_off_cpu off;

	must(event && is_sched(event, LTT_SCHED_OFF_CPU) && event->size == sizeof(off));
	memcpy(&off, event->data, sizeof(off));
	must(off.has_arg ? off.place == LTT_PLACE_CALL : !off.arg);
	must(off.place == LTT_PLACE_CALL ? off.call >= 0 && off.abi : off.call == -1 && !off.abi);
	return off;
}

struct ltt_sched_task other_of(const struct event *event)
{
	struct ltt_sched_task task;

	must(event);
	if (is_sched(event, LTT_SCHED_OFF_CPU)) {
		task = off_cpu_of(event).next;
	} else {
		must_eq(sizeof(task), event->size);
		memcpy(&task, event->data, sizeof(task));
	}
	if (task.kind != LTT_TASK_THREAD)
		must(!memcmp(&task, &(struct ltt_sched_task){ .kind = task.kind }, sizeof(task)));
	for (size_t i = strnlen(task.comm, LTT_COMM_SIZE - 1); i < LTT_COMM_SIZE; i++)
		must_eq(0, task.comm[i]);
	return task;
}

pid_t spawn_tied(void)
{
	pid_t child = spawn();

	if (!child)
		must(!prctl(PR_SET_PDEATHSIG, SIGKILL));
	return child;
}

static bool is_off_cpu(pid_t pid, char state)
{
	char path[64];

	/* The kernel answers this only once the process has left its CPU. */
	sprintf(path, "/proc/%d/syscall", pid);
	return process_state(pid) == state && strcmp(read_text(path), "running\n");
}

void wait_until_off_cpu(pid_t pid, char state)
{
	eventually(is_off_cpu(pid, state));
}

enum state {
	UNSEEN,
	RUNNING,
	RUNNABLE,
	ASLEEP,
	GONE_FOR_GOOD
};

struct history {
	uint8_t state;
	bool has_slept; /* before that, its wake-up may have come before the trace began */
	bool woken;
};

/* Returns whether the event is possible after those before it. */
static bool take_step(struct history *threads, const struct event *event)
{
	struct history *thread = &threads[event->thread.tid];
	const struct history before = *thread;

	if (is_sched(event, LTT_SCHED_WAKEUP)) {
		thread->woken = true;
		return before.state != GONE_FOR_GOOD;
	}
	thread->state = RUNNING;
	if (is_sched(event, LTT_SCHED_ON_CPU) && before.state == ASLEEP) {
		thread->woken = false;
		thread->has_slept = true;
		return before.woken || !before.has_slept;
	}
	if (is_sched(event, LTT_SCHED_ON_CPU))
		return before.state == RUNNABLE || before.state == UNSEEN;

	if (is_sched(event, LTT_SCHED_OFF_CPU))
		thread->state = off_cpu_of(event).reason ? ASLEEP : RUNNABLE;
	else if (is_sched(event, LTT_SCHED_EXIT))
		thread->state = GONE_FOR_GOOD;
	else if (is_sched(event, LTT_SCHED_FORK))
		threads[event_word(event, 1)] = (struct history){ .state = RUNNABLE };
	return before.state == RUNNING || before.state == UNSEEN;
}

/* Shows what led to the event at @last. */
static void show_history(const struct log *log, size_t last)
{
	const struct ltt_thread *thread = &log->events[last].thread;

	dprintf(STDOUT_FILENO, "# %s %u, newest first:\n", thread->comm, thread->tid);
	for (size_t i = last + 1, shown = 0; i-- && shown < 6;) {
		const struct event *event = &log->events[i];

		if (event->thread.tid != thread->tid)
			continue;
		dprintf(STDOUT_FILENO, "# %llu on CPU %u: event %u of facility %x\n",
			(unsigned long long)event->time, event->cpu, event->id, event->fac_id);
		shown++;
	}
}

/*
 * In a log with no loss, of threads that stay in the scope and of which only first ones exec:
 * a thread is on a CPU and off it in turn, writes only while it is on one, is woken from each
 * sleep, and has no event after its exit. Returns the number of switches.
 */
size_t check_histories(const struct log *log)
{
	struct history *threads = calloc(TIDS_MAX, sizeof(*threads));
	size_t switches = 0;

	must(threads && !log->discarded && !log->skipped);
	for (size_t i = 0; i < log->count; i++) {
		const struct event *event = &log->events[i];

		must(event->thread.tid && event->thread.tid < TIDS_MAX);
		if (!take_step(threads, event)) {
			show_history(log, i);
			must_fail(__FILE__, __LINE__, "the history is impossible");
		}
		switches += is_sched(event, LTT_SCHED_OFF_CPU);
	}
	free(threads);
	return switches;
}
