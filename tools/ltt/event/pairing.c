// SPDX-License-Identifier: GPL-2.0
#include "event/pairing.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "sink/format.h"
#include "base/map.h"
#include "base/message.h"
#include "base/put.h"
#include "base/text.h"

/* Beginnings whose ends never come must not fill the memory. */
#define OPEN_BYTES_MAX (32 << 20)
/* Beside a struct span and its fields: its stacks, its thread's name and malloc()'s share. */
#define OPEN_BYTES_EXTRA 320

struct span_stack {
	struct span *top;
};

/* With a field, the key goes on with the field's value. */
struct stack_key {
	uint64_t type; /* enum span_stack_type */
	uint64_t kind;
	struct writer writer;
};

struct kinds {
	struct span_kind **items;
	size_t count;
};

/* What the events of one name do. */
struct roles {
	bool known;
	struct kinds begins, ends;
};

TAILQ_HEAD(span_queue, span);

struct pairing {
	span_handler *handler;
	void *context;
	fields_writer *write_fields; /* NULL for text */

	struct kinds kinds;
	struct map kinds_by_stem, roles, stacks;
	struct span_queue open; /* the oldest first */
	size_t open_bytes;

	int64_t now, lost_until;
	uint64_t num_given_up;
	bool lacks_threads;

	/* Where fields and keys are put together. */
	FILE *draft;
	char *draft_text;
	size_t draft_size;
};

struct pairing *pairing_new(span_handler *handler, void *context)
{
	struct pairing *pairing = xcalloc(1, sizeof(*pairing));

	pairing->handler = handler;
	pairing->context = context;
	pairing->lost_until = INT64_MIN;
	TAILQ_INIT(&pairing->open);
	pairing->draft = xopen_memstream(&pairing->draft_text, &pairing->draft_size);
	return pairing;
}

void pairing_free(struct pairing *pairing)
{
	const struct map *all = &pairing->roles;

	for (struct roles *roles = map_next(all, NULL); roles; roles = map_next(all, roles)) {
		free(roles->begins.items);
		free(roles->ends.items);
	}
	for (size_t i = 0; i < pairing->kinds.count; i++) {
		free(pairing->kinds.items[i]->begin);
		free(pairing->kinds.items[i]->name);
		free(pairing->kinds.items[i]);
	}
	free(pairing->kinds.items);
	map_clear(&pairing->stacks);
	map_clear(&pairing->roles);
	map_clear(&pairing->kinds_by_stem);
	fclose(pairing->draft);
	free(pairing->draft_text);
	free(pairing);
}

void pairing_keep_fields_as(struct pairing *pairing, fields_writer *write)
{
	pairing->write_fields = write;
}

static void kinds_add(struct kinds *kinds, struct span_kind *kind)
{
	kinds->items = xreallocarray(kinds->items, kinds->count + 1, sizeof(kind));
	kinds->items[kinds->count++] = kind;
}

static struct span_kind *new_kind(struct pairing *pairing)
{
	struct span_kind *kind = xcalloc(1, sizeof(*kind));

	kind->index = pairing->kinds.count;
	kinds_add(&pairing->kinds, kind);
	return kind;
}

/* The length of @name without @suffix, or 0 if it does not end so. */
static int stem_length(const char *name, const char *suffix)
{
	size_t length = strlen(name), cut = strlen(suffix);

	return length > cut && !strcmp(name + length - cut, suffix) ? length - cut : 0;
}

void pairing_add_option(struct pairing *pairing, const char *text)
{
	struct span_kind *kind = new_kind(pairing);
	char *rest = xstrdup(text);
	int stem;

	kind->begin = strsep(&rest, ",");
	kind->end = strsep(&rest, ",");
	kind->field = strsep(&rest, ",");
	if (!*kind->begin || !kind->end || !*kind->end || (kind->field && !*kind->field) || rest)
		die_usage(
			"--span takes BEGIN,END or BEGIN,END,FIELD, such as queue:put,queue:take,id; not '%s'",
			text);

	stem = stem_length(kind->begin, "_begin");
	if (stem && stem == stem_length(kind->end, "_end") && !memcmp(kind->begin, kind->end, stem))
		kind->name = xasprintf("%.*s", stem, kind->begin);
	else
		kind->name = xasprintf("%s..%s", kind->begin, kind->end);
}

static void add_role_by_suffix(struct pairing *pairing, struct kinds *role, const char *name,
			       const char *suffix)
{
	int stem = stem_length(name, suffix);
	struct span_kind **kind;

	if (!stem)
		return;
	kind = map_obtain(&pairing->kinds_by_stem, name, stem, sizeof(*kind));
	if (!*kind) {
		*kind = new_kind(pairing);
		(*kind)->name = xasprintf("%.*s", stem, name);
	}
	/* Unless --span says how to pair these very two. */
	for (size_t i = 0; i < (*kind)->index; i++) {
		if (!strcmp(pairing->kinds.items[i]->name, (*kind)->name))
			return;
	}
	kinds_add(role, *kind);
}

