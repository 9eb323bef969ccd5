// SPDX-License-Identifier: GPL-2.0
#include "event/pairing.h"

#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/alloc.h"
#include "base/table.h"
#include "base/text.h"

/* Beginnings whose ends never come must not fill the memory. */
#define OPEN_BYTES_MAX (32 << 20)
/* Beside a span itself: its stacks, and malloc()'s share. */
#define OPEN_BYTES_EXTRA 128
/* Empty stacks are kept for their next span, until they are this many more than the rest. */
#define SPARE_STACKS 4096

/* With a field, the key goes on with the field's value. */
struct stack_key {
	uint32_t kind;
	uint32_t place; /* the index of a thread or, with a field, of a process; or ANY_PROCESS */
};

#define ANY_PROCESS UINT32_MAX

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
	struct registry *registry;
	span_handler *handler;
	void *context;
	ledger_finder *find_ledger;
	void *ledger_context;

	struct kinds kinds;
	size_t num_rules;
	struct map kinds_by_stem;
	struct table roles; /* by the name's index */
	struct table nestings; /* a struct span_stack * for each thread */
	struct map stacks;
	struct outbuf key;

	struct span_queue open; /* the oldest first */
	size_t num_open, open_bytes;
	int64_t now, lost_until;
	struct pairing_troubles troubles;
};

struct pairing *pairing_new(struct registry *registry, span_handler *handler, void *context)
{
	struct pairing *pairing = xcalloc(1, sizeof(*pairing));

	pairing->registry = registry;
	pairing->handler = handler;
	pairing->context = context;
	pairing->lost_until = INT64_MIN;
	TAILQ_INIT(&pairing->open);
	return pairing;
}

void pairing_free(struct pairing *pairing)
{
	struct span_stack **nestings = pairing->nestings.items;
	struct roles *roles = pairing->roles.items;

	for (size_t i = 0; i < pairing->nestings.count; i++)
		free(nestings[i]);
	free(nestings);
	for (size_t i = 0; i < pairing->roles.count; i++) {
		free(roles[i].begins.items);
		free(roles[i].ends.items);
	}
	free(roles);
	for (size_t i = 0; i < pairing->kinds.count; i++) {
		free(pairing->kinds.items[i]->begin);
		free(pairing->kinds.items[i]->end);
		free(pairing->kinds.items[i]->field);
		free(pairing->kinds.items[i]->name);
		free(pairing->kinds.items[i]);
	}
	free(pairing->kinds.items);
	outbuf_free(&pairing->key);
	map_clear(&pairing->stacks);
	map_clear(&pairing->kinds_by_stem);
	free(pairing);
}

/* Takes over @name, which starts with the facility of the event @first. */
static struct span_kind *new_kind(struct pairing *pairing, char *name, const char *first)
{
	struct span_kind *kind = xcalloc(1, sizeof(*kind));

	kind->name = name;
	kind->index = pairing->kinds.count;
	kind->facility_length = event_split_name(first).facility_length;
	APPEND(pairing->kinds.items, pairing->kinds.count, kind);
	return kind;
}

static struct span_kind **kind_of_stem(struct pairing *pairing, const char *name, size_t stem)
{
	return map_obtain(&pairing->kinds_by_stem, name, stem, sizeof(struct span_kind *));
}

/* Takes the next word from the list at *@rest, without the spaces around it. */
static const char *next_word(char **rest)
{
	char *word = strsep(rest, ","), *end;

	if (!word)
		return NULL;
	word += strspn(word, " ");
	for (end = word + strlen(word); end != word && end[-1] == ' ';)
		*--end = '\0';
	return word;
}

static void add_rule(struct pairing *pairing, const char *begin, const char *end, const char *field)
{
	size_t stem = text_stem(begin, "_begin");
	struct span_kind *kind;

	if (stem && stem == text_stem(end, "_end") && !memcmp(begin, end, stem)) {
		/* The rule takes the place of the usual pairing of these two. */
		kind = new_kind(pairing, xasprintf("%.*s", (int)stem, begin), begin);
		*kind_of_stem(pairing, begin, stem) = kind;
	} else {
		kind = new_kind(pairing, xasprintf("%s..%s", begin, end), begin);
	}
	kind->begin = xstrdup(begin);
	kind->end = xstrdup(end);
	kind->field = field ? xstrdup(field) : NULL;
	pairing->num_rules++;
}

