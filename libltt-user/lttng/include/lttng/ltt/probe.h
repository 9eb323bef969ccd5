/* SPDX-License-Identifier: MIT */
/* What a file with ..._CREATE_PROBES adds: the events' descriptors, and code to write them. */
/* checkpatch-ignore: CONSTANT_COMPARISON (C++ templates) */
#ifndef LTT_LTTNG_PROBE_H
#define LTT_LTTNG_PROBE_H

/* Providers count on getting these. */
#include <errno.h>
#include <float.h>
#include <limits.h>
#include <pthread.h>

#include <ltt/internal/module.h>

#include <lttng/ltt/instance.h>
#include <lttng/ltt/tables.h>
#include <lttng/ltt/values.h>
#include <lttng/ust-endian.h>

#ifdef LTT_LTTNG_HAS_URCU
#include <urcu/rculist.h>
#include <urcu/ref.h>
#endif

/*
 * A field's "integer" type may be qualified, an enum, a bool, a pointer or, in C++, a small
 * class. In C++ every enum and class is unsigned, because that is how LTTng records it.
 *
 * A long double is recorded as a double, since readers of CTF take nothing wider.
 */
#ifdef __cplusplus
extern "C++" {
template <typename T> T ltt_lttng_real(T value);
double ltt_lttng_real(long double value);
}
#define LTT_LTTNG_REAL(type) decltype(ltt_lttng_real((type)0))
#define LTT_LTTNG_IS_SIGNED(T) lttng_ust_is_signed_type(std::remove_reference<T>::type)
#else
#define LTT_LTTNG_REAL(type) __typeof__(__builtin_choose_expr(sizeof(type) > 8, 0.0, (type)0))
#define LTT_LTTNG_IS_SIGNED lttng_ust_is_signed_type
#endif

#define LTT_LTTNG_ASSERT(condition, message) lttng_ust_static_assert(condition, message, ~)

