// SPDX-License-Identifier: GPL-2.0
#include "event/groups.h"

_Static_assert(GROUP_OPERANDS_MAX == 8, "as the words below say");

/* The groups of one name. */
struct group_set {
	bool has_value;
	uint64_t weight;
};

bool groups_parse(struct groups *groups, const char *list, struct mistake *mistake)
{
	do {
		list += strspn(list, " ");
		if (groups->num_operands == GROUP_OPERANDS_MAX)
			return mistake_set(mistake, list, "there may be 8 fields at most");
		if (!*list)
			return mistake_set(
				mistake, list,
				"a field's name is missing. If it had a $, the shell took it: put it in single quotes");
		list = operand_parse(&groups->operands[groups->num_operands++], list, mistake);
		if (!list)
			return false;
		if (*list && !strchr(" ,", *list))
			return mistake_set(
				mistake, list,
				"this takes names, with commas between them, and no expression");
		list += strspn(list, " ,");
	} while (*list);
	return true;
}

bool groups_need_contexts(const struct groups *groups)
{
	for (size_t i = 0; i < groups->num_operands; i++) {
		if (groups->operands[i].type == OPERAND_CONTEXT)
			return true;
	}
	return false;
}

static const char *lasting(struct groups *groups, const char *string)
{
	return string ? map_key(map_obtain_string(&groups->strings, string, 0)) : NULL;
}

/* A group outlasts the type from which its values' names and labels are borrowed. */
static struct values keep_values(struct groups *groups, const struct value *const *values)
{
	struct values *scratch = &groups->scratch;

	scratch->count = 0;
	for (size_t i = 0; i < groups->num_operands; i++) {
		for (const struct value *part = values[i], *end = value_next(part); part != end;
		     part++) {
			struct value *copy = values_add(scratch, NULL, part->type);

			*copy = *part;
			copy->name = part == values[i] ? NULL : lasting(groups, part->name);
			copy->label = lasting(groups, part->label);
		}
	}
	return values_copy(scratch, xmalloc(values_copy_size(scratch)));
}

/* @name belongs to the registry or to a kind, so its address tells names apart. */
static struct group *obtain_group(struct groups *groups, const char *name, struct subject *subject)
{
	static const struct value none = { .type = VALUE_NULL };
	const struct value *values[GROUP_OPERANDS_MAX];
	struct value rooms[GROUP_OPERANDS_MAX];
	struct outbuf *key = &groups->key;
	bool has_value = false;
	struct group *group;

	outbuf_clear(key);
	put_bytes(key, &name, sizeof(name));
	for (size_t i = 0; i < groups->num_operands; i++) {
		values[i] = operand_value(&groups->operands[i], subject, &rooms[i]) ?: &none;
		has_value |= values[i] != &none;
		put_char(key, values[i] != &none);
		value_put_key(key, values[i]);
	}
	group = map_obtain(&groups->by_key, key->start, outbuf_size(key), sizeof(*group));
	if (likely(group->name))
		return group;
	*group = (struct group){
		.name = name,
		.is_span = subject->span,
		.values = keep_values(groups, values),
		.set = map_obtain(&groups->sets, &name, sizeof(name), sizeof(struct group_set)),
		.index = groups->by_key.count,
	};
	group->set->has_value |= has_value;
	return group;
}

void groups_take_event(struct groups *groups, const struct name *name, const struct event *event,
		       bool paired)
{
	for (size_t i = 0; i < groups->num_operands; i++)
		operand_look_for(&groups->operands[i], event);
	if (!paired)
		obtain_group(groups, name->text, &(struct subject){ .event = event })->count++;
}

void groups_take_span(struct groups *groups, const struct span *span)
{
	struct subject subject = { .span = span };
	struct group *group;

	/* It only looked like a beginning. */
	if (unlikely(span->kind->phantom)) {
		group = obtain_group(groups, span->first.type->known->text, &subject);
		group->is_span = false;
		group->count++;
		return;
	}
	group = obtain_group(groups, span->kind->name, &subject);
	group->count += span->state == SPAN_FINISHED;
	span_times_add(&group->times, span);
}

static uint64_t weight_of(const struct group *group)
{
	return group->is_span ? group->times.total : group->count;
}

static int compare_groups(const void *left, const void *right)
{
	const struct group *a = *(const struct group *const *)left;
	const struct group *b = *(const struct group *const *)right;

	if (a->set == b->set)
		return ORDER(weight_of(b), weight_of(a)) ?: ORDER(a->index, b->index);
	if (a->is_span != b->is_span)
		return a->is_span ? -1 : 1;
	return ORDER(b->set->weight, a->set->weight) ?: strcmp(a->name, b->name);
}

void groups_finish(struct groups *groups)
{
	struct group *group;

	map_for_each(group, &groups->by_key) {
		if (!group->set->has_value)
			continue;
		span_times_finish(&group->times);
		group->set->weight += weight_of(group);
		APPEND(groups->rows, groups->num_rows, group);
	}
	if (groups->num_rows)
		qsort(groups->rows, groups->num_rows, sizeof(*groups->rows), compare_groups);
}

void groups_free(struct groups *groups)
{
	struct group *group;

	map_for_each(group, &groups->by_key) {
		durations_free(&group->times.durations);
		free(group->values.items);
	}
	for (size_t i = 0; i < groups->num_operands; i++)
		operand_free(&groups->operands[i]);
	free(groups->rows);
	values_free(&groups->scratch);
	outbuf_free(&groups->key);
	map_clear(&groups->strings);
	map_clear(&groups->sets);
	map_clear(&groups->by_key);
}
