// SPDX-License-Identifier: GPL-2.0
#include "control/narrowing.h"

#include <fnmatch.h>
#include <stdlib.h>
#include <sys/param.h>
#include <unistd.h>

#include "base/descriptor.h"
#include "control/reader.h"
#include "event/outlook.h"
#include "raw/sched_names.h"

/* A name is worth one of the few rules once it has been sampled so often. */
#define BUSY_SAMPLES 16
/* Programs may make names up without end. */
#define NAMES_MAX 4096
#define NAMESAKES SCHED_NAMESAKE_PREFIX LTT_SCHED_FACILITY ":"

enum name_state {
	NAME_COUNTED,
	NAME_CANDIDATE,
	NAME_LEFT_OUT,
	NAME_NEEDED,
};

/* A span's two events are one entry, under the name of its beginning. */
struct busy_name {
	enum name_state state;
	unsigned int samples;
};

#define for_each_rule(rule, rules) \
	for (rule = (rules)->text; rule < (rules)->text + (rules)->size; rule += strlen(rule) + 1)

bool selection_takes(const struct selection *selection, const struct event_type *type)
{
	bool selective = false, selected = false;
	const char *rule;

	if (type->is_sched)
		return true;
	for_each_rule(rule, &selection->rules) {
		const bool matches = !fnmatch(rule + 1, type->name, 0);

		if (*rule == '-' && matches)
			return false;
		selective |= *rule == '+';
		selected |= matches;
	}
	return type->level <= selection->level && (selected || !selective);
}

/* Making rules */

static bool add_rule(struct rules *rules, char sign, const char *glob)
{
	if (rules->count == LTT_RULES_MAX ||
	    rules->size + strlen(glob) + sizeof("+") > sizeof(rules->text))
		return false;
	rules->size += 1 + sprintf(rules->text + rules->size, "%c%s", sign, glob);
	rules->count++;
	return true;
}

/* This and the next two add all of their rules, or none. */
static bool add_recorded(struct rules *rules, const struct rules *recorded)
{
	struct rules more = *rules;
	const char *rule;

	for_each_rule(rule, recorded) {
		if (!add_rule(&more, *rule, rule + 1))
			return false;
	}
	*rules = more;
	return true;
}

/* The kernel knows a program's namesake of a scheduler's event by another name than we do. */
static void add_named(struct rules *rules, const struct expression *expression)
{
	struct outbuf globs = {};
	struct rules more = *rules;
	bool fits = outlook_globs(expression, &globs);

	for (const char *glob = globs.start; fits && glob < globs.next; glob += strlen(glob) + 1)
		fits = (*glob == '*' ||
			strncmp(glob, NAMESAKES, MIN(strlen(glob) - 1, strlen(NAMESAKES)))) &&
		       add_rule(&more, '+', glob);
	if (fits)
		*rules = more;
	outbuf_free(&globs);
}

static bool add_left_out(struct rules *rules, const char *name)
{
	const int stem = outlook_stem(name);
	char *end = xasprintf("%.*s_end", stem, name);
	struct rules more = *rules;
	const bool fits = add_rule(&more, '-', name) && (!stem || add_rule(&more, '-', end));

	if (fits)
		*rules = more;
	free(end);
	return fits;
}

static bool selects(const struct rules *rules)
{
	const char *rule;

	for_each_rule(rule, rules) {
		if (*rule == '+')
			return true;
	}
	return false;
}

static void make_rules(struct narrowing *narrowing)
{
	struct rules *rules = &narrowing->wanted.rules;
	struct busy_name *name;

	narrowing->wanted = (struct selection){ .level = narrowing->recorded.level };
	/* These come first, since a trace's scheduler events cannot change. */
	for (unsigned int i = 0; narrowing->sched_wanted && i < SCHED_NUM_EVENTS; i++) {
		if (!(narrowing->sched_wanted & 1U << i))
			add_rule(rules, '-', sched_event_name(i));
	}
	narrowing->is_wider = !add_recorded(rules, &narrowing->recorded.rules);
	/* Rules that select add up, so ours would widen the recorder's. */
	if (!narrowing->needs_all && !selects(rules))
		add_named(rules, narrowing->expression);
	map_for_each(name, &narrowing->names) {
		if (name->state == NAME_LEFT_OUT)
			add_left_out(rules, map_key(name));
	}
	map_for_each(name, &narrowing->names) {
		if (name->state == NAME_CANDIDATE)
			name->state = add_left_out(rules, map_key(name)) ? NAME_LEFT_OUT :
									   NAME_NEEDED;
	}
	narrowing->has_candidates = false;
}

/* Judging definitions */

