// SPDX-License-Identifier: GPL-2.0
#include <float.h>
#include <math.h>
#include <string.h>

#include "sink/format.h"
#include "base/put.h"

/* Up to here, a double holds every integer. */
#define EXACT_MAX (1LL << DBL_MANT_DIG)

typedef void value_writer(FILE *out, const struct value *value);

/* JSON has no such numbers. These are the strings that JavaScript and Python convert back. */
static void put_any_real(FILE *out, const struct value *value, const char *quote)
{
	if (isfinite(value->real)) {
		put_real(out, value->real, value->type == VALUE_FLOAT);
		return;
	}
	put_string(out, quote);
	put_string(out, isnan(value->real) ? "NaN" : value->real < 0 ? "-Infinity" : "Infinity");
	put_string(out, quote);
}

static void put_decimal(FILE *out, const struct value *value)
{
	if (value->type == VALUE_SIGNED)
		put_signed(out, value->s);
	else
		put_unsigned(out, value->u);
}

static void text_integer(FILE *out, const struct value *value, bool in_json)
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
static void text_bytes(FILE *out, const struct value *first, bool in_json)
{
	const struct value *byte;

	put_char(out, '<');
	for (byte = first; byte->type != VALUE_END; byte++) {
		if (byte != first)
			put_char(out, ' ');
		put_hex(out, byte->u, 2);
	}
	put_char(out, '>');
	if (byte == first)
		return;

	put_string(out, " |");
	for (byte = first; byte->type != VALUE_END; byte++) {
		if (in_json && (byte->u == '"' || byte->u == '\\'))
			put_char(out, '\\');
		put_char(out, byte->u >= ' ' && byte->u <= '~' ? byte->u : '.');
	}
	put_char(out, '|');
}

static void text_members(FILE *out, const struct value *first, const struct value *end,
			 const char *separator, bool colour)
{
	for (const struct value *value = first; value != end; value = value_next(value)) {
		if (value != first)
			put_string(out, separator);
		if (value->name) {
			put_colour(out, colour, COLOUR_CYAN);
			put_terminal(out, value->name, strlen(value->name));
			put_colour(out, colour, COLOUR_NONE);
			put_char(out, '=');
		}
		format_value_text(out, value);
	}
}

void format_value_text(FILE *out, const struct value *value)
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
		put_quoted(out, value->text, value->length);
		break;
	case VALUE_BYTES:
		text_bytes(out, value + 1, false);
		break;
	case VALUE_ARRAY:
	case VALUE_STRUCT:
		put_char(out, value->type == VALUE_ARRAY ? '[' : '{');
		text_members(out, value + 1, value_next(value) - 1, ", ", false);
		put_char(out, value->type == VALUE_ARRAY ? ']' : '}');
		break;
	case VALUE_END:
		break;
	}
}

void format_values_text(FILE *out, const struct values *values, bool colour)
{
	if (values->count)
		text_members(out, values->items, values->items + values->count, " ", colour);
}

static void json_integer(FILE *out, const struct value *value)
{
	if (!value->is_enum) {
		put_decimal(out, value);
		return;
	}
	put_string(out, "{\"value\":");
	put_decimal(out, value);
	put_string(out, ",\"label\":");
	format_string_json(out, value->label);
	put_char(out, '}');
}

static void json_members(FILE *out, const struct value *first, const struct value *end,
			 value_writer *write)
{
	for (const struct value *value = first; value != end; value = value_next(value)) {
		if (value != first)
			put_char(out, ',');
		if (value->name) {
			format_string_json(out, value->name);
			put_char(out, ':');
		}
		write(out, value);
	}
}

static void json_compound(FILE *out, const struct value *value, value_writer *write)
{
	put_char(out, value->type == VALUE_STRUCT ? '{' : '[');
	json_members(out, value + 1, value_next(value) - 1, write);
	put_char(out, value->type == VALUE_STRUCT ? '}' : ']');
}

static void json_object(FILE *out, const struct values *values, value_writer *write)
{
	put_char(out, '{');
	if (values->count)
		json_members(out, values->items, values->items + values->count, write);
	put_char(out, '}');
}

void format_value_json(FILE *out, const struct value *value)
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
		put_json(out, value->text, value->length);
		break;
	case VALUE_BYTES:
	case VALUE_ARRAY:
	case VALUE_STRUCT:
		json_compound(out, value, format_value_json);
		break;
	case VALUE_END:
		break;
	}
}

void format_values_json(FILE *out, const struct values *values)
{
	json_object(out, values, format_value_json);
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

static void viewer_value(FILE *out, const struct value *value)
{
	if (value->type == VALUE_ARRAY || value->type == VALUE_STRUCT) {
		json_compound(out, value, viewer_value);
	} else if (is_best_as_text(value)) {
		put_char(out, '"');
		if (value->type == VALUE_BYTES)
			text_bytes(out, value + 1, true);
		else
			text_integer(out, value, true);
		put_char(out, '"');
	} else {
		format_value_json(out, value);
	}
}

void format_values_viewer(FILE *out, const struct values *values)
{
	json_object(out, values, viewer_value);
}

void format_string_json(FILE *out, const char *string)
{
	if (string)
		put_json(out, string, strlen(string));
	else
		put_string(out, "null");
}

void format_known_json(FILE *out, int64_t number)
{
	if (number == EVENT_UNKNOWN)
		put_string(out, "null");
	else
		put_signed(out, number);
}