/* What each step of LTT_LTTNG_EACH() makes of a field. */
#define LTT_LTTNG_DESCRIBE(kind, name, type, family, shape, flags, length, labels, ...) \
	{ (uint8_t)(LTT_LTTNG_FAMILY_##family(type)),                                   \
	  sizeof(type),                                                                 \
	  LTT_SHAPE_##shape,                                                            \
	  flags,                                                                        \
	  (uint32_t)(length),                                                           \
	  LTT_LTTNG_FIRST labels,                                                       \
	  0,                                                                            \
	  name,                                                                         \
	  LTT__ITEMS_OF labels },
#define LTT_LTTNG_FAMILY_INTEGER(type) \
	LTT_LTTNG_IS_SIGNED(type) ? LTT_FIELD_SIGNED : LTT_FIELD_UNSIGNED
#define LTT_LTTNG_FAMILY_FLOAT(type) LTT_FIELD_FLOAT
/* Wide characters are recorded as numbers: CTF has text only in bytes. */
#define LTT_LTTNG_FAMILY_TEXT(type) \
	sizeof(type) == 1 ? LTT_FIELD_TEXT : LTT_LTTNG_FAMILY_INTEGER(type)

#define LTT_LTTNG_CHECK(kind, name, type, ...)                            \
	LTT_LTTNG_ASSERT(sizeof(type) <= 8, "too wide a type for " name); \
	LTT_LTTNG_ASSERT(!(sizeof(type) & (sizeof(type) - 1)),            \
			 "the type of " name " is not 1, 2, 4 or 8 bytes wide");

/* LTTng also takes a const variable for a length, which an assertion in C cannot read. */
#define LTT_LTTNG_LEAST(kind, name, type, family, shape, flags, length, ...)                     \
	+(LTT_LTTNG_IS_##kind ?                                                                  \
		  LTT__LEAST_SIZE(sizeof(type), LTT_SHAPE_##shape, LTT_LTTNG_IF_KNOWN(length)) : \
		  sizeof(type))
#define LTT_LTTNG_IF_KNOWN(length) (__builtin_constant_p(length) ? (uint32_t)(length) : 0)

#define LTT_LTTNG_SIZE(kind, name, type, ...) \
	+(LTT_LTTNG_IS_##kind ? sizeof(struct ltt_ref) : sizeof(type))
#define LTT_LTTNG_REFS(kind, ...) +LTT_LTTNG_IS_##kind
#define LTT_LTTNG_IS_NUMBER 0
#define LTT_LTTNG_IS_REF 1

#define LTT_LTTNG_PUT(kind, name, type, family, shape, flags, length, labels, count, ...) \
	LTT_LTTNG_PUT_##kind(type, count, __VA_ARGS__), ltt__field++,
#define LTT_LTTNG_PUT_NUMBER(type, count, ...)                                         \
	__extension__({                                                                \
		type ltt__number = (type)(__VA_ARGS__);                                \
		ltt_lttng_put(&ltt__values, (const void *)&ltt__number, sizeof(type)); \
	})
#define LTT_LTTNG_PUT_REF(type, count, ...) \
	ltt_lttng_put_ref(&ltt__values, ltt__field, (__VA_ARGS__), (size_t)(count))

/* The last label and the last field are fillers, since an array cannot be empty. */
#define LTT_LTTNG_LABELS(provider, name, ...)                                    \
	static const struct ltt_label LTT_LTTNG_SYMBOL(labels, provider, name)[] \
		__attribute__((__unused__)) = { __VA_ARGS__{ 0, 0, LTT__NULL, 0 } };

/* clang-format off */
#define LTT_LTTNG_CLASS(provider, name, args, ...)                                      \
	LTT_LTTNG_DECLARE_CLASS(provider, name, args)                                   \
	LTT_LTTNG_EACH(CHECK, __VA_ARGS__)                                              \
	LTT_LTTNG_ASSERT(0 LTT_LTTNG_EACH(LEAST, __VA_ARGS__) <= LTT_PAYLOAD_MAX,       \
			 "the arrays of " LTT__TEXT(provider) ":" LTT__TEXT(name)       \
			 " do not fit in the 64 KiB of an ltt event");                  \
	const struct ltt_field LTT_LTTNG_SYMBOL(fields, provider, name)[] = {           \
		LTT_LTTNG_EACH(DESCRIBE, __VA_ARGS__)                                   \
		{ 0, 0, 0, 0, 0, 0, 0, LTT__NULL, LTT__NULL }                           \
	};                                                                              \
	void LTT_LTTNG_SYMBOL(class, provider, name)(LTT_LTTNG_PROBE_PARAMETERS(args))  \
	{                                                                               \
		LTT_LTTNG_WRITE(LTT_LTTNG_SYMBOL(fields, provider, name), __VA_ARGS__); \
	}

/* One expression evaluates the fields and writes the event, so C++ temporaries last. */
#define LTT_LTTNG_WRITE(fields, ...)                                               \
	enum {                                                                     \
		ltt__size = 0 LTT_LTTNG_EACH(SIZE, __VA_ARGS__),                   \
		ltt__refs = 0 LTT_LTTNG_EACH(REFS, __VA_ARGS__),                   \
		ltt__spare = ltt__refs > 1 ? LTT_LTTNG_SPARE : 0                   \
	};                                                                         \
	char ltt__bytes[ltt__size + ltt__spare + 1];                               \
	struct ltt_lttng_values ltt__values = {                                    \
		ltt__bytes,                                                        \
		ltt__spare != 0 ? ltt__bytes + ltt__size : (char *)LTT__NULL,      \
		ltt__spare                                                         \
	};                                                                         \
	const struct ltt_field *ltt__field = fields;                               \
                                                                                   \
	/* Against warnings, if there is no field. */                              \
	(void)ltt__values, (void)ltt__field, ltt__bytes[0] = 0;                    \
	LTT_LTTNG_EACH(PUT, __VA_ARGS__)                                           \
	(void)(ltt__refs != 0 ? LTT_CALL(ltt_emit_values)(ltt__site, ltt__bytes) : \
				LTT_CALL(ltt_emit)(ltt__site, ltt__bytes, ltt__size))
/* clang-format on */

static LTT__CONSTRUCTOR void ltt_lttng_start_probes(void)
{
	const struct ltt_lttng_module tables = { __start_ltt_lttng_hooks, __stop_ltt_lttng_hooks,
						 __start_ltt_lttng_probes,
						 __stop_ltt_lttng_probes };

	__asm__(LTT_LTTNG_NOTE);
	ltt__module_register();
	ltt_lttng_add_module(LTT_LTTNG_ABI, &ltt_lttng_module, &tables);
}

static __attribute__((__destructor__(101))) void ltt_lttng_stop_probes(void)
{
	ltt_lttng_remove_module(&ltt_lttng_module);
}

#endif /* LTT_LTTNG_PROBE_H */
