// SPDX-License-Identifier: GPL-2.0
#include "source/babeltrace/fields.h"

#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "raw/ctf_layout.h"

struct walk {
	struct values *values;
	struct field_store *store;
	const struct far_labels *labels;
	const char *member; /* the name of the field that it is in, for an array's elements too */
};

static uint64_t add_field(struct walk *walk, const char *name, const bt_field *field);
static uint64_t add_members(struct walk *walk, const bt_field *structure);

static char *from_hex(const char *hex)
{
	const size_t length = strlen(hex) / 2;
	char *text = xcalloc(length + 1, 1);

	for (size_t i = 0; i < length; i++)
		text[i] = strtoul((char[]){ hex[2 * i], hex[2 * i + 1], '\0' }, NULL, 16);
	return text;
}

void far_labels_parse(struct far_labels *labels, const char *uri)
{
	char *copy, *rest, *item;

	*labels = (struct far_labels){};
	if (!uri || strncmp(uri, CTF_FAR_LABELS, strlen(CTF_FAR_LABELS)))
		return;
	copy = xstrdup(uri + strlen(CTF_FAR_LABELS));
	for (rest = copy; (item = strsep(&rest, ";"));) {
		const char *field = strsep(&item, ","), *low = strsep(&item, ",");
		const char *high = strsep(&item, ",");

		if (item)
			APPEND(labels->items, labels->count,
			       ((struct far_label){ xstrdup(field), from_hex(item),
						    strtoull(low, NULL, 10),
						    strtoull(high, NULL, 10) }));
	}
	free(copy);
}

void far_labels_free(struct far_labels *labels)
{
	for (size_t i = 0; i < labels->count; i++) {
		free(labels->items[i].field);
		free(labels->items[i].name);
	}
	free(labels->items);
}

void field_store_clear(struct field_store *store)
{
	while (store->count)
		free(store->blocks[--store->count]);
	free(store->blocks);
	store->blocks = NULL;
}

static const char *first_label(const bt_field *field, bool is_signed)
{
	bt_field_class_enumeration_mapping_label_array labels;
	uint64_t count;

	if (is_signed ? bt_field_enumeration_signed_get_mapping_labels(field, &labels, &count) :
			bt_field_enumeration_unsigned_get_mapping_labels(field, &labels, &count))
		die_out_of_memory();
	return count ? labels[0] : NULL;
}

/* Returns whether the field has any such label. */
static bool apply_far_labels(const struct walk *walk, struct value *value)
{
	bool any = false;

	for (size_t i = 0; walk->labels && i < walk->labels->count; i++) {
		const struct far_label *label = &walk->labels->items[i];

		if (strcmp(label->field, walk->member))
			continue;
		any = true;
		if (!value->label && value->u >= label->low && value->u <= label->high)
			value->label = label->name;
	}
	value->is_enum |= any;
	return any;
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

/* As schema_field_is_null() has it. */
static bool is_null(const bt_field_class *class, const struct value *value)
{
	const bt_integer_range_set_unsigned *ranges;

	if (value->type != VALUE_UNSIGNED || !value->label || value->u ||
	    strcmp(value->label, LTT_NULL_LABEL) ||
	    bt_field_class_integer_get_field_value_range(class) != 8 ||
	    bt_field_class_enumeration_get_mapping_count(class) != 1)
		return false;
	ranges = bt_field_class_enumeration_unsigned_mapping_borrow_ranges_const(
		bt_field_class_enumeration_unsigned_borrow_mapping_by_index_const(class, 0));
	return bt_integer_range_set_get_range_count(
		       bt_integer_range_set_unsigned_as_range_set_const(ranges)) == 1 &&
	       !bt_integer_range_unsigned_get_upper(
		       bt_integer_range_set_unsigned_borrow_range_by_index_const(ranges, 0));
}

static bool is_hex(const bt_field_class *class)
{
	return bt_field_class_integer_get_preferred_display_base(class) ==
	       BT_FIELD_CLASS_INTEGER_PREFERRED_DISPLAY_BASE_HEXADECIMAL;
}

static uint64_t add_integer(struct walk *walk, const char *name, const bt_field *field,
			    bt_field_class_type type)
{
	bool is_signed = bt_field_class_type_is(type, BT_FIELD_CLASS_TYPE_SIGNED_INTEGER);
	struct value *value =
		values_add(walk->values, name, is_signed ? VALUE_SIGNED : VALUE_UNSIGNED);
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
	}
	if (!apply_far_labels(walk, value) && is_bool(class, value))
		*value = (struct value){ .name = name, .type = VALUE_BOOL, .u = !!value->u };
	else if (is_null(class, value))
		*value = (struct value){ .name = name, .type = VALUE_NULL };
	return (bits + 7) / 8;
}