static bool has_field(const char *name, const void *context)
{
	const struct schema_event *schema = context;

	for (uint32_t i = 0; i < schema->num_fields; i++) {
		if (!strcmp(schema->fields[i].name, name))
			return true;
	}
	return !strcmp(name, SCHEMA_CUT_FIELD);
}

static bool has_any_field(const char *name, const void *context)
{
	(void)name;
	(void)context;
	return true;
}

static bool is_of_interest(const struct expression *expression, const struct schema_event *schema)
{
	for (size_t i = 0; i < expression->num_operands; i++) {
		const struct operand *operand = expression->operands[i];

		if (operand->type == OPERAND_FIELD ?
			    has_field(operand->path->name, schema) :
			    operand->type == OPERAND_EVENT || operand->type >= OPERAND_SPAN)
			return true;
	}
	return false;
}

/*
 * A span's end may be defined only after it has begun, with any fields. So a beginning can be
 * spared for its own lack of them only if it would add nothing at all to its end.
 */
static bool is_needed(const struct expression *expression, const struct raw_type *type)
{
	const char *name = type->base.name;
	const bool is_open_ended = outlook_stem(name) && is_of_interest(expression, type->schema);

	return outlook_may_hold(expression, name, is_open_ended ? has_any_field : has_field,
				type->schema);
}

static char *key_of(const char *name)
{
	const int stem = outlook_stem(name);

	return stem ? xasprintf("%.*s_begin", stem, name) : xstrdup(name);
}

/* Returns whether a name that is left out has turned out to be needed. */
static bool judge_type(struct narrowing *narrowing, const struct raw_type *type)
{
	char *key = key_of(type->base.name);
	struct busy_name *name = map_find(&narrowing->names, key, strlen(key) + 1);
	bool was_left_out;

	free(key);
	if (type->base.is_sched) {
		narrowing->sched_recorded |= 1U << type->base.sched_event;
		narrowing->sched_wanted |= is_needed(narrowing->expression, type)
					   << type->base.sched_event;
	}
	if (!name || !is_needed(narrowing->expression, type))
		return false;
	was_left_out = name->state == NAME_LEFT_OUT;
	name->state = NAME_NEEDED;
	return was_left_out;
}

static bool judge_facility(struct narrowing *narrowing, const struct ltt_definition *head,
			   const char *body)
{
	const bool is_sched = head->fac_id == LTT_SCHED_FAC_ID;
	struct raw_definition event = {
		.kind = !head->schema_size ? RAW_UNTYPED :
			is_sched	   ? RAW_SCHED :
					     RAW_TYPED,
		.facility = body,
		.schema = (const uint8_t *)body + head->name_size,
	};
	const uint8_t *end = event.schema + head->schema_size;
	bool is_wider = false;

	for (; event.event_id < head->num_events; event.event_id++) {
		struct raw_type *type;

		event.schema += event.schema_size;
		event.schema_size = schema_event_size(event.schema, end - event.schema);
		if (is_sched && !(head->checksum & 1U << event.event_id))
			continue;
		type = raw_type_new(&event);
		if (!type)
			break;
		is_wider |= judge_type(narrowing, type);
		event_type_put(&type->base);
	}
	return is_wider;
}

/* Returns the next @size bytes, or NULL. */
static void *read_part(int fd, size_t size)
{
	void *part = xmalloc(size + 1);

	if (descriptor_read(fd, part, size) == (ssize_t)size)
		return part;
	free(part);
	return NULL;
}

/* Returns 1 if a name that is left out is needed after all, or else 0, or -1. */
static int read_definitions(struct narrowing *narrowing, struct error *error)
{
	struct ltt_definition head;
	bool is_wider = false;
	ssize_t got;

	while ((got = descriptor_read(narrowing->definitions, &head, sizeof(head))) > 0) {
		char *body = read_part(narrowing->definitions, head.size - sizeof(head));

		if (!body)
			break;
		if (narrowing->names.count || head.fac_id == LTT_SCHED_FAC_ID)
			is_wider |= judge_facility(narrowing, &head, body);
		free(body);
	}
	if (!got)
		return is_wider;
	error_set_errno(error, "cannot read the recorder's facilities");
	return -1;
}

static void close_definitions(struct narrowing *narrowing)
{
	if (narrowing->definitions >= 0)
		close(narrowing->definitions);
	narrowing->definitions = -1;
}

static bool skip_header(int fd)
{
	struct ltt_trace_header header;
	char *rest = NULL;
	bool skipped;

	if (descriptor_read(fd, &header, sizeof(header)) == sizeof(header))
		rest = read_part(fd, header.header_size - sizeof(header));
	skipped = rest;
	free(rest);
	return skipped;
}

