/* SPDX-License-Identifier: MIT */
/*
 * ltt_span(): a mark, and a variable whose end makes a second one.
 *
 * A jump past the span leaves that variable unset, and still ends it. clang refuses
 * every such jump. gcc and g++ cannot refuse a computed goto, so with them the
 * second mark reads nothing from the variable.
 */
/* checkpatch-ignore: BRACKET_SPACE (C++) */
#ifndef LTT_INTERNAL_SPAN_H
#define LTT_INTERNAL_SPAN_H

/* The declarations come first, so that "if (x) ltt_span(...);" does not compile. */
#define LTT__SPAN(begin, end, subsystem, event, names, arguments)                              \
	LTT__SPAN_NAMED(LTT__JOIN(ltt__span_##end##_, __LINE__), begin, end, subsystem, event, \
			names, arguments)

/* A compiler that refuses a jump shows this name, so the name gives the cause. */
#define LTT__BARRIER(name) ltt__cannot_jump_past_##name

#if defined(__cplusplus)

/* Each span has a Mark of its own, which is an empty class. */
extern "C++" template <class Mark> struct LTT__HIDDEN ltt__span {
	Mark end;
#ifdef LTT_USE_DEBUG
	static inline const char *function = "";
#endif

	__attribute__((__always_inline__)) ltt__span(Mark mark, const char *caller) : end(mark)
	{
#ifdef LTT_USE_DEBUG
		__atomic_store_n(&function, caller, __ATOMIC_RELAXED);
#endif
		(void)caller;
	}

	__attribute__((__always_inline__)) ~ltt__span()
	{
#ifdef LTT_USE_DEBUG
		end(__atomic_load_n(&function, __ATOMIC_RELAXED));
#else
		end(nullptr);
#endif
	}
};

#define LTT__SPAN_NAMED(name, begin, end, subsystem, event, names, arguments)       \
	const auto name = [](const char *ltt__caller __attribute__((__unused__))) { \
		LTT__MARK_IN(ltt__caller, end, subsystem, event "_end", "", (~));   \
	};                                                                          \
	LTT__MARK(begin, subsystem, event "_begin", names, arguments);              \
	const ltt__span<decltype(name)> LTT__BARRIER(name)(name, __func__)

#elif !defined(__clang__)

/*
 * gcc lets C jump past a variable with a cleanup, but not past an array type whose
 * length is no constant expression, as one with a comma is not. Nothing has that type,
 * so it takes no stack. The nested function is called by name, so it needs no trampoline.
 */
/* clang-format off */
#define LTT__SPAN_NAMED(name, begin, end, subsystem, event, names, arguments)                       \
	static const char *const LTT__JOIN(name, _function) __attribute__((__unused__)) = __func__; \
	_Pragma("GCC diagnostic push")                                                              \
	_Pragma("GCC diagnostic ignored \"-Wvla\"")                                                 \
	typedef char LTT__BARRIER(name)[((void)0, 1)] __attribute__((__unused__));                  \
	_Pragma("GCC diagnostic pop")                                                               \
	__extension__ __inline__ __attribute__((__always_inline__))                                 \
	void LTT__JOIN(name, _leave)(const char *ltt__unset __attribute__((__unused__)))            \
	{                                                                                           \
		LTT__MARK_IN(LTT__JOIN(name, _function), end, subsystem, event "_end", "", (~));    \
	}                                                                                           \
	const char name __attribute__((__cleanup__(LTT__JOIN(name, _leave)), __unused__)) = 0;      \
	LTT__MARK(begin, subsystem, event "_begin", names, arguments)
/* clang-format on */

#else

/* clang has no nested functions. All of this is constant, so an optimiser leaves the checks. */
struct ltt__span {
	const struct ltt__point *point;
	void (*probe)(void);
	const char *function;
	const char *debug_text;
};

LTT__INLINE void ltt__span_end(const struct ltt__span *span)
{
#ifdef LTT_USE_USDT
	span->probe();
#endif
#ifdef LTT__TYPED
	if (ltt__point_enabled(span->point))
		ltt__point_write(span->point, LTT__NULL, 0, 0);
#endif
#ifdef LTT_USE_DEBUG
	ltt__debug(span->function, span->debug_text);
#endif
}

/* clang-format off */
#define LTT__SPAN_NAMED(name, begin, end, subsystem, event, names, arguments)        \
	LTT__MARK_POINT(name, subsystem, event "_end", "", (~));                     \
	const struct ltt__span LTT__BARRIER(name)                                    \
		__attribute__((__cleanup__(ltt__span_end), __unused__)) = {          \
		LTT__LOCAL(name), LTT__USDT_FUNCTION(end, subsystem, event "_end"),  \
		__func__, LTT__DEBUG_TEXT(subsystem, event "_end")                   \
	};                                                                           \
	LTT__MARK(begin, subsystem, event "_begin", names, arguments)
/* clang-format on */

#endif

#endif /* LTT_INTERNAL_SPAN_H */
