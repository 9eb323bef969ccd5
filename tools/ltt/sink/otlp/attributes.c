// SPDX-License-Identifier: GPL-2.0
/* The types follow "Mapping Arbitrary Data to OTLP AnyValue" in OpenTelemetry's specification. */
#include "sink/otlp/attributes.h"

#include <inttypes.h>
#include <sys/param.h>

#include "sink/render.h"

#define END_PREFIX "ltt.end."
/* A level takes up to three messages, and protobuf's parsers refuse to nest more than 100. */
#define DEPTH_MAX 16

static void put_value(struct outbuf *out, const struct value *value, unsigned int depth);

static void put_text(struct outbuf *out, const char *text, size_t length)
{
	put_string(out, "\"stringValue\":");
	put_json(out, text, length);
}

static void put_integer(struct outbuf *out, const struct value *value)
{
	if (value->label) {
		put_text(out, value->label, strlen(value->label));
		return;
	}
	if (value->type == VALUE_UNSIGNED && value->u > INT64_MAX)
		put_string(out, "\"stringValue\":\"");
	else
		put_string(out, "\"intValue\":\"");
	value_put_scalar(out, value);
	put_char(out, '"');
}

static void put_base64(struct outbuf *out, const uint8_t *bytes, size_t size)
{
	static const char digits[] =
		"ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789+/";

	for (size_t done = 0; done < size; done += 3) {
		const size_t count = MIN(3, size - done);
		uint32_t group = 0;

		for (size_t i = 0; i < count; i++)
			group |= bytes[done + i] << (16 - 8 * i);
		for (size_t i = 0; i < 4; i++)
			put_char(out, i <= count ? digits[group >> (18 - 6 * i) & 63] : '=');
	}
}

static void put_key(struct outbuf *out, const char *prefix, const char *name)
{
	put_string(out, "{\"key\":\"");
	put_string(out, prefix);
	put_json_inside(out, name, strlen(name));
	put_string(out, "\",\"value\":");
}

static void put_members(struct outbuf *out, const struct value *compound, unsigned int depth)
{
	const bool has_keys = compound->type == VALUE_STRUCT;

	put_string(out, has_keys ? "\"kvlistValue\"" : "\"arrayValue\"");
	put_string(out, ":{\"values\":[");
	for (const struct value *member = compound + 1; member->type != VALUE_END;
	     member = value_next(member)) {
		if (member != compound + 1)
			put_char(out, ',');
		if (has_keys)
			put_key(out, "", member->name);
		put_value(out, member, depth + 1);
		if (has_keys)
			put_char(out, '}');
	}
	put_string(out, "]}");
}

static void put_as_text(struct outbuf *out, const struct value *value)
{
	struct outbuf text = {};

	render_value_text(&text, value);
	put_text(out, text.start, outbuf_size(&text));
	outbuf_free(&text);
}

static void put_value(struct outbuf *out, const struct value *value, unsigned int depth)
{
	put_char(out, '{');
	switch (value->type) {
	case VALUE_UNSIGNED:
	case VALUE_SIGNED:
		put_integer(out, value);
		break;
	case VALUE_BOOL:
		put_string(out, "\"boolValue\":");
		render_value_json(out, value);
		break;
	case VALUE_FLOAT:
	case VALUE_DOUBLE:
		put_string(out, "\"doubleValue\":");
		render_value_json(out, value);
		break;
	case VALUE_TEXT:
		put_text(out, value->data, value->length);
		break;
	case VALUE_BYTES:
		put_string(out, "\"bytesValue\":\"");
		put_base64(out, (const uint8_t *)value->data, value->length);
		put_char(out, '"');
		break;
	case VALUE_ARRAY:
	case VALUE_STRUCT:
		if (depth < DEPTH_MAX)
			put_members(out, value, depth);
		else
			put_as_text(out, value);
		break;
	case VALUE_NULL:
	case VALUE_END:
		break;
	}
	put_char(out, '}');
}

void otlp_attributes_begin(struct otlp_attributes *list, struct outbuf *out)
{
	put_string(out, "\"attributes\":[");
	list->out = out;
	list->start = outbuf_size(out);
	list->count = 0;
	list->num_dropped = 0;
}

/* Keys are compared as they were written, since bytes that are not UTF-8 all become U+FFFD. */
static bool has_key(const struct otlp_attributes *list, size_t offset, size_t size)
{
	const char *text = list->out->start;

	for (size_t i = 0; i < list->count; i++) {
		if (list->keys[i].size == size &&
		    !memcmp(text + list->keys[i].offset, text + offset, size))
			return true;
	}
	return false;
}

static bool try_to_add(struct otlp_attributes *list, const char *prefix, const struct value *value)
{
	struct outbuf *out = list->out;
	size_t offset, size;

	if (list->count == OTLP_ATTRIBUTES_MAX)
		return false;
	if (list->count)
		put_char(out, ',');
	offset = outbuf_size(out);
	put_key(out, prefix, value->name);
	size = outbuf_size(out) - offset;
	if (has_key(list, offset, size))
		return false;
	put_value(out, value, 0);
	put_char(out, '}');
	if (outbuf_size(out) - list->start > OTLP_ATTRIBUTES_BYTES_MAX)
		return false;
	list->keys[list->count].offset = offset;
	list->keys[list->count++].size = size;
	return true;
}

static void add(struct otlp_attributes *list, const char *prefix, const struct value *value)
{
	const size_t before = outbuf_size(list->out);

	if (try_to_add(list, prefix, value))
		return;
	list->out->next = list->out->start + before;
	list->num_dropped++;
}

void otlp_add_string(struct otlp_attributes *list, const char *key, const char *text, size_t length)
{
	const struct value value = {
		.name = key, .type = VALUE_TEXT, .data = text, .length = length
	};

	add(list, "", &value);
}

void otlp_add_integer(struct otlp_attributes *list, const char *key, int64_t number)
{
	add(list, "", &(struct value){ .name = key, .type = VALUE_SIGNED, .s = number });
}

void otlp_add_true(struct otlp_attributes *list, const char *key)
{
	add(list, "", &(struct value){ .name = key, .type = VALUE_BOOL, .u = true });
}

/* value_equals() alone would take a null for the text "null". */
static bool repeats(const struct value *value, const struct value *earlier)
{
	return (value->type < VALUE_NULL) == (earlier->type < VALUE_NULL) &&
	       value_equals(value, earlier);
}

void otlp_add_end_fields(struct otlp_attributes *list, const struct values *fields,
			 const struct values *first)
{
	for (size_t i = 0; i < fields->count; i = value_next(fields->items + i) - fields->items) {
		const struct value *field = fields->items + i;
		const struct value *namesake = values_find(first, field->name);

		if (!namesake || !repeats(field, namesake))
			add(list, namesake ? END_PREFIX : "", field);
	}
}

void otlp_add_fields(struct otlp_attributes *list, const struct values *fields)
{
	for (size_t i = 0; i < fields->count; i = value_next(fields->items + i) - fields->items)
		add(list, "", fields->items + i);
}

void otlp_put_dropped(struct outbuf *out, const char *member, uint64_t count)
{
	if (count)
		put_format(out, ",\"%s\":%" PRIu64, member, MIN(count, (uint64_t)UINT32_MAX));
}

uint64_t otlp_attributes_end(struct otlp_attributes *list)
{
	put_char(list->out, ']');
	otlp_put_dropped(list->out, "droppedAttributesCount", list->num_dropped);
	return list->num_dropped;
}
