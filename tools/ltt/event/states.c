// SPDX-License-Identifier: GPL-2.0
#include "event/states.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "event/sched_event.h"
#include "event/turns.h"

struct life_key {
	uint64_t coverage;
	int64_t tid;
};

/**
 * struct follower - what is needed to follow a life
 * @life: the results
 * @ledger: for its spans
 * @coverage: of its recording
 * @pid: of its process
 * @born: the time of its first event
 * @since: where its present stretch began
 * @state: that it is believed to be in since then
 * @cpu: on which it runs
 * @cause: as far as the stretch's beginning tells it; this holds no span
 * @woken_early: a wake-up has come since it last got a CPU, and has ended no wait
 * @over: nothing more of it can come
 */
struct follower {
	struct life life;
	struct ledger ledger;
	const struct coverage *coverage;
	int64_t pid;
	int64_t born, since;
	enum thread_state state;
	int64_t cpu;
	struct cause cause;
	bool woken_early;
	bool over;
};

static struct follower **slot_of(struct states *states, const struct coverage *coverage,
				 int64_t tid)
{
	const struct life_key key = { (uintptr_t)coverage, tid };

	return map_obtain(&states->living, &key, sizeof(key), sizeof(struct follower *));
}

/* Returns NULL unless that thread is being followed. */
static struct follower *find(const struct states *states, const struct coverage *coverage,
			     int64_t pid, int64_t tid)
{
	const struct life_key key = { (uintptr_t)coverage, tid };
	struct follower **slot = map_find(&states->living, &key, sizeof(key));

	return slot && !(*slot)->over && (*slot)->pid == pid ? *slot : NULL;
}

/* If the tid's last owner seems to live, its exit was not recorded. */
static void give_tid(struct states *states, struct follower *follower, int64_t tid)
{
	struct follower **slot = slot_of(states, follower->coverage, tid);

	if (*slot)
		(*slot)->over = true;
	*slot = follower;
}

static struct follower *begin_life(struct states *states, const struct coverage *coverage,
				   int64_t pid, int64_t tid, enum thread_state state)
{
	struct follower *follower = xmalloc(sizeof(*follower));

	*follower = (struct follower){
		.life = { .index = states->num_lives, .split.by_kind = true },
		.coverage = coverage,
		.pid = pid,
		.born = coverage->now,
		.since = coverage->now,
		.state = state,
	};
	APPEND(states->lives, states->num_lives, &follower->life);
	give_tid(states, follower, tid);
	return follower;
}

static bool is_wanted(const struct states *states, const struct life *life)
{
	return filter_takes_ids(states->filter, life->thread->process->pid, life->thread->tid);
}

static bool has_switches(const struct coverage *coverage)
{
	return coverage_records(coverage, LTT_SCHED_OFF_CPU) &&
	       coverage_records(coverage, LTT_SCHED_ON_CPU);
}

/* A running thread can leave its CPU only there, but any CPU can wake one and run it. */
static bool is_proven(const struct follower *follower, enum thread_state state)
{
	const struct coverage *coverage = follower->coverage;

	if (!has_switches(coverage))
		return false;
	if (state == STATE_RUNNING)
		return coverage_is_whole_on(coverage, follower->cpu, follower->since);
	if (follower->state == STATE_BLOCKED && !coverage_records(coverage, LTT_SCHED_WAKEUP))
		return false;
	return coverage_is_whole(coverage, follower->since);
}

/* Books the time up to @now as a stretch in @state. */
static void book_stretch(struct states *states, struct follower *follower, enum thread_state state,
			 int64_t now, const struct follower *waker)
{
	struct life *life = &follower->life;
	struct stretch stretch = {
		.life = life,
		.begin = MAX(follower->since, states->since),
		.end = MIN(now, states->until),
		.state = state,
		.cause = &follower->cause,
		.cpu = follower->cpu,
	};

	follower->since = now;
	if (stretch.begin > stretch.end)
		return;
	life->chosen = is_wanted(states, life);
	if (stretch.begin == stretch.end)
		return;
	ledger_book(&follower->ledger, stretch.state, stretch.cause,
		    (uint64_t)stretch.end - stretch.begin);
	if (!life->chosen)
		return;
	split_add(&life->split, stretch.state, stretch.cause,
		  (uint64_t)stretch.end - stretch.begin);
	if (waker && stretch.state == STATE_BLOCKED && stretch.end == now &&
	    is_wanted(states, &waker->life))
		stretch.waker = &waker->life;
	if (states->handler)
		states->handler(&stretch, states->context);
}

/* Ends the present stretch now. It was in @state, unless events may be missing. */
static void end_stretch(struct states *states, struct follower *follower, enum thread_state state,
			const struct follower *waker)
{
	book_stretch(states, follower, is_proven(follower, state) ? state : STATE_UNKNOWN,
		     follower->coverage->now, waker);
}

