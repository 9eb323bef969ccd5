/* SPDX-License-Identifier: MIT */
/*
 * ltt_span() and ltt_async_span(): a mark, and a variable whose end makes a second one.
 *
 * A jump past the span leaves that variable unset, and still ends it. clang refuses
 * every such jump. gcc and g++ cannot refuse a computed goto, so with them the
 * second mark reads nothing from the variable.
 *
 * An async span's id is the address of a variable, its anchor. That stays the same in any
 * thread, is shared with no other open span, and costs nothing until an event needs it.
 */
/* checkpatch-ignore: BRACKET_SPACE (C++) */
#ifndef LTT_INTERNAL_SPAN_H
#define LTT_INTERNAL_SPAN_H

#include <ltt/internal/half.h>

/* The declarations come first, so that "if (x) ltt_span(...);" does not compile. */
#define LTT__SPAN(async, begin, end, subsystem, event, names, items)                           \
	LTT__SPAN_NAMED(async, LTT__JOIN(ltt__span_##end##_, __LINE__), begin, end, subsystem, \
			event, names, items)

/* What @async, which is 0 or 1, puts before the items and the names of both halves. */
#define LTT__ID_ITEM_0(anchor)
#define LTT__ID_ITEM_1(anchor) \
	, LTT__UNSIGNED("span_id", ltt__field_span_id, uint64_t, (uintptr_t)(anchor))
#define LTT__ID_NAME_0 ""
#define LTT__ID_NAME_1 "span_id"

#define LTT__BEGINNING(async, anchor, begin, end, subsystem, event, names, items)             \
	LTT__HALF((~LTT__ID_ITEM_##async(anchor) LTT__TAIL items), subsystem, event "_begin", \
		  __func__, begin, end, names, 1)

/* The end has the beginning's level. It has a row if that has, so both use declarations or neither. */
#define LTT__END_ITEMS(async, anchor, items) \
	(~LTT__ID_ITEM_##async(anchor)       \
		 LTT__FORM(items)(LTT__DROP, LTT__SAME_LEVEL, LTT__DROP)(items))
#define LTT__SAME_LEVEL(items) , LTT__LEVEL_ROW(LTT__LEVEL_OF(items), )
#define LTT__END(async, anchor, function, begin, end, subsystem, event, items)                  \
	LTT__HALF(LTT__END_ITEMS(async, anchor, items), subsystem, event "_end", function, end, \
		  begin, LTT__ID_NAME_##async, 0)

/* A compiler that refuses a jump shows this name, so the name gives the cause. */
#define LTT__BARRIER(name) ltt__cannot_jump_past_##name

#if defined(__cplusplus)

/*
 * Each span has a Mark of its own, which is an empty class. Only the members are hidden, since
 * g++ warns of a hidden type in a coroutine's frame.
 */
extern "C++" template <class Mark, bool has_id> struct ltt__span {
	Mark end;
#ifdef LTT_USE_DEBUG
	static inline const char *function LTT__HIDDEN = "";
#endif

	LTT__HIDDEN __attribute__((__always_inline__)) ltt__span(Mark last, const char *caller)
		: end(last)
	{
#ifdef LTT_USE_DEBUG
		__atomic_store_n(&function, caller, __ATOMIC_RELAXED);
#endif
		(void)caller;
	}

	LTT__HIDDEN __attribute__((__always_inline__)) ~ltt__span()
	{
		void *const anchor = has_id ? this : nullptr;

#ifdef LTT_USE_DEBUG
		end(__atomic_load_n(&function, __ATOMIC_RELAXED), anchor);
#else
		end(nullptr, anchor);
#endif
	}
};

#define LTT__SPAN_NAMED(async, name, begin, end, subsystem, event, names, items)                \
	const auto name = [](const char *ltt__caller __attribute__((__unused__)),               \
			     void *ltt__anchor __attribute__((__unused__))) {                   \
		LTT__END(async, ltt__anchor, ltt__caller, begin, end, subsystem, event, items); \
	};                                                                                      \
	LTT__START_##async(name, LTT__BARRIER(name),                                            \
			   LTT__BEGINNING(async, &LTT__BARRIER(name), begin, end, subsystem,    \
					  event, names, items))

/*
 * The variable comes to life after the beginning, so an argument that throws makes no end. As
 * its own anchor it stores nothing, but the beginning must then be in its initialiser.
 */
#define LTT__START_0(name, variable, ...) \
	__VA_ARGS__;                      \
	const ltt__span<decltype(name), false> variable(name, __func__)
#define LTT__START_1(name, variable, ...) \
	ltt__span<decltype(name), true> variable((__extension__({ __VA_ARGS__; }), name), __func__)

#elif !defined(__clang__)

/*
 * gcc lets C jump past a variable with a cleanup, but not past an array type whose
 * length is no constant expression, as one with a comma is not. Nothing has that type,
 * so it takes no stack. The nested function is called by name, so it needs no trampoline.
 */
/* clang-format off */
#define LTT__SPAN_NAMED(async, name, begin, end, subsystem, event, names, items)                    \
	static const char *const LTT__JOIN(name, _function) __attribute__((__unused__)) = __func__; \
	_Pragma("GCC diagnostic push")                                                              \
	_Pragma("GCC diagnostic ignored \"-Wvla\"")                                                 \
	typedef char LTT__BARRIER(name)[((void)0, 1)] __attribute__((__unused__));                  \
	_Pragma("GCC diagnostic pop")                                                               \
	__extension__ __inline__ __attribute__((__always_inline__))                                 \
	void LTT__JOIN(name, _leave)(char *ltt__anchor __attribute__((__unused__)))                 \
	{                                                                                           \
		LTT__END(async, ltt__anchor, LTT__JOIN(name, _function), begin, end, subsystem,     \
			 event, items);                                                             \
	}                                                                                           \
	char name __attribute__((__cleanup__(LTT__JOIN(name, _leave)), __unused__));                \
	LTT__BEGINNING(async, &name, begin, end, subsystem, event, names, items)
/* clang-format on */

#else

/* clang has no nested functions. All of this is constant, so an optimiser leaves the checks. */
struct ltt__span {
	const struct ltt__point *point;
	void (*declared)(void);
	void (*probe)(uintptr_t id);
	const char *function;
	const char *debug_text;
	char *anchor; /* NULL unless the span is async */
};

LTT__INLINE void ltt__span_end(const struct ltt__span *span)
{
#ifdef LTT_USE_USDT
	span->probe((uintptr_t)span->anchor);
#endif
#ifdef LTT__TYPED
	if (ltt__point_enabled(span->point)) {
		uint64_t id = (uintptr_t)span->anchor;

		if (span->declared)
			span->declared();
		else
			ltt__point_write(span->point, &id, span->anchor ? sizeof(id) : 0, 0);
	}
#endif
#ifdef LTT_USE_DEBUG
	ltt__debug(span->function, span->debug_text);
#endif
	(void)span;
}

#ifdef LTT__TYPED
#define LTT__AIM_END(how, level, items, subsystem, event, span, id, other, names)              \
	do {                                                                                   \
		LTT__DEFINE_HALF(how, level, items, subsystem, event, id, other, names);       \
		LTT__ASSERT(!ltt__declared || __builtin_types_compatible_p(                    \
						      __typeof__(ltt_trace_##id), void(void)), \
			    LTT__MISFIT);                                                      \
		span.point = LTT__HALF_POINT(id);                                              \
		span.declared = (void (*)(void))LTT__IF(ltt__declared, ltt_trace_##id, 0);     \
	} while (0)
#else
#define LTT__AIM_END(...) ((void)0)
#endif

/* clang-format off */
#define LTT__SPAN_NAMED(async, name, begin, end, subsystem, event, names, items)              \
	char name __attribute__((__unused__));                                                \
	struct ltt__span LTT__BARRIER(name)                                                   \
		__attribute__((__cleanup__(ltt__span_end), __unused__)) = {                   \
		LTT__NULL, LTT__NULL, LTT__USDT_FUNCTION(async, end, subsystem, event "_end"), \
		__func__, LTT__DEBUG_TEXT(subsystem, event "_end"),                           \
		LTT__IF(async, &name, LTT__NULL)                                              \
	};                                                                                    \
	LTT__APPLY(LTT__AIM_END, LTT__END_ITEMS(async, &name, items), subsystem, event "_end", \
		   LTT__BARRIER(name), end, begin, LTT__ID_NAME_##async);                     \
	LTT__BEGINNING(async, &name, begin, end, subsystem, event, names, items)
/* clang-format on */

#endif

#endif /* LTT_INTERNAL_SPAN_H */
