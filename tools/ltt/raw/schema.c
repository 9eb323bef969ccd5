// SPDX-License-Identifier: GPL-2.0
#include "raw/schema.h"

#include <ctype.h>
#include <endian.h>
#include <search.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"

/* An event, a field or a label: a struct that begins with its size, a name, then children. */
struct node {
	const char *name;
	const uint8_t *children, *end;
};

static bool node_take(const uint8_t *data, const uint8_t *end, void *header, size_t header_size,
		      struct node *node)
{
	const uint8_t *nul;
	uint32_t size;

	if ((size_t)(end - data) <= header_size)
		return false;
	memcpy(header, data, header_size);
	memcpy(&size, data, sizeof(size));
	if (size <= header_size || size > (size_t)(end - data) || size % LTT_ALIGNMENT)
		return false;
	nul = memchr(data + header_size, '\0', size - header_size);
	if (!nul)
		return false;
	node->name = (const char *)data + header_size;
	node->children = data + ((nul - data) / LTT_ALIGNMENT + 1) * LTT_ALIGNMENT;
	node->end = data + size;
	return true;
}

static bool is_integer(enum ltt_field_type type)
{
	return type == LTT_FIELD_UNSIGNED || type == LTT_FIELD_SIGNED;
}

static const char *check_field(const struct ltt_schema_field *raw)
{
	bool width_ok = raw->width == 1;

	if (raw->type > LTT_FIELD_TEXT || raw->shape > LTT_SHAPE_SEQUENCE)
		return "a field has an unknown type";
	if (is_integer(raw->type))
		width_ok |= raw->width == 2;
	if (is_integer(raw->type) || raw->type == LTT_FIELD_FLOAT)
		width_ok |= raw->width == 4 || raw->width == 8;
	if (!width_ok || (raw->type == LTT_FIELD_FLOAT && raw->width == 1))
		return "a field has an impossible width";
	if (raw->shape == LTT_SHAPE_ARRAY && raw->length > LTT_PAYLOAD_MAX / raw->width)
		return "an array is larger than any payload";
	return NULL;
}

/* Narrows @label to the values that @field can have. False if none is left. */
static bool fit_label(const struct schema_field *field, struct schema_label *label)
{
	uint64_t max = UINT64_MAX >> (64 - 8 * field->width);

	if (field->type == LTT_FIELD_SIGNED) {
		int64_t high = max >> 1, low = -high - 1;

		label->low = (int64_t)label->low < low ? (uint64_t)low : label->low;
		label->high = (int64_t)label->high > high ? (uint64_t)high : label->high;
		return (int64_t)label->low <= (int64_t)label->high;
	}
	label->high = label->high > max ? max : label->high;
	return label->low <= label->high;
}

static const char *parse_labels(struct schema_field *field, const struct node *parent,
				uint32_t count)
{
	const uint8_t *next = parent->children;

	if (count > (parent->end - next) / sizeof(struct ltt_schema_label))
		return "an enum has fewer labels than it claims";
	field->labels = xcalloc(count, sizeof(*field->labels));
	while (count--) {
		struct schema_label *label = &field->labels[field->num_labels];
		struct ltt_schema_label raw;
		struct node node;

		if (!node_take(next, parent->end, &raw, sizeof(raw), &node))
			return "an enum's label is broken";
		*label = (struct schema_label){ node.name, raw.low, raw.high };
		if (*label->name && fit_label(field, label))
			field->num_labels++;
		next = node.end;
	}
	return NULL;
}

static char *identifier(const char *name)
{
	char *result = xasprintf("%.*s", LTT_SCHEMA_NAME_MAX - 1, *name ? name : "field");

	for (char *c = result; *c; c++) {
		if (!isalnum((unsigned char)*c))
			*c = '_';
	}
	return result;
}

static const char *parse_field(struct schema_field *field, const uint8_t **next, const uint8_t *end)
{
	struct ltt_schema_field raw;
	const char *problem;
	struct node node;

	if (!node_take(*next, end, &raw, sizeof(raw), &node))
		return "a field is missing or broken";
	problem = check_field(&raw);
	if (problem)
		return problem;
	*next = node.end;
	field->name = identifier(node.name);
	field->type = raw.type;
	field->shape = raw.shape;
	field->width = raw.width;
	field->length = raw.shape == LTT_SHAPE_ARRAY ? raw.length : 0;
	if (!is_integer(field->type))
		return NULL;
	field->flags = raw.flags & (LTT_FIELD_HEX | LTT_FIELD_BIG_ENDIAN);
	return raw.num_labels ? parse_labels(field, &node, raw.num_labels) : NULL;
}

static int compare_names(const void *a, const void *b)
{
	return strcmp(a, b);
}

static void add_name(void **names, char *name)
{
	xtsearch(name, names, compare_names);
}

bool schema_name_needs_prefix(const char *name)
{
	const char *last = strrchr(name, '_');

	return !isalpha((unsigned char)*name) || !last || strcmp(last, "_length");
}

bool schema_name_is_length_of(const char *name, const char *sequence)
{
	size_t length = strlen(sequence);

	return *name == '_' && !strncmp(name + 1, sequence, length) &&
	       !strcmp(name + 1 + length, "_length");
}