static uint64_t add_bit_array(struct walk *walk, const char *name, const bt_field *field)
{
	struct value *value = values_add(walk->values, name, VALUE_UNSIGNED);

	value->u = bt_field_bit_array_get_value_as_integer(field);
	value->hex_bits = bt_field_class_bit_array_get_length(bt_field_borrow_class_const(field));
	return (value->hex_bits + 7) / 8;
}

static uint64_t add_data(struct walk *walk, const char *name, enum value_type type,
			 const void *data, uint64_t length)
{
	struct value *value = values_add(walk->values, name, type);

	/* In libbabeltrace2 2.0.4, an empty string keeps the text of an earlier event. */
	value->data = length ? data : "";
	value->length = length;
	return length;
}

static uint64_t add_bytes(struct walk *walk, const char *name, const bt_field *field)
{
	const uint64_t length = bt_field_array_get_length(field);
	char *bytes = xmalloc(length);

	APPEND(walk->store->blocks, walk->store->count, bytes);
	for (uint64_t i = 0; i < length; i++)
		bytes[i] = bt_field_integer_unsigned_get_value(
			bt_field_array_borrow_element_field_by_index_const(field, i));
	return add_data(walk, name, VALUE_BYTES, bytes, length);
}

static uint64_t add_array(struct walk *walk, const char *name, const bt_field *field)
{
	const bt_field_class *element = bt_field_class_array_borrow_element_field_class_const(
		bt_field_borrow_class_const(field));
	uint64_t length = bt_field_array_get_length(field), size = 0;

	if (bt_field_class_get_type(element) == BT_FIELD_CLASS_TYPE_UNSIGNED_INTEGER &&
	    bt_field_class_integer_get_field_value_range(element) == 8 && is_hex(element))
		return add_bytes(walk, name, field);
	values_add(walk->values, name, VALUE_ARRAY);
	for (uint64_t i = 0; i < length; i++)
		size += add_field(walk, NULL,
				  bt_field_array_borrow_element_field_by_index_const(field, i));
	values_add(walk->values, NULL, VALUE_END);
	return size;
}

static uint64_t add_structure(struct walk *walk, const char *name, const bt_field *field)
{
	uint64_t size;

	values_add(walk->values, name, VALUE_STRUCT);
	size = add_members(walk, field);
	values_add(walk->values, NULL, VALUE_END);
	return size;
}

/* The types that only CTF 2 has. An optional field that is absent is left out. */
static uint64_t add_ctf2_field(struct walk *walk, const char *name, const bt_field *field,
			       bt_field_class_type type)
{
	if (type == BT_FIELD_CLASS_TYPE_BOOL) {
		values_add(walk->values, name, VALUE_BOOL)->u = !!bt_field_bool_get_value(field);
		return 1;
	}
	if (type == BT_FIELD_CLASS_TYPE_BIT_ARRAY)
		return add_bit_array(walk, name, field);
#ifdef HAVE_CTF2
	if (bt_field_class_type_is(type, BT_FIELD_CLASS_TYPE_BLOB))
		return add_data(walk, name, VALUE_BYTES, bt_field_blob_get_data_const(field),
				bt_field_blob_get_length(field));
#endif
	if (!bt_field_class_type_is(type, BT_FIELD_CLASS_TYPE_OPTION))
		return 0;
	field = bt_field_option_borrow_field_const(field);
	return field ? add_field(walk, name, field) : 0;
}