static const struct roles *roles_of(struct pairing *pairing, const char *name)
{
	struct roles *roles = map_obtain(&pairing->roles, &name, sizeof(name), sizeof(*roles));

	if (roles->known)
		return roles;
	roles->known = true;
	add_role_by_suffix(pairing, &roles->begins, name, "_begin");
	add_role_by_suffix(pairing, &roles->ends, name, "_end");
	for (size_t i = 0; i < pairing->kinds.count && pairing->kinds.items[i]->begin; i++) {
		struct span_kind *kind = pairing->kinds.items[i];

		if (!strcmp(name, kind->begin))
			kinds_add(&roles->begins, kind);
		if (!strcmp(name, kind->end))
			kinds_add(&roles->ends, kind);
	}
	return roles;
}

static void finish_draft(struct pairing *pairing)
{
	put_char(pairing->draft, '\0');
	if (fflush(pairing->draft))
		die_out_of_memory();
}

static char *keep_fields(struct pairing *pairing, const struct event *event)
{
	rewind(pairing->draft);
	if (pairing->write_fields)
		pairing->write_fields(pairing->draft, &event->fields);
	else
		format_values_text(pairing->draft, &event->fields, false);
	finish_draft(pairing);
	return xstrdup(pairing->draft_text);
}

/* @value is that of the kind's field, if it has one. A stack lasts while it holds a span. */
static struct span_stack *stack_of(struct pairing *pairing, enum span_stack_type type,
				   const struct span_kind *kind, const struct writer *writer,
				   const struct value *value)
{
	struct stack_key key = { type, type == STACK_NESTING ? 0 : kind->index, *writer };
	struct value plain;

	if (!value)
		return map_obtain(&pairing->stacks, &key, sizeof(key), sizeof(struct span_stack));

	key.writer.tid = 0;
	if (type == STACK_ELSEWHERE)
		key.writer = (struct writer){ 0 };
	rewind(pairing->draft);
	fwrite(&key, sizeof(key), 1, pairing->draft);
	if (value->type == VALUE_TEXT) {
		fwrite(value->text, 1, value->length, pairing->draft);
	} else if (value->is_enum) {
		plain = (struct value){ .type = value->type, .u = value->u };
		format_value_json(pairing->draft, &plain);
	} else {
		format_value_json(pairing->draft, value);
	}
	finish_draft(pairing);
	return map_obtain(&pairing->stacks, pairing->draft_text, pairing->draft_size,
			  sizeof(struct span_stack));
}

static void push(struct pairing *pairing, enum span_stack_type type, struct span *span,
		 const struct value *value)
{
	struct span_stack *stack = stack_of(pairing, type, span->kind, &span->writer, value);

	span->links[type] = (struct span_link){ .stack = stack, .below = stack->top };
	if (stack->top)
		stack->top->links[type].above = span;
	stack->top = span;
}

static void pull(struct pairing *pairing, enum span_stack_type type, struct span *span)
{
	struct span_link *link = &span->links[type];

	if (!link->stack)
		return;
	if (link->below)
		link->below->links[type].above = link->above;
	if (link->above)
		link->above->links[type].below = link->below;
	else
		link->stack->top = link->below;
	if (!link->stack->top)
		map_remove(&pairing->stacks, link->stack);
	*link = (struct span_link){ 0 };
}

static struct span *top_of(struct pairing *pairing, struct span_stack *stack)
{
	struct span *top = stack->top;

	if (!top)
		map_remove(&pairing->stacks, stack);
	return top;
}

/* The field's value may be in two keys as well. */
static size_t bytes_while_open(const struct span *span)
{
	return sizeof(*span) + OPEN_BYTES_EXTRA +
	       strlen(span->fields) * (span->kind->field ? 3 : 1);
}

static void hand_over(struct pairing *pairing, struct span *span)
{
	while (span) {
		struct span *inner = span->held;

		pairing->handler(span, pairing->context);
		span_put(span);
		span = inner;
	}
}

static void close_span(struct pairing *pairing, struct span *span, enum span_state state)
{
	struct span *outer = span->links[STACK_NESTING].below;

	span_end(span, state, pairing->now);
	span->lossy = span->begin <= pairing->lost_until;
	if (outer && state == SPAN_FINISHED)
		span_add_step(outer, span);

	for (enum span_stack_type type = 0; type < NUM_STACK_TYPES; type++)
		pull(pairing, type, span);
	TAILQ_REMOVE(&pairing->open, span, by_age);
	pairing->open_bytes -= bytes_while_open(span);

	/* Spans of no length enclose nothing, and need not wait. */
	if (outer && outer->begin == span->begin && span->end > span->begin && !outer->held)
		outer->held = span;
	else
		hand_over(pairing, span);
}

