// SPDX-License-Identifier: GPL-2.0
#include "sink/split_json.h"

#include <inttypes.h>

#include "event/span.h"
#include "sink/causes.h"
#include "sink/render.h"

static void put_span(struct outbuf *out, const struct cause *cause)
{
	static const struct values no_fields;

	if (!cause->span) {
		put_string(out, "null");
		return;
	}
	put_string(out, "{\"name\":");
	render_string_json(out, cause->span->kind->name);
	put_string(out, ",\"fields\":");
	render_values_json(out, cause->mixed_spans ? &no_fields : &cause->span->fields);
	put_char(out, '}');
}

static void put_task(struct outbuf *out, const struct cause *cause)
{
	static const char *const kinds[] = {
		[LTT_TASK_HIDDEN] = "another task",
		[LTT_TASK_THREAD] = "thread",
		[LTT_TASK_IDLE] = "idle",
		[LTT_TASK_INTERRUPT] = "interrupt",
	};
	const struct ltt_sched_task *task = &cause->task;

	if (!cause->has_task) {
		put_string(out, "null");
		return;
	}
	put_format(out, "{\"kind\":\"%s\"", kinds[task->kind]);
	if (task->kind == LTT_TASK_THREAD) {
		put_format(out, ",\"pid\":%" PRIu32 ",\"tid\":%" PRIu32 ",\"comm\":", task->pid,
			   task->tid);
		render_string_json(out, task->comm);
		put_string(out, ",\"span\":");
		put_span(out, cause);
	}
	put_char(out, '}');
}

static void put_site(struct outbuf *out, const struct part *part)
{
	const struct site *site = &part->cause.site;

	put_string(out, "\"call\":");
	render_string_json(out, part->detail == PART_REST ? "other" : cause_site_name(site).text);
	put_string(out, ",\"arg\":");
	render_string_json(out, site->has_arg ? cause_argument(site).text : NULL);
	put_char(out, ',');
}

static void put_waits(struct outbuf *out, const struct parts *parts, enum thread_state state)
{
	const char *separator = "{";

	put_char(out, '[');
	for (const struct part *part = parts->items; part != parts->items + parts->count; part++) {
		if (part->state != state)
			continue;
		put_string(out, separator);
		separator = ",{";
		if (state == STATE_BLOCKED)
			put_site(out, part);
		put_format(out, "\"total_ns\":%" PRIu64 ",\"%s\":", part->ns,
			   state == STATE_BLOCKED ? "woken_by" : "task");
		put_task(out, &part->cause);
		put_string(out, part->detail == PART_WHOLE ? "}" : ",\"rest\":true}");
	}
	put_char(out, ']');
}

void split_json_put(struct outbuf *out, const struct split *split)
{
	struct parts parts;

	for (enum thread_state state = 0; state < NUM_STATES; state++)
		put_format(out, ",\"%s_ns\":%" PRIu64, cause_state_key(state), split->ns[state]);
	split_parts(split, &parts);
	put_string(out, ",\"blocked_in\":");
	put_waits(out, &parts, STATE_BLOCKED);
	put_string(out, ",\"behind\":");
	put_waits(out, &parts, STATE_RUNNABLE);
}
