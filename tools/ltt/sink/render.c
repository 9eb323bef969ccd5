// SPDX-License-Identifier: GPL-2.0
#include "sink/render.h"

#include <float.h>
#include <math.h>
#include <string.h>

/* Up to here, a double holds every integer. */
#define EXACT_MAX (1LL << DBL_MANT_DIG)

typedef void value_writer(struct outbuf *out, const struct value *value);

void render_colour_code(struct outbuf *out, enum colour colour)
{
	static const char *const codes[] = {
		[COLOUR_NONE] = "\033[0m",     [COLOUR_DIM] = "\033[0;2m",
		[COLOUR_BOLD] = "\033[0;1m",   [COLOUR_RED] = "\033[0;1;31m",
		[COLOUR_GREEN] = "\033[0;32m", [COLOUR_YELLOW] = "\033[0;33m",
		[COLOUR_CYAN] = "\033[0;36m",
	};

	put_string(out, codes[colour]);
}

/* JSON has no such numbers. These are the strings that JavaScript and Python convert back. */
static void put_any_real(struct outbuf *out, const struct value *value, const char *quote)
{
	if (isfinite(value->real)) {
		put_real(out, value->real, value->type == VALUE_FLOAT);
		return;
	}
	put_string(out, quote);
	put_string(out, isnan(value->real) ? "NaN" : value->real < 0 ? "-Infinity" : "Infinity");
	put_string(out, quote);
}

static void put_decimal(struct outbuf *out, const struct value *value)
{
	if (value->type == VALUE_SIGNED)
		put_signed(out, value->s);
	else
		put_unsigned(out, value->u);
}

static void text_integer(struct outbuf *out, const struct value *value, bool in_json)
{
	if (value->label) {
		if (in_json)
			put_json_inside(out, value->label, strlen(value->label));
		else
			put_terminal(out, value->label, strlen(value->label));
		put_char(out, '(');
	}
	if (value->hex_bits) {
		put_string(out, "0x");
		put_hex(out, value->u & (UINT64_MAX >> (64 - value->hex_bits)), 1);
	} else {
		put_decimal(out, value);
	}
	if (value->label)
		put_char(out, ')');
}

/* As hexdump -C has it: <68 69 00> |hi.| */
static void text_bytes(struct outbuf *out, const struct value *value, bool in_json)
{
	const uint8_t *bytes = (const uint8_t *)value->data;

	put_char(out, '<');
	for (size_t i = 0; i < value->length; i++) {
		if (i)
			put_char(out, ' ');
		put_hex(out, bytes[i], 2);
	}
	put_char(out, '>');
	if (!value->length)
		return;

	put_string(out, " |");
	for (size_t i = 0; i < value->length; i++) {
		if (in_json && (bytes[i] == '"' || bytes[i] == '\\'))
			put_char(out, '\\');
		put_char(out, bytes[i] >= ' ' && bytes[i] <= '~' ? bytes[i] : '.');
	}
	put_char(out, '|');
}

static void text_members(struct outbuf *out, const struct value *first, const struct value *end,
			 bool outermost, bool colour)
{
	for (const struct value *value = first; value != end; value = value_next(value)) {
		if (value != first && !outermost)
			put_char(out, ',');
		if (value != first)
			put_char(out, ' ');
		if (value->name) {
			render_colour(out, colour, COLOUR_CYAN);
			put_terminal(out, value->name, strlen(value->name));
			render_colour(out, colour, COLOUR_NONE);
			put_char(out, '=');
		}
		render_value_text(out, value);
	}
}

void render_value_text(struct outbuf *out, const struct value *value)
{
	switch (value->type) {
	case VALUE_UNSIGNED:
	case VALUE_SIGNED:
		text_integer(out, value, false);
		break;
	case VALUE_BOOL:
		put_string(out, value->u ? "true" : "false");
		break;
	case VALUE_FLOAT:
	case VALUE_DOUBLE:
		put_any_real(out, value, "");
		break;
	case VALUE_TEXT:
		put_quoted(out, value->data, value->length);
		break;
	case VALUE_BYTES:
		text_bytes(out, value, false);
		break;
	case VALUE_NULL:
		put_string(out, "null");
		break;
	case VALUE_ARRAY:
	case VALUE_STRUCT:
		put_char(out, value->type == VALUE_ARRAY ? '[' : '{');
		text_members(out, value + 1, value_next(value) - 1, false, false);
		put_char(out, value->type == VALUE_ARRAY ? ']' : '}');
		break;
	case VALUE_END:
		break;
	}
}

