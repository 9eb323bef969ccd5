// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: fire EXPR <SCRIPT
 *
 * Gives a trigger made-up events, and prints "MS NAME PID/TID" whenever it fires. A line of the
 * script is one of these, where MS is a time:
 *
 *	MS PID/TID NAME [FIELD=NUMBER...]	an event
 *	MS lost MS				a loss, and when it was over
 *	MS wait					time passes
 *	MS memory				prints the bytes that are allocated
 *	MS globs				prints the events that EXPR needs
 *	MS needs NAME [FIELD]			prints whether it needs an event with that field alone
 */
#include <inttypes.h>
#include <malloc.h>

#include "base/clock.h"
#include "event/outlook.h"
#include "event/trigger.h"

static char *rest; /* of the line */

static char *next_word(void)
{
	return strtok_r(NULL, " \n", &rest);
}

static void print_firing(const struct firing *firing, void *context)
{
	const struct event *event = firing->event;

	(void)context;
	printf("%" PRIu64 " %s %" PRId64 "/%" PRId64 "\n", firing->time / NS_PER_MS,
	       firing->span ? firing->span->kind->name : event->type->name, event->writer->pid,
	       event->writer->tid);
}

/* A type owns its fields' names, which are in its copy of the line. */
struct line_type {
	struct event_type base;
	char line[256];
};

static void release(struct event_type *type)
{
	free(type);
}

static void take_event(struct trigger *trigger, int64_t time, const char *ids)
{
	static struct writer writer = { .comm = "made-up", .hostname = "" };
	static struct event event = { .writer = &writer };
	struct line_type *type = xcalloc(1, sizeof(*type));
	char *word;

	writer.pid = strtol(ids, &word, 10);
	writer.tid = strtol(word + 1, NULL, 10);
	if (writer.key.pid != writer.pid || writer.key.tid != writer.tid)
		writer.known = NULL;
	writer.key = (struct thread_key){ 0, writer.pid, writer.tid };

	snprintf(type->line, sizeof(type->line), "%s", rest);
	word = strtok_r(type->line, " \n", &rest);
	type->base = (struct event_type){ .name = word,
					  .is_sched = !strcmp(word, "linux:exit"),
					  .sched_event = LTT_SCHED_EXIT,
					  .references = 1,
					  .release = release };
	event.time = time;
	event.type = &type->base;
	event.fields.count = 0;
	while ((word = next_word())) {
		const char *name = strsep(&word, "=");

		values_add(&event.fields, name, VALUE_UNSIGNED)->u = strtoull(word, NULL, 10);
	}
	trigger_take_event(trigger, &event);
	event_type_put(&type->base);
}

static void print_globs(const struct expression *when)
{
	struct outbuf globs = {};

	if (!outlook_globs(when, &globs))
		puts("all");
	for (const char *glob = globs.start; glob < globs.next; glob += strlen(glob) + 1)
		puts(glob);
	outbuf_free(&globs);
}

static bool is_field(const char *name, const void *field)
{
	return field && !strcmp(name, field);
}

static void print_need(const struct expression *when)
{
	const char *name = next_word();

	puts(outlook_may_hold(when, name, is_field, next_word()) ? "yes" : "no");
}

int main(int argc, char **argv)
{
	struct expression when = {};
	struct mistake mistake;
	struct trigger *trigger;
	char line[256];

	if (argc != 2 || !expression_parse(&when, argv[1], &mistake))
		return 2;
	trigger = trigger_new(&when, print_firing, NULL);
	while (fgets(line, sizeof(line), stdin)) {
		const int64_t time = atoll(strtok_r(line, " ", &rest)) * NS_PER_MS;
		const char *word = next_word();

		trigger_pass_time(trigger, time);
		if (!strcmp(word, "lost"))
			trigger_take_loss(
				trigger, &(struct loss){ .until = atoll(next_word()) * NS_PER_MS });
		else if (!strcmp(word, "memory"))
			printf("%zu\n", mallinfo2().uordblks + mallinfo2().hblkhd);
		else if (!strcmp(word, "globs"))
			print_globs(&when);
		else if (!strcmp(word, "needs"))
			print_need(&when);
		else if (strcmp(word, "wait"))
			take_event(trigger, time, word);
	}
	if (trigger_count_given_up(trigger))
		puts("gave up");
	trigger_free(trigger);
	expression_free(&when);
	return 0;
}