/* Returns false if @event lacks the field that @kind pairs by. */
static bool find_field(struct pairing *pairing, struct span_kind *kind, const struct event *event,
		       const struct value **value)
{
	*value = NULL;
	if (!kind->field) {
		pairing->lacks_threads |= event->tid == EVENT_UNKNOWN;
		return true;
	}
	*value = values_find(&event->fields, kind->field);
	if (!*value)
		*value = values_find(&event->context, kind->field);
	kind->num_without_field += !*value;
	return *value;
}

static bool take_begin(struct pairing *pairing, struct span_kind *kind, const struct entry *entry)
{
	const struct value *value;
	struct span *span;

	kind->met_begin = true;
	if (!find_field(pairing, kind, &entry->event, &value))
		return false;
	while (pairing->open_bytes > OPEN_BYTES_MAX) {
		close_span(pairing, TAILQ_FIRST(&pairing->open), SPAN_GIVEN_UP);
		pairing->num_given_up++;
	}

	span = span_begin(kind, entry, keep_fields(pairing, &entry->event));
	span->nests = !value;
	push(pairing, STACK_PAIRING, span, value);
	push(pairing, value ? STACK_ELSEWHERE : STACK_NESTING, span, value);
	TAILQ_INSERT_TAIL(&pairing->open, span, by_age);
	pairing->open_bytes += bytes_while_open(span);
	return true;
}

static bool take_end(struct pairing *pairing, struct span_kind *kind, const struct entry *entry)
{
	const struct writer *writer = &entry->writer;
	const struct value *value;
	struct span *span, *inner;

	kind->met_end = true;
	if (!find_field(pairing, kind, &entry->event, &value))
		return false;
	span = top_of(pairing, stack_of(pairing, STACK_PAIRING, kind, writer, value));
	if (!span && value)
		span = top_of(pairing, stack_of(pairing, STACK_ELSEWHERE, kind, writer, value));
	if (!span) {
		kind->num_unbegun++;
		return false;
	}

	/* What began inside it and goes on is no step of it. */
	while ((inner = span->links[STACK_NESTING].above)) {
		inner->nests = false;
		pull(pairing, STACK_NESTING, inner);
	}
	if (entry->event.fields.count)
		span->end_fields = keep_fields(pairing, &entry->event);
	close_span(pairing, span, SPAN_FINISHED);
	return true;
}

bool pairing_take(struct pairing *pairing, const struct entry *entry)
{
	const struct roles *roles;
	bool paired = false;

	if (entry->is_loss) {
		pairing->lost_until = MAX(pairing->lost_until, entry->loss.until);
		return false;
	}
	pairing->now = entry->event.time;

	/* Ends come first, so that one event can end a stage and begin the next. */
	roles = roles_of(pairing, entry->event.name);
	for (size_t i = roles->ends.count; i > 0; i--)
		paired |= take_end(pairing, roles->ends.items[i - 1], entry);
	for (size_t i = 0; i < roles->begins.count; i++)
		paired |= take_begin(pairing, roles->begins.items[i], entry);
	return paired;
}

const struct span_kind *pairing_kind(const struct pairing *pairing, size_t index)
{
	return index < pairing->kinds.count ? pairing->kinds.items[index] : NULL;
}

static void explain_option(const struct span_kind *kind)
{
	if (!kind->met_begin || !kind->met_end)
		message("--span: there is no event '%s'. Give the whole name, as 'ltt stats' lists it.",
			kind->met_begin ? kind->end : kind->begin);
	else if (kind->num_without_field)
		message("--span: %s event%s of %s had no field '%s'; 'ltt print' shows the fields",
			text_count(kind->num_without_field).text,
			text_plural(kind->num_without_field), kind->name, kind->field);
}

void pairing_finish(struct pairing *pairing)
{
	while (!TAILQ_EMPTY(&pairing->open))
		close_span(pairing, TAILQ_FIRST(&pairing->open), SPAN_UNFINISHED);

	for (size_t i = 0; i < pairing->kinds.count && pairing->kinds.items[i]->begin; i++)
		explain_option(pairing->kinds.items[i]);
	if (pairing->num_given_up)
		message("too many spans were open at once, so the %s oldest count as unfinished. -x leaves out a beginning that has no end.",
			text_count(pairing->num_given_up).text);
	if (pairing->lacks_threads)
		message("the trace has no thread ids, so spans were paired as if there were one thread. Record with 'lttng add-context -u -t vpid -t vtid'.");
}
