// SPDX-License-Identifier: GPL-2.0
#include "sink/causes.h"

#include <inttypes.h>
#include <linux/audit.h>
#include <stdio.h>

#include "event/span.h"
#include "sink/calls.h"
#include "sink/render.h"

/* PID_MAX_LIMIT. Descriptors and pids are below it, and addresses as a rule are not. */
#define SMALL_LIMIT (1 << 22)
/* Such as AT_FDCWD, or -1 for any child. No address is this near the top. */
#define NEGATIVE_MIN (-4095)

struct short_text cause_site_name(const struct site *site)
{
	static const char *const places[] = {
		[LTT_PLACE_UNKNOWN] = "unknown",
		[LTT_PLACE_PROGRAM] = "program",
		[LTT_PLACE_PAGE_FAULT] = "page fault",
		[LTT_PLACE_KERNEL] = "kernel",
	};
	struct short_text result;
	const char *name;

	if (site->place == LTT_PLACE_CALL)
		name = call_name(site->abi, site->call);
	else
		name = site->place == PLACE_STOPPED ? "stopped" : places[site->place];
	if (name)
		snprintf(result.text, sizeof(result.text), "%s", name);
	else
		snprintf(result.text, sizeof(result.text), "syscall_%" PRId32, site->call);
	return result;
}

struct short_text cause_argument(const struct site *site)
{
	const uint64_t arg = site->abi & __AUDIT_ARCH_64BIT ? site->arg : (uint32_t)site->arg;
	const uint32_t high = arg >> 32;
	const int32_t low = arg;
	struct short_text result = {};

	if (!site->has_arg)
		return result;
	/* A program that is not position-independent can have its locks at low addresses. */
	if ((arg < SMALL_LIMIT && strncmp(cause_site_name(site).text, "futex", strlen("futex"))) ||
	    (low < 0 && low >= NEGATIVE_MIN && (!high || high == UINT32_MAX)))
		snprintf(result.text, sizeof(result.text), "%" PRId32, low);
	else
		snprintf(result.text, sizeof(result.text), "0x%" PRIx64, arg);
	return result;
}

static void put_blocked(struct outbuf *out, const struct site *site)
{
	put_string(out, site->place == PLACE_STOPPED ? "stopped" : "blocked");
	if (site->place == LTT_PLACE_PAGE_FAULT)
		put_string(out, " in a page fault");
	else if (site->place == LTT_PLACE_KERNEL)
		put_string(out, " in the kernel");
	else if (site->place == LTT_PLACE_PROGRAM)
		put_string(out, " outside any call");
	else if (site->place == LTT_PLACE_CALL)
		put_format(out, " in %s", cause_site_name(site).text);
	if (site->has_arg)
		put_format(out, "(%s)", cause_argument(site).text);
}

const char *cause_state_key(enum thread_state state)
{
	static const char *const keys[] = {
		[STATE_RUNNING] = "running",
		[STATE_RUNNABLE] = "runnable",
		[STATE_BLOCKED] = "blocked",
		[STATE_UNKNOWN] = "unknown",
	};

	return keys[state];
}

const char *cause_state_name(enum thread_state state)
{
	return state == STATE_RUNNABLE ? "waiting for a CPU" : cause_state_key(state);
}

void cause_put_state(struct outbuf *out, enum thread_state state, const struct site *site)
{
	if (state == STATE_BLOCKED)
		put_blocked(out, site);
	else
		put_string(out, cause_state_name(state));
}

void cause_put_task(struct outbuf *out, const struct cause *cause)
{
	static const char *const kinds[] = {
		[LTT_TASK_HIDDEN] = "another task",
		[LTT_TASK_IDLE] = "an idle CPU",
		[LTT_TASK_INTERRUPT] = "an interrupt",
	};
	const struct ltt_sched_task *task = &cause->task;
	const struct span_tag *span = cause->span;

	if (task->kind != LTT_TASK_THREAD) {
		put_string(out, kinds[task->kind]);
		return;
	}
	put_terminal(out, task->comm, strlen(task->comm));
	put_format(out, " %" PRIu32, task->pid);
	if (task->tid != task->pid)
		put_format(out, "/%" PRIu32, task->tid);
	if (!span)
		return;
	put_string(out, " in ");
	put_terminal(out, span->kind->name, strlen(span->kind->name));
	if (span->fields.count && !cause->mixed_spans) {
		put_char(out, ' ');
		render_values_text(out, &span->fields, false);
	}
}

void cause_put_part(struct outbuf *out, const struct part *part)
{
	const struct cause *cause = &part->cause;

	cause_put_state(out, part->state, &cause->site);
	if (part->detail != PART_WHOLE) {
		put_string(out, ", other waits");
	} else if (cause->has_task && part->state == STATE_RUNNABLE &&
		   cause->task.kind == LTT_TASK_IDLE) {
		put_string(out, " that was idle");
	} else if (cause->has_task) {
		put_string(out, part->state == STATE_BLOCKED ? ", woken by " : ", behind ");
		cause_put_task(out, cause);
	}
}
