// SPDX-License-Identifier: GPL-2.0
#include "source/babeltrace/fields.h"

#include <string.h>

#include "raw/schema.h"

static uint64_t add_field(struct values *values, const char *name, const bt_field *field);

static const char *first_label(const bt_field *field, bool is_signed)
{
	bt_field_class_enumeration_mapping_label_array labels;
	uint64_t count;

	if (is_signed ? bt_field_enumeration_signed_get_mapping_labels(field, &labels, &count) :
			bt_field_enumeration_unsigned_get_mapping_labels(field, &labels, &count))
		return NULL;
	return count ? labels[0] : NULL;
}

/* CTF 1.8 has no bool, so ltt writes an enum. */
static bool is_bool(const bt_field_class *class, const struct value *value)
{
	return value->type == VALUE_UNSIGNED && value->label &&
	       !strcmp(value->label, value->u ? "true" : "false") &&
	       bt_field_class_enumeration_get_mapping_count(class) == 2 &&
	       bt_field_class_enumeration_unsigned_borrow_mapping_by_label_const(
		       class, value->u ? "false" : "true");
}

static bool is_hex(const bt_field_class *class)
{
	return bt_field_class_integer_get_preferred_display_base(class) ==
	       BT_FIELD_CLASS_INTEGER_PREFERRED_DISPLAY_BASE_HEXADECIMAL;
}

static uint64_t add_integer(struct values *values, const char *name, const bt_field *field,
			    bt_field_class_type type)
{
	bool is_signed = bt_field_class_type_is(type, BT_FIELD_CLASS_TYPE_SIGNED_INTEGER);
	struct value *value = values_add(values, name, is_signed ? VALUE_SIGNED : VALUE_UNSIGNED);
	const bt_field_class *class = bt_field_borrow_class_const(field);
	uint64_t bits = bt_field_class_integer_get_field_value_range(class);

	if (is_signed)
		value->s = bt_field_integer_signed_get_value(field);
	else
		value->u = bt_field_integer_unsigned_get_value(field);
	if (is_hex(class))
		value->hex_bits = bits;

	if (bt_field_class_type_is(type, BT_FIELD_CLASS_TYPE_ENUMERATION)) {
		value->is_enum = true;
		value->label = first_label(field, is_signed);
		if (is_bool(class, value))
			*value =
				(struct value){ .name = name, .type = VALUE_BOOL, .u = !!value->u };
	}
	return (bits + 7) / 8;
}

static uint64_t add_string(struct values *values, const char *name, const bt_field *field)
{
	struct value *value = values_add(values, name, VALUE_TEXT);

	/* In libbabeltrace2 2.0.4, an empty string keeps the text of an earlier event. */
	value->length = bt_field_string_get_length(field);
	value->text = value->length ? bt_field_string_get_value(field) : "";
	return value->length + 1;
}

static uint64_t add_array(struct values *values, const char *name, const bt_field *field)
{
	const bt_field_class *element = bt_field_class_array_borrow_element_field_class_const(
		bt_field_borrow_class_const(field));
	bool bytes = bt_field_class_get_type(element) == BT_FIELD_CLASS_TYPE_UNSIGNED_INTEGER &&
		     bt_field_class_integer_get_field_value_range(element) == 8 && is_hex(element);
	uint64_t length = bt_field_array_get_length(field), size = 0;

	values_add(values, name, bytes ? VALUE_BYTES : VALUE_ARRAY);
	for (uint64_t i = 0; i < length; i++)
		size += add_field(values, NULL,
				  bt_field_array_borrow_element_field_by_index_const(field, i));
	values_add(values, NULL, VALUE_END);
	return size;
}

static uint64_t add_structure(struct values *values, const char *name, const bt_field *field)
{
	uint64_t size;

	values_add(values, name, VALUE_STRUCT);
	size = fields_add_members(values, field);
	values_add(values, NULL, VALUE_END);
	return size;
}

/* These are all the types that CTF 1.8 has. */
static uint64_t add_field(struct values *values, const char *name, const bt_field *field)
{
	bt_field_class_type type = bt_field_get_class_type(field);

	if (bt_field_class_type_is(type, BT_FIELD_CLASS_TYPE_INTEGER))
		return add_integer(values, name, field, type);
	if (type == BT_FIELD_CLASS_TYPE_STRING)
		return add_string(values, name, field);
	if (type == BT_FIELD_CLASS_TYPE_SINGLE_PRECISION_REAL) {
		values_add(values, name, VALUE_FLOAT)->real =
			bt_field_real_single_precision_get_value(field);
		return sizeof(float);
	}
	if (type == BT_FIELD_CLASS_TYPE_DOUBLE_PRECISION_REAL) {
		values_add(values, name, VALUE_DOUBLE)->real =
			bt_field_real_double_precision_get_value(field);
		return sizeof(double);
	}
	if (bt_field_class_type_is(type, BT_FIELD_CLASS_TYPE_ARRAY))
		return add_array(values, name, field);
	if (type == BT_FIELD_CLASS_TYPE_STRUCTURE)
		return add_structure(values, name, field);
	if (bt_field_class_type_is(type, BT_FIELD_CLASS_TYPE_VARIANT))
		return add_field(values, name,
				 bt_field_variant_borrow_selected_option_field_const(field));
	return 0;
}

static const char *member_name(const bt_field_class *structure, uint64_t index)
{
	return bt_field_class_structure_member_get_name(
		bt_field_class_structure_borrow_member_by_index_const(structure, index));
}

static const bt_field_class *member_class(const bt_field_class *structure, uint64_t index)
{
	return bt_field_class_structure_member_borrow_field_class_const(
		bt_field_class_structure_borrow_member_by_index_const(structure, index));
}

/*
 * ltt and LTTng both put "_x_length" before a sequence "x", which shows its length anyway.
 * libbabeltrace2 makes a sequence of text a string; see set_apart_from_lengths() for that.
 */
static bool is_length_of_next(const bt_field_class *structure, uint64_t index)
{
	const bt_field_class *class = member_class(structure, index);
	bt_field_class_type next = bt_field_class_get_type(member_class(structure, index + 1));

	return schema_name_is_length_of(member_name(structure, index),
					member_name(structure, index + 1)) &&
	       bt_field_class_get_type(class) == BT_FIELD_CLASS_TYPE_UNSIGNED_INTEGER &&
	       !is_hex(class) &&
	       (next == BT_FIELD_CLASS_TYPE_STRING ||
		bt_field_class_type_is(next, BT_FIELD_CLASS_TYPE_DYNAMIC_ARRAY));
}

uint64_t fields_add_members(struct values *values, const bt_field *structure)
{
	const bt_field_class *class;
	uint64_t count, size = 0;

	if (!structure)
		return 0;
	class = bt_field_borrow_class_const(structure);
	count = bt_field_class_structure_get_member_count(class);
	for (uint64_t i = 0; i < count; i++) {
		const char *name = member_name(class, i);

		if (*name == '_' && i + 1 < count && is_length_of_next(class, i))
			continue;
		size += add_field(values, name,
				  bt_field_structure_borrow_member_field_by_index_const(structure,
											i));
	}
	return size;
}
