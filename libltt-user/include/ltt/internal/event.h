/* SPDX-License-Identifier: MIT */
/* LTT_EVENT(): a descriptor, a point, and a function that evaluates the fields. */
#ifndef LTT_INTERNAL_EVENT_H
#define LTT_INTERNAL_EVENT_H

#include <ltt/internal/point.h>

/*
 * Each macro of <ltt/fields.h> becomes a row of these parts:
 *
 *	(level, is a reference, least size, (descriptor), (member), (assignment), (check))
 */
#define LTT__LEVEL_PART(level, reference, size, field, member, store, check) +(level)
#define LTT__REFERENCE_PART(level, reference, size, field, member, store, check) | reference
#define LTT__SIZE_PART(level, reference, size, field, member, store, check) +(size)
#define LTT__FIELD_PART(level, reference, size, field, member, store, check) LTT__OPEN field
#define LTT__MEMBER_PART(level, reference, size, field, member, store, check) LTT__OPEN member
#define LTT__STORE_PART(level, reference, size, field, member, store, check) LTT__OPEN store
#define LTT__CHECK_PART(level, reference, size, field, member, store, check) LTT__OPEN check

#define LTT__ROW_LEVEL(n, row) LTT__LEVEL_PART row
#define LTT__ROW_REFERENCE(n, row) LTT__REFERENCE_PART row
#define LTT__ROW_SIZE(n, row) LTT__SIZE_PART row
#define LTT__ROW_FIELD(n, row) LTT__FIELD_PART row
#define LTT__ROW_MEMBER(n, row) LTT__MEMBER_PART row
#define LTT__ROW_STORE(n, row) LTT__STORE_PART row
#define LTT__ROW_CHECK(n, row) LTT__CHECK_PART row

/* clang-format off */
#define LTT__NUMBER(name, member, type, field_type, flags, num_labels, labels, ...)                \
	(0, 0, sizeof(type),                                                                       \
	 (LTT__FIELD(field_type, sizeof(type), LTT_SHAPE_SCALAR, flags, 0, num_labels, name, labels)), \
	 (type member;), (ltt__values.member = (type)(__VA_ARGS__),), ())

#define LTT__REFERENCE(name, member, field_type, width, shape, flags, length, check, ...)          \
	(0, 1, LTT__LEAST_SIZE(width, shape, length),                                              \
	 (LTT__FIELD(field_type, width, shape, flags, length, 0, name, LTT__NULL)),                \
	 (struct ltt_ref member;), (ltt__values.member = __VA_ARGS__,), check)

/* A second level is refused as a second constant of this name. */
#define LTT__LEVEL(level) \
	(level - LTT_LEVEL_DEBUG, 0, 0, (), (), (), (enum { ltt_level_given_twice };))
/* clang-format on */

#define ltt_level_emerg ((int)LTT_LEVEL_EMERG)
#define ltt_level_alert ((int)LTT_LEVEL_ALERT)
#define ltt_level_crit ((int)LTT_LEVEL_CRIT)
#define ltt_level_err ((int)LTT_LEVEL_ERR)
#define ltt_level_warning ((int)LTT_LEVEL_WARNING)
#define ltt_level_notice ((int)LTT_LEVEL_NOTICE)
#define ltt_level_info ((int)LTT_LEVEL_INFO)
#define ltt_level_debug ((int)LTT_LEVEL_DEBUG)

#define LTT__UNSIGNED(name, member, type, ...) \
	LTT__NUMBER(name, member, type, LTT_FIELD_UNSIGNED, 0, 0, LTT__NULL, __VA_ARGS__)
#define LTT__SIGNED(name, member, type, ...) \
	LTT__NUMBER(name, member, type, LTT_FIELD_SIGNED, 0, 0, LTT__NULL, __VA_ARGS__)
#define LTT__HEX(name, member, type, ...)                                                \
	LTT__NUMBER(name, member, type, LTT_FIELD_UNSIGNED, LTT_FIELD_HEX, 0, LTT__NULL, \
		    __VA_ARGS__)
#define LTT__REAL(name, member, type, ...) \
	LTT__NUMBER(name, member, type, LTT_FIELD_FLOAT, 0, 0, LTT__NULL, __VA_ARGS__)
#define LTT__BOOL(name, member, ...) \
	LTT__NUMBER(name, member, uint8_t, LTT_FIELD_BOOL, 0, 0, LTT__NULL, !!(__VA_ARGS__))
#define LTT__LABELLED(name, member, type, labels, ...)                                          \
	LTT__NUMBER(name, member, type, LTT__KIND(type), 0, sizeof(labels) / sizeof(labels[0]), \
		    labels, __VA_ARGS__)

#define LTT__STRING(name, member, ...)                                              \
	LTT__REFERENCE(name, member, LTT_FIELD_TEXT, 1, LTT_SHAPE_SCALAR, 0, 0, (), \
		       ltt__string(__VA_ARGS__))
#define LTT__COUNTED_TEXT(name, member, text, length)                                 \
	LTT__REFERENCE(name, member, LTT_FIELD_TEXT, 1, LTT_SHAPE_SEQUENCE, 0, 0, (), \
		       ltt__ref(LTT__POINTER_TO(char, text), (size_t)(length)))