bool pairing_add_rule(struct pairing *pairing, const char *text)
{
	char *copy = xstrdup(text), *rest = copy;
	const char *begin = next_word(&rest), *end = next_word(&rest), *field = next_word(&rest);
	bool valid = *begin && end && *end && (!field || *field) && !rest;

	if (valid)
		add_rule(pairing, begin, end, field);
	free(copy);
	return valid;
}

struct pairing *pairing_new_like(const struct pairing *model, span_handler *handler, void *context)
{
	struct pairing *pairing = pairing_new(model->registry, handler, context);

	for (size_t i = 0; i < model->num_rules; i++) {
		const struct span_kind *rule = model->kinds.items[i];

		add_rule(pairing, rule->begin, rule->end, rule->field);
	}
	return pairing;
}

void pairing_keep_accounts(struct pairing *pairing, ledger_finder *find, void *context)
{
	pairing->find_ledger = find;
	pairing->ledger_context = context;
}

static void add_role_by_suffix(struct pairing *pairing, struct kinds *role, const char *name,
			       const char *suffix)
{
	size_t stem = text_stem(name, suffix);
	struct span_kind **kind;

	if (!stem)
		return;
	kind = kind_of_stem(pairing, name, stem);
	if (!*kind)
		*kind = new_kind(pairing, xasprintf("%.*s", (int)stem, name), name);
	if (!(*kind)->begin)
		APPEND(role->items, role->count, *kind);
}

static noinline void learn_roles(struct pairing *pairing, struct roles *roles, const char *name)
{
	roles->known = true;
	add_role_by_suffix(pairing, &roles->begins, name, "_begin");
	add_role_by_suffix(pairing, &roles->ends, name, "_end");
	for (size_t i = 0; i < pairing->num_rules; i++) {
		struct span_kind *kind = pairing->kinds.items[i];

		if (!strcmp(name, kind->begin))
			APPEND(roles->begins.items, roles->begins.count, kind);
		if (!strcmp(name, kind->end))
			APPEND(roles->ends.items, roles->ends.count, kind);
	}
}

static struct span_stack *nesting_of(struct pairing *pairing, const struct thread *thread)
{
	struct span_stack **stack = table_at(&pairing->nestings, thread->index, sizeof(*stack));

	if (unlikely(!*stack))
		*stack = xcalloc(1, sizeof(**stack));
	return *stack;
}

static struct span_stack *stack_in_thread(struct pairing *pairing, const struct span_kind *kind,
					  const struct thread *thread)
{
	const struct stack_key key = { kind->index, thread->index };

	return map_obtain(&pairing->stacks, &key, sizeof(key), sizeof(struct span_stack));
}

static struct span_stack *stack_of_value(struct pairing *pairing, const struct span_kind *kind,
					 uint32_t process, const struct value *value)
{
	const struct stack_key key = { kind->index, process };

	outbuf_clear(&pairing->key);
	put_bytes(&pairing->key, &key, sizeof(key));
	value_put_key(&pairing->key, value);
	return map_obtain(&pairing->stacks, pairing->key.start, outbuf_size(&pairing->key),
			  sizeof(struct span_stack));
}

/* One with a field's value in its key may be large, and is seldom used again. */
static struct span *top_or_drop(struct pairing *pairing, struct span_stack *stack)
{
	struct span *top = stack->top;

	if (!top)
		map_remove(&pairing->stacks, stack);
	return top;
}

static noinline void drop_empty_stacks(struct pairing *pairing)
{
	for (struct span_stack *stack = map_next(&pairing->stacks, NULL), *next; stack;
	     stack = next) {
		next = map_next(&pairing->stacks, stack);
		top_or_drop(pairing, stack);
	}
}

static void push(struct span_stack *stack, enum span_stack_type type, struct span *span)
{
	span->links[type] = (struct span_link){ .stack = stack, .below = stack->top };
	if (stack->top)
		stack->top->links[type].above = span;
	stack->top = span;
}

static inline void pull(struct pairing *pairing, enum span_stack_type type, struct span *span)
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
	if (span->kind->field)
		top_or_drop(pairing, link->stack);
	link->stack = NULL;
}

