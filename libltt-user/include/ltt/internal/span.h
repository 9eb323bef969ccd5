/* SPDX-License-Identifier: MIT */
/* ltt_span(): a mark, and a variable whose end makes a second one. */
/* checkpatch-ignore: BRACKET_SPACE (C++) */
#ifndef LTT_INTERNAL_SPAN_H
#define LTT_INTERNAL_SPAN_H

/* The declarations come first, so that "if (x) ltt_span(...);" does not compile. */
#define LTT__SPAN(begin, end, subsystem, event, names, arguments)                              \
	LTT__SPAN_NAMED(LTT__JOIN(ltt__span_##end##_, __LINE__), begin, end, subsystem, event, \
			names, arguments)

#ifdef __cplusplus

extern "C++" template <class Mark> struct LTT__HIDDEN ltt__span {
	Mark end;
	const char *function;

	__attribute__((__always_inline__)) ~ltt__span()
	{
		end(function);
	}
};

#define LTT__SPAN_NAMED(name, begin, end, subsystem, event, names, arguments)                  \
	const auto LTT__JOIN(name,                                                             \
			     _end) = [](const char *ltt__caller __attribute__((__unused__))) { \
		LTT__MARK_IN(ltt__caller, end, subsystem, event "_end", "", (~));              \
	};                                                                                     \
	LTT__MARK(begin, subsystem, event "_begin", names, arguments);                         \
	const ltt__span<decltype(LTT__JOIN(name, _end))> name = { LTT__JOIN(name, _end), __func__ }

#else

/* All of this is constant, so an optimiser leaves only the checks. */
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

#define LTT__SPAN_NAMED(name, begin, end, subsystem, event, names, arguments)                   \
	LTT__MARK_POINT(LTT__JOIN(name, _end), subsystem, event "_end", "", (~));               \
	const struct ltt__span name __attribute__((__cleanup__(ltt__span_end), __unused__)) = { \
		LTT__LOCAL(LTT__JOIN(name, _end)),                                              \
		LTT__USDT_FUNCTION(end, subsystem, event "_end"), __func__,                     \
		LTT__DEBUG_TEXT(subsystem, event "_end")                                        \
	};                                                                                      \
	LTT__MARK(begin, subsystem, event "_begin", names, arguments)

#endif

#endif /* LTT_INTERNAL_SPAN_H */