#define LTT__BYTES(name, member, data, size)                                                      \
	LTT__REFERENCE(name, member, LTT_FIELD_UNSIGNED, 1, LTT_SHAPE_SEQUENCE, LTT_FIELD_HEX, 0, \
		       (), ltt__ref(data, (size_t)(size)))

/* Elements that are strings are recorded as the pointers that they are. */
#define LTT__ELEMENTS(name, member, type, shape, length, elements, count)                         \
	LTT__REFERENCE(name, member, LTT__KIND(type) > LTT__KIND_BOOL ? 0 : LTT__KIND(type),      \
		       sizeof(type), shape, LTT__KIND(type) > LTT__KIND_BOOL ? LTT_FIELD_HEX : 0, \
		       length, (LTT__CHECK_ELEMENTS(name, type, length)),                         \
		       ltt__ref(LTT__POINTER_TO(type, elements), (size_t)(count)))
#define LTT__CHECK_ELEMENTS(name, type, length)                                               \
	LTT__ASSERT(LTT__KIND(type) != LTT__KIND_OTHER && sizeof(type) <= 8,                  \
		    "the elements of " name " must be numbers or pointers of up to 64 bits"); \
	LTT__ASSERT(sizeof(type) * (length) <= LTT_PAYLOAD_MAX,                               \
		    "the array " name " is larger than an event can be");

#define LTT__ENUM(labels, alias, type, ...)                                                     \
	typedef type alias;                                                                     \
	LTT__ASSERT(LTT__KIND(alias) <= LTT__KIND_SIGNED, "an LTT_ENUM needs an integer type"); \
	static const struct ltt_label labels[] __attribute__((__unused__)) = { __VA_ARGS__ };

/* In C, "()" would accept any arguments. Only an empty list puts the two words together. */
#define LTT__PARAMETERS(...) (LTT__VOID_IF_EMPTY(__VA_ARGS__, ~) __VA_ARGS__)
#define LTT__VOID_IF_EMPTY(first, ...) LTT__SECOND(LTT__EMPTY first(), , ~)
#define LTT__EMPTY() ~, void
#define LTT__SECOND(...) LTT__SECOND_OF(__VA_ARGS__)
#define LTT__SECOND_OF(first, second, ...) second

/* Inlined values would earn the caller a stack canary, which it pays for even when disabled. */
#if defined(__OPTIMIZE__) && (defined(__SSP_STRONG__) || defined(__SSP_ALL__))
#define LTT__WRITER static __attribute__((__unused__, __noinline__))
#else
#define LTT__WRITER static __inline__ __attribute__((__unused__))
#endif

/* The assignments and the write are one expression, which C++'s temporaries outlive. */
/* clang-format off */
#define LTT__EVENT(id, subsystem, event, parameters, rows)                                        \
	static const struct ltt_field ltt__fields_##id[] = {                                      \
		LTT__EACH(LTT__ROW_FIELD, rows) LTT__NO_FIELD                                     \
	};                                                                                        \
	static const struct ltt_event ltt__event_##id =                                           \
		LTT__EVENT_INIT(LTT_LEVEL_DEBUG LTT__EACH(LTT__ROW_LEVEL, rows), subsystem, event, \
				ltt__fields_##id, LTT__NULL);                                     \
	extern struct ltt__point LTT__DECLARED(id) LTT__HIDDEN;                                   \
	struct ltt__point LTT__DECLARED(id) LTT__PER_MODULE =                                     \
		LTT__POINT_INIT(LTT__DECLARED(id), &ltt__event_##id);                             \
	LTT_SITE_ENTRY(ltt__entry_##id, &LTT__DECLARED(id).site);                                 \
	_Pragma("GCC diagnostic push")                                                            \
	_Pragma("GCC diagnostic ignored \"-Wunused-parameter\"")                                  \
	LTT__STRICT_BEGIN                                                                         \
	LTT__WRITER void ltt_trace_##id LTT__PARAMETERS parameters                                \
	{                                                                                         \
		LTT__EACH(LTT__ROW_CHECK, rows)                                                   \
		LTT__ASSERT((uint64_t)0 LTT__EACH(LTT__ROW_SIZE, rows) <= LTT_PAYLOAD_MAX,        \
			    "the arrays of " subsystem ":" event " do not fit in its 64 KiB");    \
		LTT__VALUES(LTT__EACH(LTT__ROW_MEMBER, rows));                                    \
                                                                                                  \
		if (LTT__STILL(ltt__point_enabled(&LTT__DECLARED(id))))                           \
			LTT__EACH(LTT__ROW_STORE, rows)                                           \
			ltt__point_write(&LTT__DECLARED(id), &ltt__values, LTT__VALUES_SIZE,      \
					 0 LTT__EACH(LTT__ROW_REFERENCE, rows));                  \
	}                                                                                         \
	LTT__STRICT_END                                                                           \
	_Pragma("GCC diagnostic pop")
/* clang-format on */

#endif /* LTT_INTERNAL_EVENT_H */
