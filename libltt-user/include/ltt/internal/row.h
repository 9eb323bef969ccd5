/* SPDX-License-Identifier: MIT */
/*
 * What the macros of <ltt/fields.h> expand to. Each is a row of ten parts:
 *
 *	(kind, type, (value), (descriptor), least size, counted, (checks), name, level, tag)
 *
 * The value has the type, which is a number's or struct ltt_ref, and for the latter the kind
 * is a string's. Counted is 1 if the reference has a count. The tag is for item.h.
 */
#ifndef LTT_INTERNAL_ROW_H
#define LTT_INTERNAL_ROW_H

#include <ltt/internal/kind.h>
#include <ltt/internal/list.h>

#define LTT__KIND_PART(kind, ...) (kind)
#define LTT__TYPE_PART(kind, type, ...) type
#define LTT__VALUE_PART(kind, type, value, ...) value
#define LTT__FIELD_PART(kind, type, value, field, ...) LTT__FIELD field
#define LTT__SIZE_PART(kind, type, value, field, size, ...) (size)
#define LTT__COUNTED_PART(kind, type, value, field, size, counted, ...) counted
#define LTT__CHECK_PART(kind, type, value, field, size, counted, check, ...) LTT__OPEN check
#define LTT__NAME_PART(kind, type, value, field, size, counted, check, name, ...) name
#define LTT__LEVEL_PART(kind, type, value, field, size, counted, check, name, level, tag) level

/* The compiler refuses a second constant of one name, and shows the name. */
#define LTT__ONCE(key)            \
	enum {                    \
		key##_given_twice \
	};