static void enter(struct follower *follower, enum thread_state state)
{
	follower->state = state;
	follower->cause = (struct cause){};
}

/* For an event that only a running thread can write. */
static void take_sign_of_running(struct states *states, struct follower *follower, int64_t cpu)
{
	const bool ran = follower->state == STATE_RUNNING && follower->cpu == cpu;

	end_stretch(states, follower, ran ? STATE_RUNNING : STATE_UNKNOWN, NULL);
	follower->state = STATE_RUNNING;
	follower->cpu = cpu;
}

static void take_off_cpu(struct follower *follower, const struct ltt_sched_off_cpu *event)
{
	struct cause *cause = &follower->cause;

	enter(follower, event->reason == LTT_OFF_CPU_PREEMPTED ? STATE_RUNNABLE : STATE_BLOCKED);
	if (event->reason == LTT_OFF_CPU_PREEMPTED)
		*cause = (struct cause){ .has_task = true, .task = event->next };
	else if (event->reason == LTT_OFF_CPU_STOPPED)
		cause->site.place = PLACE_STOPPED;
	else
		cause->site = (struct site){ event->place, event->abi, event->call, event->has_arg,
					     event->arg };
}

/* After a loss, a span that looks open may have ended, or have another inside it. */
static struct span_tag *innermost_span(const struct states *states, const struct follower *follower)
{
	struct span *span = pairing_innermost(states->pairing, follower->life.thread);

	if (!span || span->begin < follower->born ||
	    !coverage_is_whole(follower->coverage, span->begin))
		return NULL;
	return span_tag(span);
}

static void take_wakeup(struct states *states, struct follower *follower,
			const struct ltt_sched_task *task)
{
	const struct follower *waker = NULL;

	if (follower->state == STATE_BLOCKED) {
		if (task->kind == LTT_TASK_THREAD)
			waker = find(states, follower->coverage, task->pid, task->tid);
		if (waker && !waker->life.thread)
			waker = NULL;
		follower->cause.has_task = true;
		follower->cause.task = *task;
		follower->cause.span = waker ? innermost_span(states, waker) : NULL;
		end_stretch(states, follower, STATE_BLOCKED, waker);
		enter(follower, STATE_RUNNABLE);
		follower->woken_early = false;
		return;
	}
	follower->woken_early = true;
	if (follower->state == STATE_UNKNOWN) {
		end_stretch(states, follower, STATE_UNKNOWN, NULL);
		enter(follower, STATE_RUNNABLE);
	}
}

static struct turns *turns_of(struct states *states, const struct coverage *coverage, int64_t cpu)
{
	const int64_t key[] = { (uintptr_t)coverage, cpu };

	return map_obtain(&states->turns, key, sizeof(key), sizeof(struct turns));
}

static void end_own_turn(struct states *states, const struct coverage *coverage,
			 const struct event *event)
{
	const struct writer *writer = event->writer;
	struct ltt_sched_task task = { LTT_TASK_THREAD, writer->pid, writer->tid, "" };

	if (writer->comm)
		memcpy(task.comm, writer->comm, strnlen(writer->comm, sizeof(task.comm)));
	turns_add(turns_of(states, coverage, event->cpu), coverage->now, &task);
}

/*
 * Divides a wait among those who had the CPU meanwhile. Otherwise a helper that ran for a moment
 * at its end would be blamed for a hog's time. While the CPU was idle, the thread was behind
 * whoever preempted it.
 */
static void end_wait_for_cpu(struct states *states, struct follower *follower,
			     const struct turns *turns)
{
	const struct cause preempter = follower->cause;

	for (size_t age = turns_count_after(turns, follower->since); age--;) {
		const struct turn *turn = turns_get(turns, age);

		follower->cause = turn->task.kind == LTT_TASK_IDLE && preempter.has_task ?
					  preempter :
					  (struct cause){ .has_task = true, .task = turn->task };
		book_stretch(states, follower, STATE_RUNNABLE, turn->end, NULL);
	}
}

static void take_on_cpu(struct states *states, struct follower *follower,
			const struct ltt_sched_task *prev, int64_t cpu)
{
	/* A wake-up from another CPU can overtake the switch that it undoes. */
	const bool could_run = follower->state == STATE_RUNNABLE ||
			       (follower->state == STATE_BLOCKED && follower->woken_early);
	struct turns *turns = turns_of(states, follower->coverage, cpu);

	turns_add(turns, follower->coverage->now, prev);
	if (could_run && is_proven(follower, STATE_RUNNABLE))
		end_wait_for_cpu(states, follower, turns);
	end_stretch(states, follower, STATE_UNKNOWN, NULL);
	enter(follower, STATE_RUNNING);
	follower->cpu = cpu;
	follower->woken_early = false;
}

