// SPDX-License-Identifier: GPL-2.0
#include "commands/watch_incident.h"

#include <inttypes.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/text.h"
#include "sink/page.h"
#include "sink/render.h"

#define PREFIX "LTT_TRIGGER"
/* An event may have 64 KiB, in a thousand fields. Many incidents may wait, and exec has limits. */
#define TEXT_MAX 1000
#define VALUE_MAX 4096
#define VARIABLES_MAX (32 << 10)

/* Ends what began at @start within @max bytes, and between two characters. */
static void cut(struct outbuf *out, size_t start, size_t max)
{
	if (outbuf_size(out) - start <= max)
		return;
	for (out->next = out->start + start + max - strlen(LTT_STRING_CUT);
	     out->next > out->start + start && text_is_continuation(*out->next);)
		out->next--;
	put_string(out, LTT_STRING_CUT);
}

static const char *name_of(const struct firing *firing)
{
	return firing->span ? firing->span->kind->name : firing->event->type->name;
}

static void put_fields(struct outbuf *out, const struct values *fields)
{
	if (fields->count)
		put_char(out, ' ');
	render_values_text(out, fields, false);
}

static char *describe(const struct firing *firing)
{
	const struct event *event = firing->event;
	const uint64_t duration = firing->time - event->time;
	struct outbuf out = {};

	put_terminal(&out, name_of(firing), strlen(name_of(firing)));
	put_string(&out, " in ");
	render_thread_text(&out, event->writer->comm, event->writer->pid, event->writer->tid);
	if (firing->span && firing->span->state != SPAN_OPEN)
		put_format(&out, ", which took %s", text_duration(duration).text);
	else if (firing->span && duration)
		put_format(&out, ", still open after %s", text_duration(duration).text);
	else if (firing->span)
		put_string(&out, ", as it began");
	if (event->fields.count || (firing->span && firing->span->last.fields.count))
		put_char(&out, ':');
	put_fields(&out, &event->fields);
	if (firing->span)
		put_fields(&out, &firing->span->last.fields);
	cut(&out, 0, TEXT_MAX);
	return outbuf_take(&out);
}

static void add_text(struct outbuf *out, const char *suffix, const char *text)
{
	put_format(out, PREFIX "%s=%.*s", suffix, VALUE_MAX, text ?: "");
	put_char(out, '\0');
}

static void add_number(struct outbuf *out, const char *suffix, int64_t number)
{
	put_format(out, PREFIX "%s=%" PRId64, suffix, number);
	put_char(out, '\0');
}

/* A field's name has only letters, digits and '_', and its text has no NUL. */
static void add_fields(struct outbuf *out, const struct values *fields)
{
	for (size_t i = 0; i < fields->count && outbuf_size(out) < VARIABLES_MAX;
	     i = value_next(&fields->items[i]) - fields->items) {
		const struct value *value = &fields->items[i];
		size_t start;

		put_format(out, PREFIX "_FIELD_%s=", value->name);
		start = outbuf_size(out);
		if (value->type <= VALUE_TEXT)
			value_put_scalar(out, value);
		else if (value->type != VALUE_NULL)
			render_value_text(out, value);
		cut(out, start, VALUE_MAX);
		put_char(out, '\0');
	}
}

struct incident *incident_new(const struct firing *firing)
{
	struct incident *incident = xmalloc(sizeof(*incident));
	struct outbuf *variables = &incident->variables;
	const struct event *event = firing->event;

	*incident = (struct incident){ .time = firing->time,
				       .since = event->time,
				       .cpu = event->cpu,
				       .text = describe(firing) };
	add_text(variables, "", incident->text);
	add_text(variables, "_EVENT", name_of(firing));
	add_text(variables, "_COMM", event->writer->comm);
	add_number(variables, "_PID", event->writer->pid);
	add_number(variables, "_TID", event->writer->tid);
	add_fields(variables, &event->fields);
	if (firing->span) {
		add_number(variables, "_DURATION_NS", firing->time - event->time);
		add_fields(variables, &firing->span->last.fields);
	}
	return incident;
}

void incident_free(struct incident *incident)
{
	outbuf_free(&incident->variables);
	free(incident->text);
	free(incident);
}

void incident_export(const struct incident *incident)
{
	const struct outbuf *variables = &incident->variables;
	char **kept = environ;

	for (char **each = environ; *each; each++) {
		if (strncmp(*each, PREFIX, strlen(PREFIX)))
			*kept++ = *each;
	}
	*kept = NULL;
	for (char *next = variables->start; next < variables->next; next += strlen(next) + 1)
		putenv(next);
}
