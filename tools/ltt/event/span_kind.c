// SPDX-License-Identifier: GPL-2.0
#include "event/span_kind.h"

#include "base/text.h"

void span_kinds_free(struct span_kinds *kinds)
{
	struct roles *roles = kinds->roles.items;

	for (size_t i = 0; i < kinds->roles.count; i++) {
		free(roles[i].begins.items);
		free(roles[i].ends.items);
	}
	free(roles);
	for (size_t i = 0; i < kinds->all.count; i++) {
		free(kinds->all.items[i]->begin);
		free(kinds->all.items[i]->end);
		free(kinds->all.items[i]->field);
		free(kinds->all.items[i]->name);
		free(kinds->all.items[i]);
	}
	free(kinds->all.items);
	outbuf_free(&kinds->key);
	map_clear(&kinds->by_span_name);
	map_clear(&kinds->by_stem);
}

/* Takes over @name, which starts with the facility of the event @first. */
static struct span_kind *new_kind(struct span_kinds *kinds, char *name, const char *first)
{
	struct span_kind *kind = xcalloc(1, sizeof(*kind));

	kind->name = name;
	kind->base = kind;
	kind->last_stray = INT64_MIN;
	kind->index = kinds->all.count;
	kind->facility_length = event_split_name(first).facility_length;
	APPEND(kinds->all.items, kinds->all.count, kind);
	return kind;
}

static struct span_kind **kind_of_stem(struct span_kinds *kinds, const char *name, size_t stem)
{
	return map_obtain(&kinds->by_stem, name, stem, sizeof(struct span_kind *));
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

static void add_rule(struct span_kinds *kinds, const char *begin, const char *end,
		     const char *field)
{
	size_t stem = text_stem(begin, "_begin");
	struct span_kind *kind;

	if (stem && stem == text_stem(end, "_end") && !memcmp(begin, end, stem)) {
		/* The rule takes the place of the usual pairing of these two. */
		kind = new_kind(kinds, xasprintf("%.*s", (int)stem, begin), begin);
		*kind_of_stem(kinds, begin, stem) = kind;
	} else {
		kind = new_kind(kinds, xasprintf("%s..%s", begin, end), begin);
	}
	kind->begin = xstrdup(begin);
	kind->end = xstrdup(end);
	kind->field = field ? xstrdup(field) : NULL;
	kinds->num_rules++;
}

bool span_kinds_add_rule(struct span_kinds *kinds, const char *text)
{
	char *copy = xstrdup(text), *rest = copy;
	const char *begin = next_word(&rest), *end = next_word(&rest), *field = next_word(&rest);
	bool valid = *begin && end && *end && (!field || *field) && !rest;

	if (valid)
		add_rule(kinds, begin, end, field);
	free(copy);
	return valid;
}

void span_kinds_copy_rules(struct span_kinds *kinds, const struct span_kinds *model)
{
	for (size_t i = 0; i < model->num_rules; i++) {
		const struct span_kind *rule = model->all.items[i];

		add_rule(kinds, rule->begin, rule->end, rule->field);
	}
}

static void add_role_by_suffix(struct span_kinds *kinds, struct kind_list *role, const char *name,
			       const char *suffix)
{
	size_t stem = text_stem(name, suffix);
	struct span_kind **kind;

	if (!stem)
		return;
	kind = kind_of_stem(kinds, name, stem);
	if (!*kind)
		*kind = new_kind(kinds, xasprintf("%.*s", (int)stem, name), name);
	if (!(*kind)->begin)
		APPEND(role->items, role->count, *kind);
}

void span_kinds_learn_roles(struct span_kinds *kinds, struct roles *roles, const char *name)
{
	roles->known = true;
	add_role_by_suffix(kinds, &roles->begins, name, "_begin");
	add_role_by_suffix(kinds, &roles->ends, name, "_end");
	for (size_t i = 0; i < kinds->num_rules; i++) {
		struct span_kind *kind = kinds->all.items[i];

		if (!strcmp(name, kind->begin))
			APPEND(roles->begins.items, roles->begins.count, kind);
		if (!strcmp(name, kind->end))
			APPEND(roles->ends.items, roles->ends.count, kind);
	}
}

/* An enum goes by its label. Bytes and lists make no name. */
static void put_span_name(struct outbuf *out, const struct value *value)
{
	size_t length;

	if (value->label) {
		put_bytes(out, value->label, strnlen(value->label, SPAN_NAME_BYTES_MAX));
	} else if (value->type != VALUE_TEXT) {
		if (value->type < VALUE_TEXT)
			value_put_scalar(out, value);
	} else if (value->length <= SPAN_NAME_BYTES_MAX) {
		put_bytes(out, value->data, value->length);
	} else {
		/* A character of UTF-8 has up to three bytes of the form 10xxxxxx after its first. */
		length = SPAN_NAME_BYTES_MAX;
		while (length > SPAN_NAME_BYTES_MAX - 3 &&
		       text_is_continuation(value->data[length]))
			length--;
		put_bytes(out, value->data, length);
		put_string(out, "...");
	}
}

struct span_kind *span_kinds_named(struct span_kinds *kinds, struct span_kind *base,
				   const struct value *span_name)
{
	struct outbuf *key = &kinds->key;
	struct span_kind **slot;
	size_t length;

	outbuf_clear(key);
	put_bytes(key, &base->index, sizeof(base->index));
	put_span_name(key, span_name);
	length = outbuf_size(key) - sizeof(base->index);
	if (!length)
		return base;
	slot = map_find(&kinds->by_span_name, key->start, outbuf_size(key));
	if (slot)
		return *slot;
	if (base->num_names == SPAN_NAMES_EACH_MAX || kinds->by_span_name.count == SPAN_NAMES_MAX) {
		base->num_unnamed++;
		return base;
	}

	slot = map_obtain(&kinds->by_span_name, key->start, outbuf_size(key), sizeof(*slot));
	*slot = new_kind(kinds, xasprintf("%s %.*s", base->name, (int)length, key->next - length),
			 base->name);
	(*slot)->base = base;
	base->num_names++;
	return *slot;
}

static bool has_sibling(const struct registry *registry, const char *stem, const char *const *words)
{
	bool found = false;

	for (; *words && !found; words++) {
		char *name = xasprintf("%s_%s", stem, *words);

		found = registry_has_name(registry, name);
		free(name);
	}
	return found;
}

static bool is_in_a_rule(const struct span_kinds *kinds, const struct span_kind *kind)
{
	const size_t length = strlen(kind->name);

	for (size_t i = 0; i < kinds->num_rules; i++) {
		const struct span_kind *rule = kinds->all.items[i];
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
static bool is_phantom(const struct span_kinds *kinds, const struct registry *registry,
		       const struct span_kind *kind)
{
	static const char *const openers[] = { "start", "started", "enter", "entry", "open", NULL };
	static const char *const closers[] = { "stop",	"done",	    "finish", "finished", "exit",
					       "leave", "complete", "close",  "commit",	  NULL };

	if (kind->begin || kind->met_begin == kind->met_end)
		return false;
	return is_in_a_rule(kinds, kind) ||
	       has_sibling(registry, kind->name, kind->met_begin ? closers : openers);
}

void span_kinds_find_phantoms(struct span_kinds *kinds, const struct registry *registry)
{
	for (size_t i = 0; i < kinds->all.count; i++) {
		struct span_kind *kind = kinds->all.items[i];

		/* A base comes before the kinds that are named after it. */
		kind->phantom = kind->base == kind ? is_phantom(kinds, registry, kind) :
						     kind->base->phantom;
	}
}
