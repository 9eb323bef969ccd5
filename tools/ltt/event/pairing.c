// SPDX-License-Identifier: GPL-2.0
#include "event/pairing.h"

#include <sys/param.h>

#include "event/children.h"
#include "event/matching.h"
#include "event/nesting.h"

/* Beginnings whose ends never come must not fill the memory. */
#define OPEN_BYTES_MAX (32 << 20)
/* Beside a span itself: its stacks, and malloc()'s share. */
#define OPEN_BYTES_EXTRA 128

#define BEGIN_MEANINGS                                                        \
	(MEANING_BIT(MEANING_SPAN_ID) | MEANING_BIT(MEANING_PARENT_SPAN_ID) | \
	 MEANING_BIT(MEANING_SPAN_NAME))

TAILQ_HEAD(span_queue, span);

struct pairing {
	struct registry *registry;
	span_handler *handler;
	void *context;
	ledger_finder *find_ledger;
	void *ledger_context;
	struct pairing_observer observer;
	bool keeps_contexts;

	struct span_kinds kinds;
	struct matching matching;

	struct span_queue open; /* the oldest first */
	size_t num_open, open_bytes;
	uint64_t num_tracks;
	int64_t now, lost_until, whole_since;
	struct pairing_troubles troubles;
};

struct pairing *pairing_new(struct registry *registry)
{
	struct pairing *pairing = xcalloc(1, sizeof(*pairing));

	pairing->registry = registry;
	pairing->lost_until = INT64_MIN;
	pairing->whole_since = INT64_MIN;
	TAILQ_INIT(&pairing->open);
	return pairing;
}

struct pairing *pairing_new_like(const struct pairing *model, struct registry *registry)
{
	struct pairing *pairing = pairing_new(registry);

	span_kinds_copy_rules(&pairing->kinds, &model->kinds);
	return pairing;
}

void pairing_free(struct pairing *pairing)
{
	matching_free(&pairing->matching);
	span_kinds_free(&pairing->kinds);
	free(pairing);
}

bool pairing_add_rule(struct pairing *pairing, const char *text)
{
	return span_kinds_add_rule(&pairing->kinds, text);
}

void pairing_keep_accounts(struct pairing *pairing, ledger_finder *find, void *context)
{
	pairing->find_ledger = find;
	pairing->ledger_context = context;
}

void pairing_keep_contexts(struct pairing *pairing)
{
	pairing->keeps_contexts = true;
}

void pairing_set_handler(struct pairing *pairing, span_handler *handler, void *context)
{
	pairing->handler = handler;
	pairing->context = context;
}

void pairing_observe(struct pairing *pairing, struct pairing_observer observer)
{
	pairing->observer = observer;
}

void pairing_doubt_from(struct pairing *pairing, int64_t time)
{
	pairing->whole_since = time;
}

static struct span_stack *nesting_of(struct pairing *pairing, const struct thread *thread)
{
	return &span_stacks_of_thread(&pairing->matching.stacks, thread)->nesting;
}

static struct kind_stacks *stacks_of(struct pairing *pairing, const struct span_kind *kind,
				     const struct thread *thread)
{
	return span_stacks_of_kind(&pairing->matching.stacks, kind, thread);
}

/* The value that it pairs by may be in two keys as well. */
static size_t bytes_while_open(const struct span *span)
{
	return OPEN_BYTES_EXTRA + span->size +
	       (span->way == PAIRED_IN_THREAD ? 0 : 2 * (span->size - sizeof(*span)));
}

static void hand_over(struct pairing *pairing, struct span *span)
{
	while (span) {
		struct span *inner = span->held;

		if (likely(pairing->handler))
			pairing->handler(span, pairing->context);
		span_put(span);
		span = inner;
	}
}

/* Missing events explain any oddity, and are reported as what they are. */
static noinline void raise_doubt(const struct pairing *pairing, const struct span *span,
				 enum span_doubt doubt)
{
	struct span_kind *kind = span->kind->base;