/* babeltrace2 2.0 looks for a duplicate before it strips the prefix, so "x" cannot follow "_x". */
static bool is_taken(void *const *names, const char *name)
{
	char *prefixed = xasprintf("_%s", name);
	bool taken = tfind(name, names, compare_names) ||
		     (schema_name_needs_prefix(name) && tfind(prefixed, names, compare_names));

	free(prefixed);
	return taken;
}

/* Adds all the names that @field needs to the tree @names, or none if one is taken. */
static bool claim_names(void **names, const struct schema_field *field)
{
	char *length = xasprintf("_%s_length", field->name);
	bool sequence = field->shape == LTT_SHAPE_SEQUENCE;
	bool taken = is_taken(names, field->name) || (sequence && is_taken(names, length));

	if (!taken)
		add_name(names, xstrdup(field->name));
	if (!taken && sequence)
		add_name(names, length);
	else
		free(length);
	return !taken;
}

/* Two fields of one name would abort babeltrace2, so the second "x" becomes "x_2". */
static void make_names_unique(struct schema_event *event)
{
	void *names = NULL;

	add_name(&names, xstrdup(SCHEMA_CUT_FIELD));
	add_name(&names, xstrdup("_" SCHEMA_CUT_FIELD));
	for (uint32_t i = 0; i < event->num_fields; i++) {
		struct schema_field *field = &event->fields[i];
		char *wanted = xstrdup(field->name);

		for (unsigned int suffix = 2; !claim_names(&names, field); suffix++) {
			free(field->name);
			field->name = xasprintf("%s_%u", wanted, suffix);
		}
		free(wanted);
	}
	tdestroy(names, free);
}

/*
 * To a user of libbabeltrace2, a program's own "_x_length" before a string "x" looks just like
 * a sequence of text, whose length ltt does not show. A real length is never in hex.
 */
static void set_apart_from_lengths(struct schema_event *event)
{
	for (uint32_t i = 0; i + 1 < event->num_fields; i++) {
		struct schema_field *field = &event->fields[i], *next = field + 1;

		if (field->type == LTT_FIELD_UNSIGNED && field->shape == LTT_SHAPE_SCALAR &&
		    next->type == LTT_FIELD_TEXT &&
		    schema_name_is_length_of(field->name, next->name))
			field->flags |= LTT_FIELD_HEX;
	}
}

static void free_fields(struct schema_event *event)
{
	for (uint32_t i = 0; i < event->num_fields; i++) {
		free(event->fields[i].name);
		free(event->fields[i].labels);
	}
	free(event->fields);
	event->fields = NULL;
	event->num_fields = 0;
}

static const char *parse_fields(struct schema_event *event, const struct node *node, uint32_t count)
{
	const uint8_t *next = node->children;
	const char *problem = NULL;

	if (count > SCHEMA_FIELDS_MAX)
		return "it has too many fields";
	event->fields = xcalloc(count, sizeof(*event->fields));
	while (!problem && event->num_fields < count)
		problem = parse_field(&event->fields[event->num_fields++], &next, node->end);
	return problem;
}

size_t schema_event_size(const uint8_t *data, size_t size)
{
	struct ltt_schema_event raw;
	struct node node;

	return node_take(data, data + size, &raw, sizeof(raw), &node) ? raw.size : 0;
}

struct schema_event *schema_event_parse(const uint8_t *data, size_t size)
{
	struct schema_event *event;
	struct ltt_schema_event raw;
	struct node node;

	if (!node_take(data, data + size, &raw, sizeof(raw), &node))
		return NULL;
	event = xcalloc(1, sizeof(*event));
	event->name = node.name;
	event->level = raw.level < LTT_LEVEL_DEBUG ? raw.level : LTT_LEVEL_DEBUG;
	event->problem = parse_fields(event, &node, raw.num_fields);
	if (event->problem)
		free_fields(event);
	make_names_unique(event);
	set_apart_from_lengths(event);
	return event;
}

struct schema_event *schema_event_untyped(void)
{
	struct schema_event *event = xcalloc(1, sizeof(*event));

	event->name = "";
	event->level = LTT_LEVEL_DEBUG;
	event->num_fields = 1;
	event->fields = xcalloc(1, sizeof(*event->fields));
	event->fields[0] = (struct schema_field){
		.name = xstrdup("data"),
		.type = LTT_FIELD_UNSIGNED,
		.shape = LTT_SHAPE_SEQUENCE,
		.width = 1,
		.flags = LTT_FIELD_HEX,
	};
	return event;
}

void schema_event_free(struct schema_event *event)
{
	if (event)
		free_fields(event);
	free(event);
}

uint64_t schema_value_integer(const struct schema_field *field, const struct schema_value *value,
			      uint32_t index)
{
	const bool big_host = htobe16(1) == 1;
	bool big_endian = big_host || field->flags & LTT_FIELD_BIG_ENDIAN;
	const uint8_t *bytes = value->data + index * field->width;
	uint64_t result = 0, sign = UINT64_C(1) << (8 * field->width - 1);

	for (unsigned int i = 0; i < field->width; i++)
		result = result << 8 | bytes[big_endian ? i : field->width - 1 - i];
	return field->type == LTT_FIELD_SIGNED ? (result ^ sign) - sign : result;
}

double schema_value_float(const struct schema_field *field, const struct schema_value *value,
			  uint32_t index)
{
	union {
		float narrow;
		double wide;
	} number;

	memcpy(&number, value->data + index * field->width, field->width);
	return field->width == sizeof(float) ? number.narrow : number.wide;
}