#define LTT__HAS_VALUE(name, ...)             \
	LTT__ASSERT(sizeof(#__VA_ARGS__) > 1, \
		    "the field " name " needs a value, as in ltt_int(name, value)");

/* clang-format off */
#define LTT__CHECKED_NUMBER(name, key, check, type, kind, flags, num_labels, labels, ...)       \
	(kind, type, ((type)(__VA_ARGS__)),                                                     \
	 (kind, sizeof(type), LTT_SHAPE_SCALAR, flags, 0, num_labels, name, labels),            \
	 sizeof(type), 0, (LTT__ONCE(key) LTT__OPEN check), name, ~, LTT__FIELD_TAG)
#define LTT__NUMBER(name, key, type, kind, flags, num_labels, labels, ...)                      \
	LTT__CHECKED_NUMBER(name, key, (LTT__HAS_VALUE(name, __VA_ARGS__)), type, kind, flags,  \
			    num_labels, labels, __VA_ARGS__)

#define LTT__REFERENCE(name, key, check, field_type, width, shape, flags, length, counted, ...) \
	(LTT__KIND_STRING, struct ltt_ref, (__VA_ARGS__),                                       \
	 (field_type, width, shape, flags, length, 0, name, LTT__NULL),                         \
	 LTT__LEAST_SIZE(width, shape, length), counted, (LTT__ONCE(key) LTT__OPEN check),      \
	 name, ~, LTT__FIELD_TAG)

#define LTT__LEVEL_ROW(level, ...) (~, ~, ~, ~, ~, ~, (__VA_ARGS__), ~, level, LTT__LEVEL_TAG)
/* clang-format on */

/* The levels that exist are macros, and begin with a parenthesis. */
#define LTT__LEVEL(name, level) \
	LTT__SECOND(LTT__LEVEL_EXISTS level, LTT__WRONG_LEVEL, ~)(name, level)
#define LTT__LEVEL_EXISTS(...) ~, LTT__RIGHT_LEVEL
#define LTT__RIGHT_LEVEL(name, level) LTT__LEVEL_ROW(level, LTT__ONCE(ltt_level))
#define LTT__WRONG_LEVEL(name, level)                                                    \
	LTT__LEVEL_ROW(LTT_LEVEL_DEBUG,                                                  \
		       LTT__ASSERT(0, name " is no level: use emerg, alert, crit, err, " \
					   "warning, notice, info or debug");)

#define ltt_level_emerg ((int)LTT_LEVEL_EMERG)
#define ltt_level_alert ((int)LTT_LEVEL_ALERT)
#define ltt_level_crit ((int)LTT_LEVEL_CRIT)
#define ltt_level_err ((int)LTT_LEVEL_ERR)
#define ltt_level_warning ((int)LTT_LEVEL_WARNING)
#define ltt_level_notice ((int)LTT_LEVEL_NOTICE)
#define ltt_level_info ((int)LTT_LEVEL_INFO)
#define ltt_level_debug ((int)LTT_LEVEL_DEBUG)

#define LTT__UNSIGNED(name, key, type, ...) \
	LTT__NUMBER(name, key, type, LTT_FIELD_UNSIGNED, 0, 0, LTT__NULL, __VA_ARGS__)
#define LTT__SIGNED(name, key, type, ...) \
	LTT__NUMBER(name, key, type, LTT_FIELD_SIGNED, 0, 0, LTT__NULL, __VA_ARGS__)
#define LTT__HEX(name, key, type, ...) \
	LTT__NUMBER(name, key, type, LTT_FIELD_UNSIGNED, LTT_FIELD_HEX, 0, LTT__NULL, __VA_ARGS__)
#define LTT__REAL(name, key, type, ...) \
	LTT__NUMBER(name, key, type, LTT_FIELD_FLOAT, 0, 0, LTT__NULL, __VA_ARGS__)
#define LTT__BOOL(name, key, ...)                                                    \
	LTT__CHECKED_NUMBER(name, key, (LTT__HAS_VALUE(name, __VA_ARGS__)), uint8_t, \
			    LTT_FIELD_BOOL, 0, 0, LTT__NULL, !!(__VA_ARGS__))
#define LTT__LABELLED(name, key, type, labels, ...)                                          \
	LTT__NUMBER(name, key, type, LTT__KIND(type), 0, sizeof(labels) / sizeof(labels[0]), \
		    labels, __VA_ARGS__)

#define LTT__IDENTITY(name, key, what, ...)                                          \
	LTT__CHECKED_NUMBER(name, key, (LTT__CHECK_ID(what, __VA_ARGS__)), uint64_t, \
			    LTT_FIELD_UNSIGNED, 0, 0, LTT__NULL, LTT__ID(__VA_ARGS__))

#define LTT__STRING(name, key, ...)                                                       \
	LTT__REFERENCE(name, key, (LTT__HAS_VALUE(name, __VA_ARGS__)), LTT_FIELD_TEXT, 1, \
		       LTT_SHAPE_SCALAR, 0, 0, 0, ltt__string(__VA_ARGS__))
#define LTT__COUNTED_TEXT(name, key, text, length)                                    \
	LTT__REFERENCE(name, key, (), LTT_FIELD_TEXT, 1, LTT_SHAPE_SEQUENCE, 0, 0, 1, \
		       ltt__ref(LTT__POINTER_TO(char, text), (size_t)(length)))
#define LTT__BYTES(name, key, data, size)                                                          \
	LTT__REFERENCE(name, key, (), LTT_FIELD_UNSIGNED, 1, LTT_SHAPE_SEQUENCE, LTT_FIELD_HEX, 0, \
		       1, ltt__ref(data, (size_t)(size)))
#define LTT__ARRAY(name, key, type, elements, length) \
	LTT__ELEMENTS(name, key, type, LTT_SHAPE_ARRAY, length, 0, elements, 0)
#define LTT__SEQUENCE(name, key, type, elements, count) \
	LTT__ELEMENTS(name, key, type, LTT_SHAPE_SEQUENCE, 0, 1, elements, count)

/* Elements that are strings are recorded as the pointers that they are. */
#define LTT__ELEMENTS(name, key, type, shape, length, counted, elements, count)              \
	LTT__REFERENCE(name, key, (LTT__CHECK_ELEMENTS(name, type, length)),                 \
		       LTT__KIND(type) > LTT__KIND_BOOL ? 0 : LTT__KIND(type), sizeof(type), \
		       shape, LTT__KIND(type) > LTT__KIND_BOOL ? LTT_FIELD_HEX : 0, length,  \
		       counted, ltt__ref(LTT__POINTER_TO(type, elements), (size_t)(count)))
#define LTT__CHECK_ELEMENTS(name, type, length)                                               \
	LTT__ASSERT(LTT__KIND(type) != LTT__KIND_OTHER && sizeof(type) <= 8,                  \
		    "the elements of " name " must be numbers or pointers of up to 64 bits"); \
	LTT__ASSERT(sizeof(type) * (length) <= LTT_PAYLOAD_MAX,                               \
		    "the array " name " is larger than an event can be");

#define LTT__ENUM(labels, alias, type, ...)                                                     \
	typedef type alias;                                                                     \
	LTT__ASSERT(LTT__KIND(alias) <= LTT__KIND_SIGNED, "an LTT_ENUM needs an integer type"); \
	static const struct ltt_label labels[] __attribute__((__unused__)) = { __VA_ARGS__ };

#endif /* LTT_INTERNAL_ROW_H */
