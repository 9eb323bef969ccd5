/* SPDX-License-Identifier: MIT */
/*
 * What kind of field a type makes, in C and in C++.
 *
 * LTT__TYPE_OF(expression)	its type, as a function would receive it
 * LTT__KIND(type)		a constant from the list below
 * LTT__VALUE(kind, variable)	the number or struct ltt_ref that stands for it
 * LTT__POINTER_TO(type, p)	@p, which must point to a @type
 * LTT__ID(expression)		an integer or a pointer, as 64 bits
 * LTT__CHECK_ID(what, ...)	a declaration that refuses any other expression
 */
/* checkpatch-ignore: CONSTANT_COMPARISON,FUNCTION_ARGUMENTS,FUNCTION_WITHOUT_ARGS (C++) */
/* checkpatch-ignore: UNNECESSARY_ELSE (if constexpr) */
/* checkpatch-ignore: INDENTED_LABEL,TRAILING_STATEMENTS (_Generic) */
#ifndef LTT_INTERNAL_KIND_H
#define LTT_INTERNAL_KIND_H

#include <ltt/runtime.h>

/* The first five are those of enum ltt_field_type. */
#define LTT__KIND_UNSIGNED 0
#define LTT__KIND_SIGNED 1
#define LTT__KIND_FLOAT 2
#define LTT__KIND_BOOL 3
#define LTT__KIND_STRING 4
#define LTT__KIND_COUNTED 5 /* std::string and its like */
#define LTT__KIND_POINTER 6
#define LTT__KIND_OTHER 7 /* no field; a USDT probe gets its address */

#define LTT__IS_TEXT(kind) ((kind) == LTT__KIND_STRING || (kind) == LTT__KIND_COUNTED)

/* Equal strings at two addresses would be two ids, in silence. */
#define LTT__ID_RULE " must be an integer or a pointer, and no string (cast an address to void *)"

LTT__INLINE struct ltt_ref ltt__ref(const volatile void *data, size_t count)
{
	struct ltt_ref ref = { (const void *)(uintptr_t)data, count };

	return ref;
}

LTT__INLINE struct ltt_ref ltt__string(const char *string)
{
	return ltt__ref(string, 0);
}

#ifdef __cplusplus

extern "C++" {
#include <type_traits>

template <class T, class = void> struct ltt__is_counted : std::false_type {
};

template <class T>
struct ltt__is_counted<T, std::void_t<typename T::traits_type, decltype(&T::length)>>
	: std::is_same<typename T::value_type, char> {
};

template <class T> constexpr int ltt__kind()
{
	if constexpr (std::is_enum_v<T>)
		return ltt__kind<std::underlying_type_t<T>>();
	else if constexpr (std::is_same_v<T, bool>)
		return LTT__KIND_BOOL;
	else if constexpr (std::is_integral_v<T>)
		return sizeof(T) > sizeof(uint64_t) ? LTT__KIND_OTHER :
		       std::is_signed_v<T>	    ? LTT__KIND_SIGNED :
						      LTT__KIND_UNSIGNED;
	else if constexpr (std::is_floating_point_v<T>)
		return LTT__KIND_FLOAT;
	else if constexpr (std::is_same_v<T, char *> || std::is_same_v<T, const char *>)
		return LTT__KIND_STRING;
	else if constexpr (std::is_pointer_v<T> || std::is_null_pointer_v<T>)
		return LTT__KIND_POINTER;
	else
		return ltt__is_counted<T>::value ? LTT__KIND_COUNTED : LTT__KIND_OTHER;
}

template <int kind, class T> LTT__INLINE auto ltt__value(const T &value)
{
	if constexpr (kind == LTT__KIND_STRING)
		return ltt__string(value);
	else if constexpr (kind == LTT__KIND_COUNTED)
		return ltt__ref(value.data(), value.length());
	else if constexpr (kind == LTT__KIND_POINTER)
		return (uintptr_t)value;
	else if constexpr (kind == LTT__KIND_OTHER)
		return (uintptr_t)__builtin_addressof(value);
	else if constexpr (sizeof(T) > sizeof(double))
		return (double)value;
	else
		return value;
}

template <class T, class = void> constexpr bool ltt__has_c_str = false;
template <class T> constexpr bool ltt__has_c_str<T, std::void_t<decltype(&T::c_str)>> = true;

template <class T,
	  class = typename std::enable_if<ltt__has_c_str<T> || ltt__is_counted<T>::value>::type>
LTT__INLINE ltt_ref ltt__string(const T &string)
{
	static_assert(
		ltt__has_c_str<T>,
		"a string_view may have no NUL: write ltt_text(name, view.data(), view.size()), where ltt_name's name is span_name");
	if constexpr (ltt__has_c_str<T>)
		return ltt__string(string.c_str());
	else
		return {};
}

template <class T> LTT__INLINE uint64_t ltt__id(const T &value)
{
	constexpr int kind = ltt__kind<std::decay_t<T>>();

	if constexpr (kind == LTT__KIND_POINTER) {
		return (uintptr_t)value;
	} else if constexpr (kind <= LTT__KIND_SIGNED || kind == LTT__KIND_BOOL) {
		return (uint64_t)value;
	} else {
		static_assert(kind < 0, "a span id or a flow" LTT__ID_RULE);
		return 0;
	}
}
}