	if (span->begin <= pairing->lost_until || span->begin < pairing->whole_since)
		return;
	kind->doubt = MAX(kind->doubt, doubt);
	kind->interleaves |= doubt == DOUBT_ORDER && span->concurrent;
}

/*
 * A span that ends in another thread than it began in was in no one thread's hands. Nor is
 * it known when a thread worked on a concurrent one, and when on others.
 */
static noinline void close_account(struct pairing *pairing, struct span *span)
{
	const struct ledger *ledger = span->concurrent ? NULL : span->account->ledger;

	account_close(span->account);
	if (span->state != SPAN_FINISHED) {
		if (!ledger || span->kind->field)
			account_void(span->account, span_duration(span));
		return;
	}
	if (!ledger || ledger != pairing->find_ledger(pairing->ledger_context))
		account_void(span->account, span_duration(span));
}

/* Returns the ancestor of the same name that it lies inside, or NULL. */
static noinline struct span *untie(struct pairing *pairing, struct span *span)
{
	struct span *namesake = children_namesake(span);

	children_part(span, pairing->now);
	span_stacks_pull_ties(&pairing->matching.stacks, span);
	free(span->ties);
	span->ties = NULL;
	return namesake;
}

static void close_span(struct pairing *pairing, struct span *span, enum span_state state,
		       const struct event *end)
{
	struct span *outer = span->nests ? span->links[STACK_NESTING].below : NULL;
	struct span *namesake = nesting_namesake(span);

	span->state = state;
	if (unlikely(span->ties)) {
		struct span *ancestor = untie(pairing, span);

		namesake = namesake ?: ancestor;
	}
	span_close(span, pairing->now);
	span->lossy = span->begin <= pairing->lost_until;
	if (outer && state == SPAN_FINISHED)
		span_add_step(outer, span);
	if (unlikely(span->account))
		close_account(pairing, span);
	if (namesake && state == SPAN_FINISHED && !pairing->observer.counts_recursion)
		span_count_recursion(namesake, span);

	span_pull(STACK_THREAD, span);
	span_pull(STACK_NESTING, span);
	TAILQ_REMOVE(&pairing->open, span, by_age);
	pairing->num_open--;
	pairing->open_bytes -= bytes_while_open(span);
	if (unlikely(pairing->observer.closed))
		pairing->observer.closed(span, end, namesake, pairing->observer.context);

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

static inline void enter_thread(struct pairing *pairing, struct span_kind *kind, struct span *span)
{
	span_push(&stacks_of(pairing, kind, span->thread)->plain, STACK_THREAD, span);
	span->nests = !span->concurrent;
	if (span->nests)
		span_push(nesting_of(pairing, span->thread), STACK_NESTING, span);
	pairing->troubles.lacks_threads |= span->thread->tid == EVENT_UNKNOWN;
}

static void enter_by_span_id(struct pairing *pairing, struct span_kind *kind, struct span *span,
			     const struct value *id)
{
	span->way = PAIRED_BY_SPAN_ID;
	span->track = (struct span_track){ pairing->num_tracks++, span->kind };
	span_make_concurrent(span);
	kind->begins_by_id = true;
	matching_add_by_span_id(&pairing->matching, span, id);
	if (!kind->ends_by_id)
		span_push(&stacks_of(pairing, kind, span->thread)->by_id, STACK_THREAD, span);
}

/* For a NAME_begin whose fields may have a say. */
static noinline void enter_by_fields(struct pairing *pairing, struct span_kind *kind,
				     struct span *span)
{
	const struct value *name = span_field(span, MEANING_SPAN_NAME);
	const struct value *id = span_field(span, MEANING_SPAN_ID);
	const struct value *parent_id = span_field(span, MEANING_PARENT_SPAN_ID);
	struct span *parent =
		parent_id ? matching_parent(&pairing->matching, span->thread, parent_id) : NULL;

	if (name)
		span->kind = span_kinds_named(&pairing->kinds, kind, name);
	if (id) {
		enter_by_span_id(pairing, kind, span, id);
	} else {
		if (kind->interleaves && span_field(span, MEANING_ID))
			span_make_concurrent(span);
		enter_thread(pairing, kind, span);
	}
	if (!id && kind->num_names) {
		span_tie(span);
		span_push(&stacks_of(pairing, span->kind, span->thread)->namesakes, STACK_NAMESAKES,
			  span);
	}
	if (parent && !(span->nests && span->links[STACK_NESTING].below))
		children_add(parent, span);
}

static struct span *around_new_span(struct pairing *pairing, const struct span *span)
{
	if (span->ties && span->ties->parent)
		return span->ties->parent;
	return span->nests ? span->links[STACK_NESTING].below :
			     nesting_of(pairing, span->thread)->top;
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
		close_span(pairing, TAILQ_FIRST(&pairing->open), SPAN_GIVEN_UP, NULL);
		pairing->troubles.num_given_up++;
	}

	span = span_begin(kind, event, thread, pairing->keeps_contexts);
	if (value) {
		span->way = PAIRED_BY_RULE;
		matching_add_by_rule(&pairing->matching, span, value);
	} else if (likely(meanings_lack(&event->type->meanings, BEGIN_MEANINGS) &&
			  !kind->interleaves && !kind->num_names) ||
		   kind->begin) {
		enter_thread(pairing, kind, span);
	} else {
		enter_by_fields(pairing, kind, span);
	}
	if (unlikely(pairing->find_ledger))
		span->account = account_open(
			span->concurrent ? NULL : pairing->find_ledger(pairing->ledger_context));
	TAILQ_INSERT_TAIL(&pairing->open, span, by_age);
	pairing->num_open++;
	pairing->open_bytes += bytes_while_open(span);
	if (unlikely(pairing->observer.began))
		pairing->observer.began(span, around_new_span(pairing, span),
					pairing->observer.context);
	return true;
}