/* Reads them from the first on, with the same result. */
static int reread_definitions(struct narrowing *narrowing, struct error *error)
{
	close_definitions(narrowing);
	narrowing->definitions = reader_open_definitions(narrowing->recorder, error);
	if (narrowing->definitions < 0)
		return -1;
	if (skip_header(narrowing->definitions))
		return read_definitions(narrowing, error);
	error_set_errno(error, "cannot read the recorder's facilities");
	return -1;
}

/* Following the recorder */

/* Returns 1 if it has changed, or else 0, or -1. */
static int read_selection(struct narrowing *narrowing, struct error *error)
{
	struct selection *known = &narrowing->recorded;
	struct trace_info info = {};

	if (!trace_describe(narrowing->recorder, &info, error))
		return -1;
	if (info.status.base.level == known->level && info.rules.size == known->rules.size &&
	    !memcmp(info.rules.text, known->rules.text, info.rules.size))
		return 0;
	*known = (struct selection){ info.rules, info.status.base.level };
	return 1;
}

bool narrowing_open(struct narrowing *narrowing, int recorder, const struct expression *expression,
		    struct error *error)
{
	struct raw_type *malformed =
		raw_type_new(&(struct raw_definition){ .kind = RAW_MALFORMED });
	bool opened;

	/* An event of any name may turn out to be malformed. */
	*narrowing = (struct narrowing){ .expression = expression,
					 .recorder = recorder,
					 .definitions = -1,
					 .needs_all = is_needed(expression, malformed) };
	event_type_put(&malformed->base);
	opened = read_selection(narrowing, error) >= 0 && reread_definitions(narrowing, error) >= 0;
	close_definitions(narrowing);
	make_rules(narrowing);
	return opened;
}

void narrowing_close(struct narrowing *narrowing)
{
	close_definitions(narrowing);
	map_clear(&narrowing->names);
}

static void forget_names(struct narrowing *narrowing)
{
	for (struct busy_name *name = map_next(&narrowing->names, NULL), *next; name; name = next) {
		next = map_next(&narrowing->names, name);
		if (name->state != NAME_LEFT_OUT)
			map_remove(&narrowing->names, name);
	}
}

/* Whether the kernel has the same name for it, and that is a glob for nothing else. */
static bool can_be_a_rule(const struct event_type *type)
{
	return !type->is_sched && !strpbrk(type->name, "\\*?[") &&
	       strncmp(type->name, NAMESAKES, strlen(NAMESAKES)) &&
	       strcmp(type->name, "ltt:malformed");
}

void narrowing_sample(struct narrowing *narrowing, const struct event_type *type)
{
	struct busy_name *name;
	char *key;

	if (narrowing->needs_all || !can_be_a_rule(type))
		return;
	if (narrowing->names.count == NAMES_MAX)
		forget_names(narrowing);
	key = key_of(type->name);
	name = map_obtain_string(&narrowing->names, key, sizeof(*name));
	free(key);
	if (name->state == NAME_COUNTED && ++name->samples >= BUSY_SAMPLES) {
		name->state = NAME_CANDIDATE;
		narrowing->has_candidates = true;
	}
}

/* An update that widens the rules narrows none, since the two take effect at different times. */
static void postpone_candidates(struct narrowing *narrowing)
{
	struct busy_name *name;

	map_for_each(name, &narrowing->names) {
		if (name->state == NAME_CANDIDATE)
			name->state = NAME_COUNTED;
	}
}

enum narrowing_change narrowing_update(struct narrowing *narrowing, struct error *error)
{
	const uint32_t size = narrowing->wanted.rules.size;
	const int has_new_rules = read_selection(narrowing, error);
	int is_wider = 0;

	if (has_new_rules < 0)
		return NARROWING_ERROR;
	if (has_new_rules) {
		/* The recorder has told us nothing of the facilities that it did not want. */
		narrowing_close(narrowing);
		make_rules(narrowing);
		return NARROWING_NEW_RULES;
	}

	if (narrowing->definitions >= 0)
		is_wider = read_definitions(narrowing, error);
	if (!is_wider && narrowing->has_candidates)
		is_wider = reread_definitions(narrowing, error);
	if (is_wider < 0)
		return NARROWING_ERROR;
	if (!is_wider && !narrowing->has_candidates)
		return NARROWING_SAME;
	if (is_wider)
		postpone_candidates(narrowing);
	make_rules(narrowing);
	if (is_wider)
		return NARROWING_WIDER;
	return narrowing->wanted.rules.size == size ? NARROWING_SAME : NARROWING_NARROWER;
}
