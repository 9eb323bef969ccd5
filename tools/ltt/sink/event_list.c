// SPDX-License-Identifier: GPL-2.0
#include "sink/event_list.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "sink/render.h"

/* One longer name should not push every line across the screen. */
#define NAME_COLUMN_MAX 48

/* Both strings are safe to show. @fields is text, or the last members of a JSON object. */
struct event_line {
	char *name;
	enum ltt_level level;
	char *fields;
};

/* In the words of the macros that declare it: "u32", "hex8", "text". */
static void put_type(struct outbuf *out, const struct schema_field *field)
{
	const unsigned int bits = 8 * field->width;

	if (field->type == LTT_FIELD_TEXT)
		put_string(out, field->shape == LTT_SHAPE_SCALAR ? "string" : "text");
	else if (field->type == LTT_FIELD_BOOL)
		put_string(out, "bool");
	else if (field->type == LTT_FIELD_FLOAT)
		put_string(out, field->width == sizeof(float) ? "float" : "double");
	else if (schema_field_is_null(field))
		put_string(out, "null");
	else if (field->num_labels)
		put_string(out, "enum");
	else if (field->flags & LTT_FIELD_HEX)
		put_format(out, "hex%u", bits);
	else
		put_format(out, "%c%u", field->type == LTT_FIELD_SIGNED ? 's' : 'u', bits);
}

static void put_shape(struct outbuf *out, const struct schema_field *field)
{
	if (field->shape == LTT_SHAPE_ARRAY)
		put_format(out, "[%u]", field->length);
	else if (field->shape == LTT_SHAPE_SEQUENCE)
		put_string(out, "[]");
}

static void put_fields_text(struct outbuf *out, const struct schema_event *event)
{
	if (event->problem)
		put_format(out, "(malformed: %s)", event->problem);
	for (uint32_t i = 0; i < event->num_fields; i++) {
		put_string(out, i ? ", " : "");
		put_type(out, &event->fields[i]);
		put_format(out, " %s", event->fields[i].name);
		put_shape(out, &event->fields[i]);
	}
}

static void put_fields_json(struct outbuf *out, const struct schema_event *event)
{
	put_string(out, "\"fields\":[");
	for (uint32_t i = 0; i < event->num_fields; i++) {
		put_format(out, "%s{\"name\":\"%s\",\"type\":\"", i ? "," : "",
			   event->fields[i].name);
		put_type(out, &event->fields[i]);
		put_shape(out, &event->fields[i]);
		put_string(out, "\"}");
	}
	put_char(out, ']');
	if (event->problem)
		put_format(out, ",\"malformed\":\"%s\"", event->problem);
}

static void add_line(struct event_list *list, const char *facility, const char *event,
		     enum ltt_level level, char *fields)
{
	char *name = xasprintf("%s:%s", facility, event);

	APPEND(list->lines, list->count,
	       ((struct event_line){ xescape(name, strlen(name)), level, fields }));
	free(name);
}

void event_list_add(const struct schema_facility *facility, void *context)
{
	const uint8_t *next = facility->schema, *end = next + facility->schema_size;
	struct event_list *list = context;

	if (!facility->schema_size)
		add_line(list, facility->name, "*", LTT_LEVEL_DEBUG,
			 list->json ? xasprintf("\"fields\":[],\"untyped_events\":%u",
						facility->num_events) :
				      xasprintf("(untyped, with ids 0 to %u)",
						facility->num_events - 1));
	for (size_t size; (size = schema_event_size(next, end - next)); next += size) {
		struct schema_event *event = schema_event_parse(next, size);
		struct outbuf fields = {};

		if (list->json)
			put_fields_json(&fields, event);
		else
			put_fields_text(&fields, event);
		add_line(list, facility->name, event->name, event->level, outbuf_take(&fields));
		schema_event_free(event);
	}
}

static int compare_lines(const void *left, const void *right)
{
	const struct event_line *a = left, *b = right;
	int order = strcmp(a->name, b->name) ?: strcmp(a->fields, b->fields);

	return order ?: strcmp(event_level_name(a->level), event_level_name(b->level));
}

static size_t name_width(const struct event_list *list)
{
	size_t width = 0;

	for (size_t i = 0; i < list->count; i++) {
		size_t length = strlen(list->lines[i].name);

		if (length > width && length <= NAME_COLUMN_MAX)
			width = length;
	}
	return width;
}

void event_list_write(struct event_list *list, struct outbuf *out)
{
	const size_t width = name_width(list);

	if (list->count)
		qsort(list->lines, list->count, sizeof(*list->lines), compare_lines);
	for (size_t i = 0; i < list->count; i++) {
		const struct event_line *line = &list->lines[i];
		const char *level = event_level_name(line->level);

		if (i && !compare_lines(line, line - 1))
			continue;
		if (list->json) {
			put_char(out, '{');
			render_name_json(out, line->name);
			put_format(out, ",\"level\":\"%s\",%s}\n", level, line->fields);
		} else {
			put_format(out, "%-*s  %-*s%s\n", (int)width, line->name,
				   *line->fields ? (int)strlen("warning  ") : 0, level,
				   line->fields);
		}
	}
}

void event_list_free(struct event_list *list)
{
	for (size_t i = 0; i < list->count; i++) {
		free(list->lines[i].name);
		free(list->lines[i].fields);
	}
	free(list->lines);
}
