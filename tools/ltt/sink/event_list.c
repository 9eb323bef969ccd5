// SPDX-License-Identifier: GPL-2.0
#include "sink/event_list.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "commands/options.h"
#include "raw/schema.h"

/* One longer name should not push every line across the screen. */
#define NAME_COLUMN_MAX 48

/* Both strings are safe to show. */
struct catalogue_line {
	char *name;
	enum ltt_level level;
	char *fields;
};

static void add_line(struct catalogue *catalogue, const char *facility, const char *event,
		     enum ltt_level level, char *fields)
{
	char *name = xasprintf("%s:%s", facility, event);

	if (catalogue->count == catalogue->capacity) {
		catalogue->capacity = 2 * catalogue->capacity + 64;
		catalogue->lines = xreallocarray(catalogue->lines, catalogue->capacity,
						 sizeof(*catalogue->lines));
	}
	catalogue->lines[catalogue->count++] =
		(struct catalogue_line){ xescape(name, strlen(name)), level, fields };
	free(name);
}

/* In the words of the macros that declare it: "u32 id", "hex8 data[]", "text name[16]". */
static void print_field(FILE *out, const struct schema_field *field)
{
	const unsigned int bits = 8 * field->width;

	if (field->type == LTT_FIELD_TEXT)
		fputs(field->shape == LTT_SHAPE_SCALAR ? "string" : "text", out);
	else if (field->type == LTT_FIELD_BOOL)
		fputs("bool", out);
	else if (field->type == LTT_FIELD_FLOAT)
		fputs(field->width == sizeof(float) ? "float" : "double", out);
	else if (field->num_labels)
		fputs("enum", out);
	else if (field->flags & LTT_FIELD_HEX)
		fprintf(out, "hex%u", bits);
	else
		fprintf(out, "%c%u", field->type == LTT_FIELD_SIGNED ? 's' : 'u', bits);

	fprintf(out, " %s", field->name);
	if (field->shape == LTT_SHAPE_ARRAY)
		fprintf(out, "[%u]", field->length);
	else if (field->shape == LTT_SHAPE_SEQUENCE)
		fputs("[]", out);
}

static char *describe_fields(const struct schema_event *event)
{
	char *text;
	size_t size;
	FILE *out = xopen_memstream(&text, &size);

	if (event->problem)
		fprintf(out, "(malformed: %s)", event->problem);
	for (uint32_t i = 0; i < event->num_fields; i++) {
		fputs(i ? ", " : "", out);
		print_field(out, &event->fields[i]);
	}
	if (fclose(out))
		die_out_of_memory();
	return text;
}

void catalogue_add(struct catalogue *catalogue, const char *facility, const uint8_t *schema,
		   size_t size)
{
	size_t taken;

	for (; (taken = schema_event_size(schema, size)); schema += taken, size -= taken) {
		struct schema_event *event = schema_event_parse(schema, size);

		add_line(catalogue, facility, event->name, event->level, describe_fields(event));
		schema_event_free(event);
	}
}

void catalogue_add_untyped(struct catalogue *catalogue, const char *facility, uint32_t num_events)
{
	add_line(catalogue, facility, "*", LTT_LEVEL_DEBUG,
		 xasprintf("(untyped, with ids 0 to %u)", num_events - 1));
}

static int compare_lines(const void *left, const void *right)
{
	const struct catalogue_line *a = left, *b = right;
	int order = strcmp(a->name, b->name) ?: strcmp(a->fields, b->fields);

	return order ?: strcmp(level_name(a->level), level_name(b->level));
}

void catalogue_print(struct catalogue *catalogue, FILE *out)
{
	size_t width = 0;

	if (catalogue->count)
		qsort(catalogue->lines, catalogue->count, sizeof(*catalogue->lines), compare_lines);
	for (size_t i = 0; i < catalogue->count; i++) {
		size_t length = strlen(catalogue->lines[i].name);

		if (length > width && length <= NAME_COLUMN_MAX)
			width = length;
	}
	for (size_t i = 0; i < catalogue->count; i++) {
		const struct catalogue_line *line = &catalogue->lines[i];

		if (!i || compare_lines(line, line - 1))
			fprintf(out, "%-*s  %-*s%s\n", (int)width, line->name,
				*line->fields ? (int)strlen("warning  ") : 0,
				level_name(line->level), line->fields);
	}
}

void catalogue_free(struct catalogue *catalogue)
{
	for (size_t i = 0; i < catalogue->count; i++) {
		free(catalogue->lines[i].name);
		free(catalogue->lines[i].fields);
	}
	free(catalogue->lines);
}