#define LTT__TYPE_OF(...) std::decay_t<decltype(__VA_ARGS__)>
#define LTT__KIND(type) ltt__kind<std::remove_cv_t<type>>()
#define LTT__VALUE(kind, variable) ltt__value<kind>(variable)
#define LTT__POINTER_TO(type, pointer) static_cast<type const *>(pointer)
#define LTT__ID(...) ltt__id(__VA_ARGS__)
#define LTT__CHECK_ID(what, ...)
#define LTT__ASSERT static_assert

#else

/* The comma makes arrays decay, drops qualifiers, and lets bit-fields through. */
#define LTT__TYPE_OF(...) __typeof__(((void)0, (__VA_ARGS__)))

#define LTT__IF __builtin_choose_expr

/* gcc gives a bit-field a type that _Generic cannot name. Classes 1 to 4 are integers. */
#define LTT__CLASS(type) __builtin_classify_type(*(type *)0)
#define LTT__POINTER_CLASS 5
#define LTT__IS_INTEGER(type) (LTT__CLASS(type) < LTT__POINTER_CLASS && sizeof(type) <= 8)
#define LTT__IS_SIGNED(type) ((__typeof__(LTT__IF(LTT__IS_INTEGER(type), *(type *)0, 0)))-1 < 1)

/* clang-format off */
#define LTT__KIND(type)                                                          \
	_Generic(*(type *)0,                                                     \
		_Bool: LTT__KIND_BOOL,                                           \
		float: LTT__KIND_FLOAT,                                          \
		double: LTT__KIND_FLOAT,                                         \
		long double: LTT__KIND_FLOAT,                                    \
		char *: LTT__KIND_STRING,                                        \
		const char *: LTT__KIND_STRING,                                  \
		default: LTT__CLASS(type) == LTT__POINTER_CLASS ? LTT__KIND_POINTER : \
			 !LTT__IS_INTEGER(type) ? LTT__KIND_OTHER :              \
			 LTT__IS_SIGNED(type) ? LTT__KIND_SIGNED : LTT__KIND_UNSIGNED)

/* A branch that is not chosen must still compile, so it sees a 0 for the variable. */
#define LTT__VALUE(kind, variable)                                                          \
	LTT__IF(kind == LTT__KIND_STRING,                                                   \
		ltt__string(LTT__IF(kind == LTT__KIND_STRING, variable, "")),               \
	LTT__IF(kind == LTT__KIND_POINTER,                                                  \
		(uintptr_t)LTT__IF(kind == LTT__KIND_POINTER, variable, 0),                 \
	LTT__IF(kind == LTT__KIND_OTHER, (uintptr_t)&variable,                              \
	LTT__IF(sizeof(variable) > sizeof(double),                                          \
		(double)LTT__IF(kind == LTT__KIND_FLOAT, variable, 0), variable))))

#define LTT__POINTER_TO(type, pointer) ((type const *){ pointer })

/* Any other type gives 0, so that the check's error is the only one. */
#define LTT__ID(...) LTT__ID_OF(LTT__TYPE_OF(__VA_ARGS__), (__VA_ARGS__))
#define LTT__ID_OF(type, value)                                                     \
	LTT__IF(LTT__IS_INTEGER(type), (uint64_t)LTT__IF(LTT__IS_INTEGER(type), value, 0), \
		(uint64_t)(uintptr_t)LTT__IF(LTT__CLASS(type) == LTT__POINTER_CLASS, value, 0))
#define LTT__CHECK_ID(what, ...)                                                    \
	LTT__ASSERT(LTT__IS_INTEGER(LTT__TYPE_OF(__VA_ARGS__)) ||                   \
		    LTT__KIND(LTT__TYPE_OF(__VA_ARGS__)) == LTT__KIND_POINTER,      \
		    what LTT__ID_RULE);
/* clang-format on */
#define LTT__ASSERT _Static_assert

#endif

#endif /* LTT_INTERNAL_KIND_H */