/* The field's value may be in two keys as well. */
static size_t bytes_while_open(const struct span *span)
{
	return OPEN_BYTES_EXTRA + span->size +
	       (span->kind->field ? 2 * (span->size - sizeof(*span)) : 0);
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

/* A span that ends in another thread than it began in was in no one thread's hands. */
static noinline void close_account(struct pairing *pairing, struct span *span,
				   struct span *same_kind)
{
	const struct ledger *ledger = span->account->ledger;

	account_close(span->account);
	if (span->state != SPAN_FINISHED) {
		if (!ledger || span->kind->field)
			account_void(span->account, span_duration(span));
		return;
	}
	if (!ledger || ledger != pairing->find_ledger(pairing->ledger_context))
		account_void(span->account, span_duration(span));
	if (same_kind)
		account_add_inner(same_kind->account, span->account);
}

static void close_span(struct pairing *pairing, struct span *span, enum span_state state)
{
	struct span *outer = span->nests ? span->links[STACK_NESTING].below : NULL;
	struct span *same_kind = span->kind->field ? NULL : span->links[STACK_PAIRING].below;

	span_close(span, state, pairing->now);
	span->lossy = span->begin <= pairing->lost_until;
	if (outer && state == SPAN_FINISHED)
		span_add_step(outer, span);
	if (same_kind && state == SPAN_FINISHED)
		same_kind->in_recursion += span_duration(span);
	if (unlikely(span->account))
		close_account(pairing, span, same_kind);

	pull(pairing, STACK_PAIRING, span);
	pull(pairing, STACK_ELSEWHERE, span);
	pull(pairing, STACK_NESTING, span);
	TAILQ_REMOVE(&pairing->open, span, by_age);
	pairing->num_open--;
	pairing->open_bytes -= bytes_while_open(span);

	/* Spans of no length enclose nothing, and need not wait. */
	if (outer && outer->begin == span->begin && span->end > span->begin && !outer->held)
		outer->held = span;
	else
		hand_over(pairing, span);
}

/* Returns NULL if @event lacks the field that @kind pairs by. */
static const struct value *find_field(struct span_kind *kind, const struct event *event)
{
	const struct value *value = values_find(&event->fields, kind->field) ?:
					    values_find(&event->writer->context, kind->field);

	kind->num_without_field += !value;
	return value;
}

static bool take_begin(struct pairing *pairing, struct span_kind *kind, const struct event *event,
		       const struct thread *thread)
{
	const struct value *value = kind->field ? find_field(kind, event) : NULL;
	struct span *span;

	kind->met_begin = true;
	if (kind->field && !value)
		return false;
	while (unlikely(pairing->open_bytes > OPEN_BYTES_MAX)) {
		close_span(pairing, TAILQ_FIRST(&pairing->open), SPAN_GIVEN_UP);
		pairing->troubles.num_given_up++;
	}

	span = span_begin(kind, event, thread);
	if (unlikely(pairing->find_ledger))
		span->account = account_open(pairing->find_ledger(pairing->ledger_context));
	if (value) {
		push(stack_of_value(pairing, kind, thread->process->index, value), STACK_PAIRING,
		     span);
		push(stack_of_value(pairing, kind, ANY_PROCESS, value), STACK_ELSEWHERE, span);
	} else {
		push(stack_in_thread(pairing, kind, thread), STACK_PAIRING, span);
		push(nesting_of(pairing, thread), STACK_NESTING, span);
		pairing->troubles.lacks_threads |= thread->tid == EVENT_UNKNOWN;
	}
	TAILQ_INSERT_TAIL(&pairing->open, span, by_age);
	pairing->num_open++;
	pairing->open_bytes += bytes_while_open(span);
	if (unlikely(pairing->stacks.count > 4 * pairing->num_open + SPARE_STACKS))
		drop_empty_stacks(pairing);
	return true;
}

static struct span *latest_in_thread(struct pairing *pairing, const struct span_kind *kind,
				     const struct thread *thread)
{
	const struct span *innermost = nesting_of(pairing, thread)->top;

	if (likely(innermost && innermost->kind == kind))
		return innermost->links[STACK_PAIRING].stack->top;
	return top_or_drop(pairing, stack_in_thread(pairing, kind, thread));
}

static struct span *latest_with_value(struct pairing *pairing, const struct span_kind *kind,
				      const struct thread *thread, const struct value *value)
{
	return top_or_drop(pairing, stack_of_value(pairing, kind, thread->process->index, value)) ?:
		       top_or_drop(pairing, stack_of_value(pairing, kind, ANY_PROCESS, value));
}

static bool take_end(struct pairing *pairing, struct span_kind *kind, const struct event *event,
		     const struct thread *thread)
{
	const struct value *value = kind->field ? find_field(kind, event) : NULL;
	struct span *span, *inner;

	kind->met_end = true;
	if (kind->field && !value)
		return false;
	span = value ? latest_with_value(pairing, kind, thread, value) :
		       latest_in_thread(pairing, kind, thread);
	if (!span) {
		kind->num_unbegun++;
		return false;
	}

	/* What began inside it and goes on is no step of it, but what has ended in there is. */
	while (span->nests && (inner = span->links[STACK_NESTING].above)) {
		span_adopt_steps(span, inner);
		inner->nests = false;
		pull(pairing, STACK_NESTING, inner);
	}
	span_keep_end(span, event);
	close_span(pairing, span, SPAN_FINISHED);
	return true;
}

bool pairing_take_event(struct pairing *pairing, const struct event *event)
{
	const struct name *name = registry_name(pairing->registry, event);
	struct roles *roles = table_at(&pairing->roles, name->index, sizeof(*roles));
	const struct thread *thread;
	bool paired = false;

	if (unlikely(!roles->known))
		learn_roles(pairing, roles, name->text);
	pairing->now = event->time;
	if (!roles->ends.count && !roles->begins.count)
		return false;
	if (unlikely(event->time == EVENT_NO_TIME)) {
		pairing->troubles.lacks_times = true;
		return false;
	}

	/* Ends come first, so that one event can end a stage and begin the next. */
	thread = registry_thread(pairing->registry, event);
	for (size_t i = roles->ends.count; i > 0; i--)
		paired |= take_end(pairing, roles->ends.items[i - 1], event, thread);
	for (size_t i = 0; i < roles->begins.count; i++)
		paired |= take_begin(pairing, roles->begins.items[i], event, thread);
	return paired;
}

void pairing_take_loss(struct pairing *pairing, const struct loss *loss)
{
	pairing->lost_until = MAX(pairing->lost_until, loss->until);
}

struct span *pairing_innermost(struct pairing *pairing, const struct thread *thread)
{
	return nesting_of(pairing, thread)->top;
}

const struct span_kind *pairing_kind(const struct pairing *pairing, size_t index)
{
	return index < pairing->kinds.count ? pairing->kinds.items[index] : NULL;
}

static bool has_sibling(const struct pairing *pairing, const char *stem, const char *const *words)
{
	bool found = false;

	for (; *words && !found; words++) {
		char *name = xasprintf("%s_%s", stem, *words);

		found = registry_has_name(pairing->registry, name);
		free(name);
	}
	return found;
}

static bool is_in_a_rule(const struct pairing *pairing, const struct span_kind *kind)
{
	const size_t length = strlen(kind->name);

	for (size_t i = 0; i < pairing->num_rules; i++) {
		const struct span_kind *rule = pairing->kinds.items[i];
		const char *name = kind->met_begin ? rule->begin : rule->end;

		if (text_stem(name, kind->met_begin ? "_begin" : "_end") == length &&
		    !memcmp(name, kind->name, length))
			return true;
	}
	return false;
}

/*
 * With only ends, a buffer may have wrapped, and with only beginnings a program
 * may have hung. But not if that one event has a partner under another name.
 */
static bool is_phantom(const struct pairing *pairing, const struct span_kind *kind)
{
	static const char *const openers[] = { "start", "started", "enter", "entry", "open", NULL };
	static const char *const closers[] = { "stop",	"done",	    "finish", "finished", "exit",
					       "leave", "complete", "close",  "commit",	  NULL };

	if (kind->begin || kind->met_begin == kind->met_end)
		return false;
	return is_in_a_rule(pairing, kind) ||
	       has_sibling(pairing, kind->name, kind->met_begin ? closers : openers);
}

struct pairing_troubles pairing_finish(struct pairing *pairing)
{
	for (size_t i = 0; i < pairing->kinds.count; i++)
		pairing->kinds.items[i]->phantom = is_phantom(pairing, pairing->kinds.items[i]);
	while (!TAILQ_EMPTY(&pairing->open))
		close_span(pairing, TAILQ_FIRST(&pairing->open), SPAN_UNFINISHED);
	return pairing->troubles;
}