/* For an end whose id is not that of @latest, or whose kind interleaves. */
static noinline struct span *choose_by_id(struct pairing *pairing, struct span *latest,
					  const struct value *id)
{
	struct span *span = matching_by_id(&pairing->matching, latest, id);

	if (!span) {
		if (span_field(latest, MEANING_ID))
			raise_doubt(pairing, latest, DOUBT_OTHER_ID);
		return latest;
	}
	if (span->nests)
		nesting_cross(span, true);
	nesting_leave(span);
	return span;
}

static inline struct span *find_in_thread(struct pairing *pairing, struct span_kind *kind,
					  const struct event *event, const struct thread *thread)
{
	const struct kind_stacks *stacks = stacks_of(pairing, kind, thread);
	struct span *latest = stacks->plain.top;
	const struct value *id, *own;

	if (unlikely(!latest)) {
		kind->last_stray = event->time;
		/* A program may have a span_id of its own making, and only in its beginnings. */
		return kind->ends_by_id ? NULL : stacks->by_id.top;
	}
	id = event_field(event, MEANING_ID);
	if (!id || kind->begin) {
		if (unlikely(latest->links[STACK_THREAD].below))
			nesting_check_recursion(latest);
		return latest;
	}
	own = span_field(latest, MEANING_ID);
	if (likely(own ? value_equals(own, id) && !kind->interleaves :
			 !latest->links[STACK_THREAD].below))
		return latest;
	return choose_by_id(pairing, latest, id);
}

static noinline struct span *find_by_span_id(struct pairing *pairing, struct span_kind *kind,
					     const struct thread *thread, const struct value *id)
{
	struct span *span = matching_by_span_id(&pairing->matching, kind, thread, id);

	kind->ends_by_id = true;
	if (span && span_link(span, STACK_PROCESS)->below)
		span_link(span, STACK_PROCESS)->below->doubt = DOUBT_SHARED_ID;
	return span;
}