static uint64_t add_field(struct walk *walk, const char *name, const bt_field *field)
{
	bt_field_class_type type = bt_field_get_class_type(field);

	if (bt_field_class_type_is(type, BT_FIELD_CLASS_TYPE_INTEGER))
		return add_integer(walk, name, field, type);
	if (type == BT_FIELD_CLASS_TYPE_STRING)
		return 1 + add_data(walk, name, VALUE_TEXT, bt_field_string_get_value(field),
				    bt_field_string_get_length(field));
	if (type == BT_FIELD_CLASS_TYPE_SINGLE_PRECISION_REAL) {
		values_add(walk->values, name, VALUE_FLOAT)->real =
			bt_field_real_single_precision_get_value(field);
		return sizeof(float);
	}
	if (type == BT_FIELD_CLASS_TYPE_DOUBLE_PRECISION_REAL) {
		values_add(walk->values, name, VALUE_DOUBLE)->real =
			bt_field_real_double_precision_get_value(field);
		return sizeof(double);
	}
	if (bt_field_class_type_is(type, BT_FIELD_CLASS_TYPE_ARRAY))
		return add_array(walk, name, field);
	if (type == BT_FIELD_CLASS_TYPE_STRUCTURE)
		return add_structure(walk, name, field);
	if (bt_field_class_type_is(type, BT_FIELD_CLASS_TYPE_VARIANT))
		return add_field(walk, name,
				 bt_field_variant_borrow_selected_option_field_const(field));
	return add_ctf2_field(walk, name, field, type);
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

static bool has_own_length(bt_field_class_type type)
{
#ifdef HAVE_CTF2
	if (bt_field_class_type_is(type, BT_FIELD_CLASS_TYPE_DYNAMIC_BLOB))
		return true;
#endif
	return type == BT_FIELD_CLASS_TYPE_STRING ||
	       bt_field_class_type_is(type, BT_FIELD_CLASS_TYPE_DYNAMIC_ARRAY);
}

/* ltt declares a sequence so where Trace Compass would stop at it; see obtain_float_class(). */
static bool is_array_of_floats(const bt_field_class *class, uint64_t length)
{
	return bt_field_class_get_type(class) == BT_FIELD_CLASS_TYPE_STATIC_ARRAY &&
	       bt_field_class_array_static_get_length(class) == length &&
	       bt_field_class_type_is(
		       bt_field_class_get_type(
			       bt_field_class_array_borrow_element_field_class_const(class)),
		       BT_FIELD_CLASS_TYPE_REAL);
}

/*
 * ltt and LTTng both put "_x_length" before a sequence "x", which shows its length anyway.
 * libbabeltrace2 makes a sequence of text a string; see looks_like_count() for that.
 */
static bool is_count_of_next(const bt_field_class *structure, uint64_t index, const bt_field *field)
{
	const bt_field_class *class = member_class(structure, index);
	const bt_field_class *next = member_class(structure, index + 1);

	return ctf_is_count_of(member_name(structure, index), member_name(structure, index + 1)) &&
	       bt_field_class_get_type(class) == BT_FIELD_CLASS_TYPE_UNSIGNED_INTEGER &&
	       bt_field_class_integer_get_preferred_display_base(class) ==
		       BT_FIELD_CLASS_INTEGER_PREFERRED_DISPLAY_BASE_DECIMAL &&
	       (has_own_length(bt_field_class_get_type(next)) ||
		is_array_of_floats(next, bt_field_integer_unsigned_get_value(field)));
}

static uint64_t add_members(struct walk *walk, const bt_field *structure)
{
	const bt_field_class *class = bt_field_borrow_class_const(structure);
	uint64_t count = bt_field_class_structure_get_member_count(class), size = 0;

	for (uint64_t i = 0; i < count; i++) {
		const bt_field *field =
			bt_field_structure_borrow_member_field_by_index_const(structure, i);
		const char *name = member_name(class, i);

		if (*name == '_' && i + 1 < count && is_count_of_next(class, i, field))
			continue;
		walk->member = name;
		size += add_field(walk, name, field);
	}
	return size;
}

bool fields_may_vary(const bt_field_class *structure)
{
	const uint64_t count = structure ? bt_field_class_structure_get_member_count(structure) : 0;

	for (uint64_t i = 0; i < count; i++) {
		const bt_field_class_type type =
			bt_field_class_get_type(member_class(structure, i));

		if (bt_field_class_type_is(type, BT_FIELD_CLASS_TYPE_OPTION) ||
		    bt_field_class_type_is(type, BT_FIELD_CLASS_TYPE_VARIANT))
			return true;
	}
	return false;
}

uint64_t fields_add_members(struct values *values, const bt_field *structure,
			    struct field_store *store, const struct far_labels *labels)
{
	return structure ? add_members(&(struct walk){ values, store, labels, NULL }, structure) :
			   0;
}