static void take_exit(const struct states *states, struct follower *follower,
		      const struct ltt_sched_exit *exit)
{
	struct life *life = &follower->life;

	follower->over = true;
	life->exit = *exit;
	life->exit_time = follower->since;
	life->exited = life->exit_time >= states->since && life->exit_time <= states->until;
}

/*
 * A thread that calls exec() takes over the tid of its process's first. If it has left the CPU
 * since it got that, it is being followed as a new thread already, and stays so.
 */
static void change_tid(struct states *states, const struct coverage *coverage,
		       const struct writer *writer, int64_t old_tid)
{
	struct follower *old = find(states, coverage, writer->pid, old_tid);
	const struct follower *new = find(states, coverage, writer->pid, writer->tid);

	if (!old || old == new)
		return;
	map_remove(&states->living, slot_of(states, coverage, old_tid));
	if (new &&new->born >= old->since)
		old->over = true;
	else
		give_tid(states, old, writer->tid);
}

static struct follower *follow(struct states *states, const struct coverage *coverage,
			       const struct event *event)
{
	const struct writer *writer = event->writer;
	struct follower *follower = find(states, coverage, writer->pid, writer->tid);

	if (!follower)
		follower = begin_life(states, coverage, writer->pid, writer->tid, STATE_UNKNOWN);
	follower->life.thread = registry_thread(states->registry, event);
	if (event->time <= states->until || !follower->life.chosen)
		follower->life.comm = follower->life.thread->name;
	states->current = follower;
	return follower;
}

static void take_sched_event(struct states *states, const struct coverage *coverage,
			     const struct event *event)
{
	const enum ltt_sched_event which = event->type->sched_event;
	union sched_event says;
	const bool sound = sched_event_read(event, &says);
	struct follower *follower;

	if (sound && which == LTT_SCHED_EXEC)
		change_tid(states, coverage, event->writer, says.old_tid);
	follower = follow(states, coverage, event);
	if (!sound) {
		end_stretch(states, follower, STATE_UNKNOWN, NULL);
		enter(follower, STATE_UNKNOWN);
		return;
	}

	states->took_switch = which <= LTT_SCHED_ON_CPU && has_switches(coverage);
	if (which != LTT_SCHED_WAKEUP && which != LTT_SCHED_ON_CPU)
		take_sign_of_running(states, follower, event->cpu);
	switch (which) {
	case LTT_SCHED_OFF_CPU:
		take_off_cpu(follower, &says.off_cpu);
		end_own_turn(states, coverage, event);
		break;
	case LTT_SCHED_WAKEUP:
		take_wakeup(states, follower, &says.waker);
		break;
	case LTT_SCHED_ON_CPU:
		take_on_cpu(states, follower, &says.prev, event->cpu);
		break;
	case LTT_SCHED_FORK:
		if (says.fork.child_tid)
			begin_life(states, coverage, says.fork.child_pid, says.fork.child_tid,
				   STATE_RUNNABLE);
		break;
	case LTT_SCHED_EXEC:
		break;
	case LTT_SCHED_EXIT:
		take_exit(states, follower, &says.exit);
		break;
	}
}

void states_take_event(struct states *states, struct coverage *coverage, const struct event *event)
{
	states->current = NULL;
	states->took_switch = false;
	if (!coverage || event->time == EVENT_NO_TIME)
		return;
	coverage_advance(coverage, event->time);
	/* All the threads that the recorder's pid namespace cannot see have the tid 0. */
	if (event->writer->tid <= 0)
		return;
	if (event->type->is_sched)
		take_sched_event(states, coverage, event);
	else
		take_sign_of_running(states, follow(states, coverage, event), event->cpu);
}

void states_finish(struct states *states)
{
	for (size_t i = 0; i < states->num_lives; i++) {
		struct follower *follower = container_of(states->lives[i], struct follower, life);

		/* A child that has had no event of its own may be outside the trace's scope. */
		if (follower->over || !follower->life.thread)
			continue;
		if (state_is_wait(follower->state))
			end_stretch(states, follower, follower->state, NULL);
	}
	states->current = NULL;
}

void states_free(struct states *states)
{
	for (size_t i = 0; i < states->num_lives; i++) {
		split_free(&states->lives[i]->split);
		free(container_of(states->lives[i], struct follower, life));
	}
	free(states->lives);
	map_clear(&states->turns);
	map_clear(&states->living);
}

struct ledger *states_ledger(const struct states *states)
{
	return states->current ? &states->current->ledger : NULL;
}
