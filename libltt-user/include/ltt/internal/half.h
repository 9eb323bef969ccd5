/* SPDX-License-Identifier: MIT */
/* One half of a span, which is its beginning or its end; and ltt_begin() and ltt_end(). */
#ifndef LTT_INTERNAL_HALF_H
#define LTT_INTERNAL_HALF_H

/*
 * A mark, unless LTT_EVENT has declared both halves, @id and @other. Expressions then go to
 * the declared event. It has no place for a row, which is an error where @strict is set, so
 * that a scoped span reports it only once.
 */
#define LTT__HALF(items, subsystem, event, function, id, other, names, strict) \
	LTT__APPLY(LTT__WRITE_HALF, items, subsystem, event, function, id, other, names, strict)

#ifdef LTT__TYPED

#define LTT__ARGUMENT_MAY_BE_DECLARED 1
#define LTT__ITEM_MAY_BE_DECLARED 0

#define LTT__DEFINE_HALF(how, level, items, subsystem, event, id, other, names)           \
	LTT__LOOK_UP(id, other);                                                          \
	LTT__MARK_POINT(how, level, items, (how##_MAY_BE_DECLARED && LTT__BOTH_DECLARED), \
			subsystem, event, names)

#define LTT__WRITE_HALF(how, level, items, subsystem, event, function, id, other, names, strict)   \
	do {                                                                                       \
		LTT__DEFINE_HALF(how, level, items, subsystem, event, id, other, names);           \
		LTT__ASSERT(!strict || ltt__declared != 0 || !LTT__BOTH_DECLARED,                  \
			    subsystem ":" event " is declared with LTT_EVENT, so it takes no id, " \
				      "field or level here: use ltt_trace, or a plain ltt_span");  \
		if (ltt__point_enabled(LTT__HALF_POINT(id)) || LTT__USDT_ENABLED(id) ||            \
		    LTT__DEBUG_ENABLED) {                                                          \
			LTT__WITH(how, items,                                                      \
				  LTT__PROBE_WITH(how, id, subsystem, event, items)                \
					  how##_WRITE_HALF(id, items));                            \
			LTT__DEBUG(function, subsystem, event);                                    \
		}                                                                                  \
	} while (0)
#define LTT__ITEM_WRITE_HALF(id, items) LTT__LOCAL_WRITE(ltt__here, items);
#define LTT__ARGUMENT_WRITE_HALF(id, items) \
	LTT__CALL_DECLARED(id, items)       \
	if (ltt__declared == 0)             \
		LTT__LOCAL_WRITE(ltt__here, items);

#else

#define LTT__WRITE_HALF(how, level, items, subsystem, event, function, id, other, names, strict) \
	LTT__WRITE_MARK(how, level, items, subsystem, event, function, id, names)

#endif

#define LTT__SPAN_ID(id) LTT__IDENTITY("span_id", ltt__field_span_id, "a span id", id)

/* The first item must be an expression, which is the id. */
#define LTT__EDGE(id, other, subsystem, event, names, items)                                      \
	LTT__SORT(LTT__HEAD(LTT__OPEN items, LTT__LEVEL_ROW(~, ~)))                               \
	(LTT__EDGE_WITH_ID, LTT__NO_ID, LTT__NO_ID)(items, subsystem, event, __func__, id, other, \
						    names, 1)
#define LTT__NO_ID(...) \
	LTT__REFUSE("ltt_begin and ltt_end need an id after the event: an integer or a pointer")
#define LTT__EDGE_WITH_ID(items, ...) \
	LTT__HALF(LTT__FITS(items)(LTT__NAME_ID, LTT__OPEN, ~)(items), __VA_ARGS__)

/* ISO C wants something for "...", so an id that is alone has its own macro. */
#define LTT__NAME_ID(items) LTT__LENGTH(items)(~, LTT__ONLY_ID, LTT__ID_FIRST) items
#define LTT__ONLY_ID(placeholder, id) (~, LTT__SPAN_ID(id))
#define LTT__ID_FIRST(placeholder, id, ...) (~, LTT__SPAN_ID(id), __VA_ARGS__)

#endif /* LTT_INTERNAL_HALF_H */
