/* SPDX-License-Identifier: MIT */
/* What a file with ..._CREATE_PROBES adds: the events' descriptors, and code to write them. */
/* checkpatch-ignore: CONSTANT_COMPARISON (C++ templates) */
#ifndef LTT_LTTNG_PROBE_H
#define LTT_LTTNG_PROBE_H

#include <ltt/internal/module.h>

#include <lttng/ltt/tables.h>
#include <lttng/ltt/values.h>

/*
 * A field's "integer" type may be qualified, an enum, a bool or a pointer. In C++
 * every enum is unsigned, because that is how LTTng records it.
 */
#ifdef __cplusplus
extern "C++" {
template <typename T, bool = __is_enum(T)> struct ltt_lttng_sign {
	static const bool is_signed = (T)-1 < (T)1;
};
template <typename T> struct ltt_lttng_sign<T, true> : ltt_lttng_sign<unsigned long> {
};
template <typename T> struct ltt_lttng_sign<T *, false> : ltt_lttng_sign<unsigned long> {
};
template <typename T> ltt_lttng_sign<T> ltt_lttng_sign_of(T value);
}
#define LTT_LTTNG_IS_SIGNED(type) (decltype(ltt_lttng_sign_of((type)0))::is_signed)
#define LTT_LTTNG_ASSERT static_assert
#else
#define LTT_LTTNG_IS_POINTER(type) \
	(__builtin_classify_type((type)0) == __builtin_classify_type(LTT__NULL))
#define LTT_LTTNG_IS_SIGNED(type) \
	((__typeof__(__builtin_choose_expr(LTT_LTTNG_IS_POINTER(type), 0UL, (type)0)))-1 < 1)
#define LTT_LTTNG_ASSERT __extension__ _Static_assert
#endif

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
#define LTT_LTTNG_FAMILY_TEXT(type) LTT_FIELD_TEXT

#define LTT_LTTNG_CHECK(kind, name, type, family, ...) \
	LTT_LTTNG_ASSERT(sizeof(type) <= LTT_LTTNG_WIDEST_##family, "too wide a type for " name);
#define LTT_LTTNG_WIDEST_INTEGER 8
#define LTT_LTTNG_WIDEST_FLOAT 8
#define LTT_LTTNG_WIDEST_TEXT 1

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

#define LTT_LTTNG_DECLARE_CLASS(provider, name, args)                                         \
	extern LTT__HIDDEN const struct ltt_field LTT_LTTNG_SYMBOL(fields, provider, name)[]; \
	extern LTT__HIDDEN void LTT_LTTNG_SYMBOL(class, provider,                             \
						 name)(LTT_LTTNG_PROBE_PARAMETERS(args));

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

#define LTT_LTTNG_LEVEL(provider, name, value)                  \
	enum {                                                  \
		LTT_LTTNG_SYMBOL(level, provider, name) = value \
	};

/* Declaring the class again holds the instance's arguments against the class's. */
#define LTT_LTTNG_PREPARE_INSTANCE(class_provider, class_name, provider, name, args) \
	LTT_LTTNG_DECLARE_CLASS(class_provider, class_name, args)                    \
	LTT_LTTNG_LEVEL(provider, name, LTTNG_UST_TRACEPOINT_LOGLEVEL_DEBUG_LINE)    \
	LTT_LTTNG_EXPORT __attribute__((__weak__)) char LTT_LTTNG_SYMBOL(probe_for, provider, name);

#define LTT_LTTNG_INSTANCE(class_provider, class_name, provider, name, args)                \
	{                                                                                   \
		static const struct ltt_event ltt__event = {                                \
			LTT_LTTNG_SYMBOL(level, provider, name),                            \
			0,                                                                  \
			LTT_LTTNG_SYMBOL(count, class_provider, class_name),                \
			0,                                                                  \
			LTT__TEXT(provider),                                                \
			LTT__TEXT(name),                                                    \
			LTT_LTTNG_SYMBOL(fields, class_provider, class_name),               \
			LTT__NULL                                                           \
		};                                                                          \
		static struct ltt_site ltt__site = LTT_SITE_INIT(&ltt__event);              \
		static const struct ltt_lttng_probe ltt__probe = {                          \
			LTT_LTTNG_KEY(provider, name, args), &ltt__site,                    \
			(void (*)(void))LTT_LTTNG_SYMBOL(class, class_provider, class_name) \
		};                                                                          \
		static const struct ltt_lttng_probe *ltt__probe_entry LTT_LTTNG_IN_TABLE(   \
			"ltt_lttng_probes") = &ltt__probe;                                  \
		LTT_SITE_ENTRY(ltt__site_entry, &ltt__site);                                \
	}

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
