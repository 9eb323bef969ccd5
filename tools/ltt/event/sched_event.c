// SPDX-License-Identifier: GPL-2.0
#include "event/sched_event.h"

#include <string.h>
#include <sys/param.h>

#define TASK_FIELDS(name) ((const char *const[]){ name, name "_pid", name "_tid", name "_comm" })

struct cursor {
	const struct values *fields;
	const struct value *next;
	bool sound;
};

/* The fields are asked for in the kernel's order, so there is seldom a search. */
static const struct value *take(struct cursor *cursor, const char *name)
{
	const struct values *fields = cursor->fields;
	const struct value *value = cursor->next;

	if (value == fields->items + fields->count || strcmp(value->name, name))
		value = values_find(fields, name);
	if (value)
		cursor->next = value_next(value);
	return value;
}

static uint64_t take_number(struct cursor *cursor, const char *name)
{
	const struct value *value = take(cursor, name);

	if (value && (value->type == VALUE_UNSIGNED || value->type == VALUE_SIGNED ||
		      value->type == VALUE_BOOL))
		return value->u;
	cursor->sound = false;
	return 0;
}

/* A kind that a later kernel may add is a task that cannot be named. */
static void take_task(struct cursor *cursor, const char *const *names, struct ltt_sched_task *task)
{
	const uint64_t kind = take_number(cursor, names[0]);
	const struct value *comm;

	task->kind = kind <= LTT_TASK_INTERRUPT ? kind : LTT_TASK_HIDDEN;
	if (kind != LTT_TASK_THREAD)
		return;
	task->pid = take_number(cursor, names[1]);
	task->tid = take_number(cursor, names[2]);
	comm = take(cursor, names[3]);
	if (comm && comm->type == VALUE_TEXT)
		memcpy(task->comm, comm->data,
		       strnlen(comm->data, MIN(comm->length, sizeof(task->comm) - 1)));
	else
		cursor->sound = false;
}

static void take_off_cpu(struct cursor *cursor, struct ltt_sched_off_cpu *off_cpu)
{
	const uint64_t reason = take_number(cursor, "reason"), place = take_number(cursor, "place");

	cursor->sound &= reason <= LTT_OFF_CPU_STOPPED;
	off_cpu->reason = reason;
	off_cpu->place = place <= LTT_PLACE_KERNEL ? place : LTT_PLACE_UNKNOWN;
	if (place == LTT_PLACE_CALL) {
		off_cpu->has_arg = take_number(cursor, "has_arg") != 0;
		off_cpu->call = take_number(cursor, "call");
		off_cpu->arg = off_cpu->has_arg ? take_number(cursor, "arg") : 0;
		off_cpu->abi = take_number(cursor, "abi");
	}
	if (reason == LTT_OFF_CPU_PREEMPTED)
		take_task(cursor, TASK_FIELDS("next"), &off_cpu->next);
}

bool sched_event_read(const struct event *event, union sched_event *result)
{
	struct cursor cursor = { &event->fields, event->fields.items, true };

	memset(result, 0, sizeof(*result));
	if (!event->fields.count)
		return false;
	switch (event->type->sched_event) {
	case LTT_SCHED_OFF_CPU:
		take_off_cpu(&cursor, &result->off_cpu);
		break;
	case LTT_SCHED_WAKEUP:
		take_task(&cursor, TASK_FIELDS("waker"), &result->waker);
		break;
	case LTT_SCHED_ON_CPU:
		take_task(&cursor, TASK_FIELDS("prev"), &result->prev);
		break;
	case LTT_SCHED_FORK:
		result->fork.child_pid = take_number(&cursor, "child_pid");
		result->fork.child_tid = take_number(&cursor, "child_tid");
		break;
	case LTT_SCHED_EXEC:
		result->old_tid = take_number(&cursor, "old_tid");
		break;
	case LTT_SCHED_EXIT:
		result->exit.code = take_number(&cursor, "code");
		result->exit.signal = take_number(&cursor, "signal");
		break;
	}
	return cursor.sound;
}
