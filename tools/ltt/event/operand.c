// SPDX-License-Identifier: GPL-2.0
#include "event/operand.h"

#include <ctype.h>
#include <errno.h>
#include <strings.h>

#define WORD_CHARACTERS "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_"

struct variable {
	const char *name;
	enum operand_type type;
};

static const struct variable variables[] = {
	{ "event", OPERAND_EVENT },	  { "pid", OPERAND_PID },
	{ "tid", OPERAND_TID },		  { "comm", OPERAND_COMM },
	{ "cpu", OPERAND_CPU },		  { "span", OPERAND_SPAN },
	{ "duration", OPERAND_DURATION }, {},
};

/* LTTng's contexts for which a writer has members of its own */
static const struct variable contexts[] = {
	{ "vpid", OPERAND_PID },
	{ "pid", OPERAND_PID },
	{ "vtid", OPERAND_TID },
	{ "tid", OPERAND_TID },
	{ "procname", OPERAND_COMM },
	{ "cpu_id", OPERAND_CPU },
	{},
};

static bool is_word(const char *word, size_t length, const char *wanted)
{
	return strlen(wanted) == length && !strncasecmp(word, wanted, length);
}

/* OPERAND_CONTEXT if there is none. */
static enum operand_type find_variable(const struct variable *list, const char *word, size_t length)
{
	for (; list->name; list++) {
		if (is_word(word, length, list->name))
			return list->type;
	}
	return OPERAND_CONTEXT;
}

bool operand_is_variable(const char *name)
{
	return find_variable(variables, name, strlen(name)) != OPERAND_CONTEXT;
}

bool operand_starts_with(char c)
{
	return c == '$' || (c && strchr(WORD_CHARACTERS, c) && !isdigit((unsigned char)c));
}

static const char *parse_name(struct operand *operand, const char *text, struct mistake *mistake)
{
	const int length = strspn(text, WORD_CHARACTERS);

	if (!length)
		return mistake_set(mistake, text, "a field's name is missing");
	APPEND(operand->path, operand->path_length,
	       ((struct path_step){ .name = xasprintf("%.*s", length, text) }));
	return text + length;
}

static const char *parse_index(struct operand *operand, const char *text, struct mistake *mistake)
{
	struct path_step step = {};
	char *end;

	text += strspn(text, " ");
	errno = 0;
	step.index = strtoull(text, &end, 0);
	if (!isdigit((unsigned char)*text) || errno)
		return mistake_set(mistake, text, "an index is a whole number, from 0");
	end += strspn(end, " ");
	if (*end != ']')
		return mistake_set(mistake, end, "a ] is missing");
	APPEND(operand->path, operand->path_length, step);
	return end + 1;
}

/* LTTng stores $app.PROVIDER:NAME as the context _app_PROVIDER_NAME. */
static const char *parse_app(struct operand *operand, const char *text, struct mistake *mistake)
{
	const int length = strspn(text, WORD_CHARACTERS ".:");
	char *name;

	if (!memchr(text, ':', length))
		return mistake_set(mistake, text, "$app. is followed by PROVIDER:NAME");
	name = xasprintf("_app_%.*s", length, text);
	for (char *c = name; (c = strpbrk(c, ".:"));)
		*c = '_';
	APPEND(operand->path, operand->path_length, ((struct path_step){ .name = name }));
	return text + length;
}

static const char *parse_variable(struct operand *operand, const char *text,
				  struct mistake *mistake)
{
	const size_t length = strspn(++text, WORD_CHARACTERS);
	const char *rest = text + length;

	operand->type = find_variable(variables, text, length);
	operand->stand_in = operand->type;
	if (operand->type != OPERAND_CONTEXT)
		return rest;
	if (is_word(text, length, "app") && *rest == '.')
		return parse_app(operand, rest + 1, mistake);
	if (!is_word(text, length, "ctx") || *rest != '.')
		return mistake_set(
			mistake, text - 1,
			"the names with a $ are $event, $pid, $tid, $comm, $cpu, $span, $duration and $ctx.NAME; a field has no $");
	operand->stand_in = find_variable(contexts, rest + 1, strspn(rest + 1, WORD_CHARACTERS));
	return parse_name(operand, rest + 1, mistake);
}

const char *operand_parse(struct operand *operand, const char *text, struct mistake *mistake)
{
	const char *rest;

	*operand = (struct operand){};
	rest = *text == '$' ? parse_variable(operand, text, mistake) :
			      parse_name(operand, text, mistake);
	while (rest && operand->path_length && (*rest == '.' || *rest == '['))
		rest = (*rest == '.' ? parse_name : parse_index)(operand, rest + 1, mistake);
	if (rest)
		operand->text = xasprintf("%.*s", (int)(rest - text), text);
	operand->met = operand->stand_in > OPERAND_CONTEXT;
	return rest;
}

void operand_free(struct operand *operand)
{
	for (size_t i = 0; i < operand->path_length; i++)
		free(operand->path[i].name);
	free(operand->path);
	free(operand->similar);
	free(operand->text);
}

static const struct value *number(struct value *room, enum value_type type, uint64_t bits)
{
	*room = (struct value){ .type = type, .u = bits };
	return room;
}

static const struct value *known_number(struct value *room, int64_t value)
{
	return value == EVENT_UNKNOWN ? NULL : number(room, VALUE_SIGNED, value);
}