void render_values_text(struct outbuf *out, const struct values *values, bool colour)
{
	if (values->count)
		text_members(out, values->items, values->items + values->count, true, colour);
}

static void json_integer(struct outbuf *out, const struct value *value)
{
	if (!value->is_enum) {
		put_decimal(out, value);
		return;
	}
	put_string(out, "{\"value\":");
	put_decimal(out, value);
	put_string(out, ",\"label\":");
	render_string_json(out, value->label);
	put_char(out, '}');
}

static void json_members(struct outbuf *out, const struct value *first, const struct value *end,
			 value_writer *write)
{
	for (const struct value *value = first; value != end; value = value_next(value)) {
		if (value != first)
			put_char(out, ',');
		if (value->name) {
			render_string_json(out, value->name);
			put_char(out, ':');
		}
		write(out, value);
	}
}

static void json_compound(struct outbuf *out, const struct value *value, value_writer *write)
{
	put_char(out, value->type == VALUE_STRUCT ? '{' : '[');
	json_members(out, value + 1, value_next(value) - 1, write);
	put_char(out, value->type == VALUE_STRUCT ? '}' : ']');
}

static void json_bytes(struct outbuf *out, const struct value *value)
{
	put_char(out, '[');
	for (size_t i = 0; i < value->length; i++) {
		if (i)
			put_char(out, ',');
		put_unsigned(out, (uint8_t)value->data[i]);
	}
	put_char(out, ']');
}

void render_value_json(struct outbuf *out, const struct value *value)
{
	switch (value->type) {
	case VALUE_UNSIGNED:
	case VALUE_SIGNED:
		json_integer(out, value);
		break;
	case VALUE_BOOL:
		put_string(out, value->u ? "true" : "false");
		break;
	case VALUE_FLOAT:
	case VALUE_DOUBLE:
		put_any_real(out, value, "\"");
		break;
	case VALUE_TEXT:
		put_json(out, value->data, value->length);
		break;
	case VALUE_BYTES:
		json_bytes(out, value);
		break;
	case VALUE_NULL:
		put_string(out, "null");
		break;
	case VALUE_ARRAY:
	case VALUE_STRUCT:
		json_compound(out, value, render_value_json);
		break;
	case VALUE_END:
		break;
	}
}

void render_values_json(struct outbuf *out, const struct values *values)
{
	put_char(out, '{');
	if (values->count)
		json_members(out, values->items, values->items + values->count, render_value_json);
	put_char(out, '}');
}

/* Perfetto shows 2^64 - 1 as -1, and the others hold any number in a double. */
static bool is_best_as_text(const struct value *value)
{
	if (value->is_enum || value->hex_bits)
		return true;
	if (value->type == VALUE_SIGNED)
		return value->s > EXACT_MAX || value->s < -EXACT_MAX;
	return value->type == VALUE_BYTES ||
	       (value->type == VALUE_UNSIGNED && value->u > EXACT_MAX);
}

static void viewer_value(struct outbuf *out, const struct value *value)
{
	if (value->type == VALUE_ARRAY || value->type == VALUE_STRUCT) {
		json_compound(out, value, viewer_value);
	} else if (is_best_as_text(value)) {
		put_char(out, '"');
		if (value->type == VALUE_BYTES)
			text_bytes(out, value, true);
		else
			text_integer(out, value, true);
		put_char(out, '"');
	} else {
		render_value_json(out, value);
	}
}

void render_members_viewer(struct outbuf *out, const struct values *values)
{
	if (values->count)
		json_members(out, values->items, values->items + values->count, viewer_value);
}

void render_known_text(struct outbuf *out, int64_t number)
{
	if (number == EVENT_UNKNOWN)
		put_char(out, '-');
	else
		put_signed(out, number);
}

void render_thread_text(struct outbuf *out, const char *comm, int64_t pid, int64_t tid)
{
	const char *name = comm ?: "-";

	put_terminal(out, name, strlen(name));
	put_char(out, ' ');
	render_known_text(out, pid);
	put_char(out, '/');
	render_known_text(out, tid);
}

void render_name_json(struct outbuf *out, const char *name)
{
	struct name_parts parts = event_split_name(name);

	put_string(out, "\"facility\":");
	put_json(out, name, parts.facility_length);
	put_string(out, ",\"event\":");
	render_string_json(out, parts.event);
}

void render_string_json(struct outbuf *out, const char *string)
{
	if (string)
		put_json(out, string, strlen(string));
	else
		put_string(out, "null");
}

void render_known_json(struct outbuf *out, int64_t number)
{
	if (number == EVENT_UNKNOWN)
		put_string(out, "null");
	else
		put_signed(out, number);
}
