/* SPDX-License-Identifier: MIT */
/*
 * How a span finds out that LTT_EVENT has declared its two events, and reaches them.
 *
 * The preprocessor cannot know, and an undeclared name cannot be mentioned, unless it is a
 * struct's tag: "struct x" means the struct that is in scope, or else declares a new one.
 * So LTT__DECLARATION(id) defines a struct for each event, and in a block,
 *
 * LTT__LOOK_UP(id, other)		declares what the next three need;
 * LTT__BOTH_DECLARED			is a constant;
 * LTT__HALF_POINT(id)			is the declared point if ltt__declared, or else ltt__here;
 * LTT__CALL_DECLARED(id, arguments)	within LTT__WITH, calls the event's function if so.
 */
/* checkpatch-ignore: BRACKET_SPACE,CONSTANT_COMPARISON,FUNCTION_ARGUMENTS,INDENTED_LABEL (C++) */
#ifndef LTT_INTERNAL_DECLARED_H
#define LTT_INTERNAL_DECLARED_H

#include <ltt/internal/point.h>

#define LTT__MISFIT \
	"this span is declared with LTT_EVENT: its beginning must take these arguments, its end none"

#ifdef __cplusplus

#define LTT__DECLARATION(id)                                                   \
	struct ltt__declaration_##id {                                         \
		static constexpr const ltt__point *point = &LTT__DECLARED(id); \
		static constexpr auto function = ltt_trace_##id;               \
	}

extern "C++" {
template <class T, class = void> constexpr bool ltt__is_declared = false;
template <class T> constexpr bool ltt__is_declared<T, std::void_t<decltype(T::point)>> = true;

template <bool declared, class T>
LTT__INLINE const ltt__point *ltt__half_point(const ltt__point *local)
{
	if constexpr (declared)
		local = T::point;
	return local;
}

template <bool declared, class T, class... Arguments>
LTT__INLINE void ltt__call_declared(int, const Arguments &...arguments)
{
	if constexpr (!declared)
		((void)arguments, ...);
	else if constexpr (std::is_invocable_v<decltype(T::function), const Arguments &...>)
		T::function(arguments...);
	else
		static_assert(!declared, LTT__MISFIT);
}
}

#define LTT__LOOK_UP(id, other)                        \
	typedef struct ltt__declaration_##id ltt__own; \
	typedef struct ltt__declaration_##other ltt__other
#define LTT__BOTH_DECLARED (ltt__is_declared<ltt__own> && ltt__is_declared<ltt__other>)
#define LTT__HALF_POINT(id) (ltt__half_point<ltt__declared != 0, ltt__own>(LTT__LOCAL(ltt__here)))
#define LTT__PASS_DECLARED(n, argument) , ltt__argument_##n
#define LTT__CALL_DECLARED(id, arguments)                  \
	(ltt__call_declared<ltt__declared != 0, ltt__own>( \
		0 LTT__EACH(LTT__PASS_DECLARED, arguments)));

#else

#define LTT__DECLARATION(id)                             \
	struct ltt__declaration_##id {                   \
		__typeof__(ltt_trace_##id) *function[2]; \
	}

/*
 * The second mention of the tag completes the struct that the first has declared, and
 * otherwise only hides the real one. Either way the typedef has a function's type, with
 * which the event's function can be declared, whether for the first time or again.
 */
/* clang-format off */
#define LTT__FIND(name, id)                                                    \
	typedef struct ltt__declaration_##id name;                             \
	struct ltt__declaration_##id { void (*function[1])(void); }
#define LTT__LOOK_UP(id, other)                                                \
	LTT__FIND(ltt__own, id);                                               \
	LTT__FIND(ltt__other, other);                                          \
	_Pragma("GCC diagnostic push")                                         \
	_Pragma("GCC diagnostic ignored \"-Wnested-externs\"")                 \
	_Pragma("GCC diagnostic ignored \"-Wredundant-decls\"")                \
	extern __typeof__(*((ltt__own *)0)->function[0]) ltt_trace_##id;       \
	extern struct ltt__point LTT__DECLARED(id) LTT__HIDDEN;                \
	_Pragma("GCC diagnostic pop")                                          \
	LTT__ASSERT(1, "")
/* clang-format on */
#define LTT__BOTH_DECLARED (sizeof(ltt__own) + sizeof(ltt__other) == 4 * sizeof(void (*)(void)))
#define LTT__HALF_POINT(id) LTT__IF(ltt__declared, &LTT__DECLARED(id), LTT__LOCAL(ltt__here))

/* The call must compile in either case, so there is a stand-in that takes these arguments. */
#define LTT__PARAMETER_TYPE(n, argument) , __typeof__(ltt__argument_##n)
#define LTT__STAND_IN(arguments) \
	LTT__LENGTH(arguments)((void)LTT__DROP, LTT__TYPES, LTT__TYPES)(arguments)
#define LTT__TYPES(arguments) (LTT__ITEMS(~LTT__EACH(LTT__PARAMETER_TYPE, arguments)))
#define LTT__PASSED(arguments) (LTT__ITEMS(~LTT__EACH(LTT__PASS, arguments)))
#define LTT__CALL_DECLARED(id, arguments)                                                          \
	LTT__STRICT_BEGIN                                                                          \
	LTT__IF(ltt__declared,                                                                     \
		LTT__IF(ltt__declared, ltt_trace_##id, (void(*) LTT__STAND_IN(arguments))0)        \
			LTT__LENGTH(arguments)(() LTT__DROP, LTT__PASSED, LTT__PASSED)(arguments), \
		(void)0);                                                                          \
	LTT__STRICT_END

#endif

#endif /* LTT_INTERNAL_DECLARED_H */