static bool take_end(struct pairing *pairing, struct span_kind *kind, const struct event *event,
		     const struct thread *thread)
{
	const struct value *value;
	struct span *span;

	kind->met_end = true;
	value = kind->field ? find_field(kind, event) : event_field(event, MEANING_SPAN_ID);
	if (unlikely(kind->field)) {
		if (!value)
			return false;
		span = matching_by_rule(&pairing->matching, kind, thread, value);
	} else if (value && kind->begins_by_id) {
		span = find_by_span_id(pairing, kind, thread, value);
	} else {
		span = find_in_thread(pairing, kind, event, thread);
	}
	if (!span) {
		kind->num_unbegun++;
		if (pairing->observer.stray)
			pairing->observer.stray(kind, event, pairing->observer.context);
		return false;
	}

	if (unlikely(span->nests && span->links[STACK_NESTING].above))
		nesting_cross(span, false);
	if (unlikely(span->doubt))
		raise_doubt(pairing, span, span->doubt);
	span_keep_end(span, event);
	close_span(pairing, span, SPAN_FINISHED, event);
	return true;
}

unsigned int pairing_take_event(struct pairing *pairing, const struct event *event)
{
	const struct roles *roles =
		span_kinds_roles(&pairing->kinds, registry_name(pairing->registry, event));
	const struct thread *thread;
	unsigned int effects = 0;

	pairing->now = event->time;
	if (!roles->ends.count && !roles->begins.count)
		return 0;
	if (unlikely(event->time == EVENT_NO_TIME)) {
		pairing->troubles.lacks_times = true;
		return 0;
	}

	/* Ends come first, so that one event can end a stage and begin the next. */
	thread = registry_thread(pairing->registry, event);
	for (size_t i = roles->ends.count; i > 0; i--) {
		struct span_kind *kind = roles->ends.items[i - 1];

		if (take_end(pairing, kind, event, thread))
			effects |= kind->begin ? PAIRING_BY_RULE : PAIRING_ENDED;
	}
	for (size_t i = 0; i < roles->begins.count; i++) {
		struct span_kind *kind = roles->begins.items[i];

		if (take_begin(pairing, kind, event, thread))
			effects |= kind->begin ? PAIRING_BY_RULE : PAIRING_BEGAN;
	}
	span_stacks_trim(&pairing->matching.stacks, pairing->num_open);
	return effects;
}

void pairing_take_loss(struct pairing *pairing, const struct loss *loss)
{
	pairing->lost_until = MAX(pairing->lost_until, loss->until);
}

void pairing_pass_time(struct pairing *pairing, int64_t time)
{
	pairing->now = time;
}

struct span *pairing_newest(struct pairing *pairing)
{
	struct span *span = TAILQ_LAST(&pairing->open, span_queue);

	while (span->kind->begin)
		span = TAILQ_PREV(span, span_queue, by_age);
	return span;
}

struct span *pairing_innermost(struct pairing *pairing, const struct thread *thread)
{
	return nesting_of(pairing, thread)->top;
}

struct span *pairing_around(struct pairing *pairing, const struct event *event)
{
	const struct thread *thread;
	const struct value *id;
	struct span *span;

	if (!pairing->num_open)
		return NULL;
	thread = registry_thread(pairing->registry, event);
	span = pairing_innermost(pairing, thread);
	if (span)
		return span;
	id = event_field(event, MEANING_PARENT_SPAN_ID) ?: event_field(event, MEANING_SPAN_ID);
	return id ? matching_parent(&pairing->matching, thread, id) : NULL;
}

const struct span_kind *pairing_kind(const struct pairing *pairing, size_t index)
{
	return index < pairing->kinds.all.count ? pairing->kinds.all.items[index] : NULL;
}

size_t pairing_count_kinds(const struct pairing *pairing)
{
	return pairing->kinds.all.count;
}

struct pairing_troubles pairing_finish(struct pairing *pairing)
{
	struct span *span;

	span_kinds_find_phantoms(&pairing->kinds, pairing->registry);
	while ((span = TAILQ_FIRST(&pairing->open))) {
		if (span->way == PAIRED_IN_THREAD && span->begin < span->kind->base->last_stray)
			raise_doubt(pairing, span, DOUBT_THREAD);
		close_span(pairing, span, SPAN_UNFINISHED, NULL);
	}
	return pairing->troubles;
}