static const struct value *text_value(struct value *room, const char *text)
{
	if (!text || !*text)
		return NULL;
	*room = (struct value){ .type = VALUE_TEXT, .data = text, .length = strlen(text) };
	return room;
}

static const struct value *find_part(const struct value *whole, const struct path_step *step,
				     struct value *room)
{
	uint64_t index = 0;

	if (!step->name && value_has_data(whole) && step->index < whole->length)
		return number(room, VALUE_UNSIGNED, (uint8_t)whole->data[step->index]);
	if (whole->type != (step->name ? VALUE_STRUCT : VALUE_ARRAY))
		return NULL;
	for (const struct value *part = whole + 1; part->type != VALUE_END;
	     part = value_next(part)) {
		if (step->name ? !strcmp(part->name, step->name) : index++ == step->index)
			return part;
	}
	return NULL;
}

static inline const struct value *follow_path(const struct operand *operand,
					      const struct values *values, struct value *room)
{
	const struct value *value = values->count ? values_find(values, operand->path->name) : NULL;

	for (size_t i = 1; value && unlikely(i < operand->path_length); i++)
		value = find_part(value, &operand->path[i], room);
	return value && value->type != VALUE_NULL ? value : NULL;
}

static inline const struct value *in_context(const struct operand *operand,
					     const struct values *context, struct value *room)
{
	return operand->type == OPERAND_CONTEXT && context ? follow_path(operand, context, room) :
							     NULL;
}

static const struct value *of_event(const struct operand *operand, const struct event *event,
				    struct value *room)
{
	const struct value *value = in_context(operand, &event->writer->context, room);

	if (value)
		return value;
	switch (operand->stand_in) {
	case OPERAND_FIELD:
		return follow_path(operand, &event->fields, room);
	case OPERAND_EVENT:
		return text_value(room, event->type->name);
	case OPERAND_PID:
		return known_number(room, event->writer->pid);
	case OPERAND_TID:
		return known_number(room, event->writer->tid);
	case OPERAND_COMM:
		return text_value(room, event->writer->comm);
	case OPERAND_CPU:
		return known_number(room, event->cpu);
	default:
		return NULL;
	}
}

static inline const struct value *of_beginning(const struct operand *operand,
					       const struct span *span, struct value *room)
{
	const struct value *value = in_context(operand, span_context(span), room);

	if (value)
		return value;
	switch (operand->stand_in) {
	case OPERAND_FIELD:
		return follow_path(operand, &span->first.fields, room);
	case OPERAND_EVENT:
		return text_value(room, span->first.type->name);
	case OPERAND_PID:
		return known_number(room, span->pid);
	case OPERAND_TID:
		return known_number(room, span->tid);
	case OPERAND_COMM:
		return text_value(room, span->comm.text);
	case OPERAND_CPU:
		return known_number(room, span->cpu);
	case OPERAND_SPAN:
		return span->kind->phantom ? NULL : text_value(room, span->kind->name);
	case OPERAND_DURATION:
		if (span->state == SPAN_OPEN || span->kind->phantom)
			return NULL;
		return number(room, VALUE_UNSIGNED, span_duration(span));
	default:
		return NULL;
	}
}

static inline const struct value *of_end(const struct operand *operand,
					 const struct subject *subject, struct value *room)
{
	if (operand->type == OPERAND_FIELD)
		return follow_path(operand, &subject->span->last.fields, room);
	if (!subject->event || operand->type == OPERAND_EVENT)
		return NULL;
	return of_event(operand, subject->event, room);
}

const struct value *operand_value(const struct operand *operand, struct subject *subject,
				  struct value *room)
{
	const struct value *first, *last;
	struct value spare;

	if (!subject->span)
		return of_event(operand, subject->event, room);
	if (unlikely(subject->end_first))
		return of_end(operand, subject, room) ?: of_beginning(operand, subject->span, room);
	first = of_beginning(operand, subject->span, room);
	if (!first)
		return of_end(operand, subject, room);
	last = of_end(operand, subject, &spare);
	subject->ambiguous |= last && !value_equals(first, last);
	return first;
}

const char *operand_alias(const struct operand *operand, const struct subject *subject,
			  unsigned int index)
{
	const struct span *span = subject->span;

	if (!span || span->kind->phantom)
		return NULL;
	if (!index && (operand->type == OPERAND_EVENT || operand->type == OPERAND_SPAN))
		return span->kind->base->name;
	if (index == 1 && operand->type == OPERAND_EVENT && span->last.type)
		return span->last.type->name;
	return NULL;
}

void operand_look_for(struct operand *operand, const struct event *event)
{
	const struct values *values = operand->type == OPERAND_FIELD ? &event->fields :
								       &event->writer->context;
	struct value room;

	for (size_t i = 0; !operand->met && i < values->count;
	     i = value_next(&values->items[i]) - values->items) {
		const char *name = values->items[i].name;

		if ((*name ^ *operand->path->name) & ~('a' ^ 'A') ||
		    strcasecmp(name, operand->path->name))
			continue;
		if (!strcmp(name, operand->path->name))
			operand->met = operand->path_length == 1 ||
				       follow_path(operand, values, &room);
		else if (!operand->similar)
			operand->similar = xstrdup(name);
	}
}
