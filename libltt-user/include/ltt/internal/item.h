/* SPDX-License-Identifier: MIT */
/* The items of a mark, where expressions and the rows of row.h may stand side by side. */
#ifndef LTT_INTERNAL_ITEM_H
#define LTT_INTERNAL_ITEM_H

#include <ltt/internal/arguments.h>
#include <ltt/internal/row.h>

/*
 * LTT__SORT(item)(expression, field, level)
 *
 * An expression may begin with any token, so nothing can be pasted to it, and may end with a
 * macro's name, as in "(max)(a, b)", so no parentheses can follow it. The only thing that is
 * called here is the tenth part of what stands in parentheses at the item's start.
 */
#define LTT__SORT(item) LTT__SECOND(LTT__TAG_OF item, LTT__BRANCH_1, ~)
#define LTT__TAG_OF(...) LTT__TENTH(__VA_ARGS__, ~, ~, ~, ~, ~, ~, ~, ~, ~, ~)()
#define LTT__TENTH(_1, _2, _3, _4, _5, _6, _7, _8, _9, tenth, ...) tenth
#define LTT__FIELD_TAG() ~, LTT__BRANCH_2
#define LTT__LEVEL_TAG() ~, LTT__BRANCH_3

/* LTT__FORM(items)(only expressions, some rows, too many) */
#define LTT__FORM(items) LTT__FITS(items)(LTT__FORM_OF, LTT__FORM_TOO_LONG, ~)(items)
#define LTT__FORM_TOO_LONG(items) LTT__BRANCH_3
#define LTT__FORM_OF(items) LTT__SECOND(LTT__EACH(LTT__FIND_ROW, items), LTT__BRANCH_1, ~)
#define LTT__FIND_ROW(n, item) LTT__SORT(item)(LTT__DROP, LTT__ROW_FOUND, LTT__ROW_FOUND)()
#define LTT__ROW_FOUND() ~, LTT__BRANCH_2,

#define LTT__TOO_MANY "ltt takes at most 32 fields, counting a level and a span id"

/* A statement that stands in for a wrong tracepoint, so that its error is the only one. */
#define LTT__REFUSE(message)             \
	do {                             \
		LTT__ASSERT(0, message); \
	} while (0)

#define LTT__LEVEL_OF(items) (LTT__EACH(LTT__ITEM_LEVEL, items)(int) LTT_LEVEL_DEBUG)
#define LTT__ITEM_LEVEL(n, item) LTT__SORT(item)(LTT__DROP, LTT__DROP, LTT__ROW_LEVEL)(item)
#define LTT__ROW_LEVEL(row) 1 ? (int)LTT__LEVEL_PART row:

#define LTT__WITHOUT_LEVEL(items) (~LTT__EACH(LTT__UNLESS_LEVEL, items))
#define LTT__UNLESS_LEVEL(n, item) LTT__SORT(item)(LTT__KEEP, LTT__KEEP, LTT__DROP)(item)
#define LTT__KEEP(item) , item

#define LTT__CHECK_SIZE(size, items, subsystem, event)                     \
	LTT__ASSERT((uint64_t)0 LTT__EACH(size, items) <= LTT_PAYLOAD_MAX, \
		    "the arrays of " subsystem ":" event " do not fit in its 64 KiB")

/* The steps that a row takes. An expression's are in arguments.h and point.h. */
#define LTT__ROW_CHECK(n, row) LTT__CHECK_PART row
#define LTT__ROW_SIZE(n, row) +LTT__SIZE_PART row
#define LTT__ROW_FIELD(n, row) LTT__FIELD_PART row
#define LTT__ROW_KIND(n, row)                      \
	enum {                                     \
		ltt__kind_##n = LTT__KIND_PART row \
	};
#define LTT__ROW_MEMBER(n, row) LTT__TYPE_PART row ltt__value_##n;
#define LTT__ROW_STORE(n, row) ltt__values.ltt__value_##n = ltt__argument_##n;
#ifdef __cplusplus
#define LTT__ROW_EVALUATE(n, row) , LTT__VALUE_PART row
#else
#define LTT__ROW_EVALUATE(n, row) const LTT__TYPE_PART row ltt__argument_##n = LTT__VALUE_PART row;
#endif

/* No expression takes more than this in a payload that has been cut. */
#define LTT__ARGUMENT_SIZE(n, argument) +sizeof(uint64_t)

#define LTT__STEP(step, n, item) \
	LTT__SORT(item)(LTT__ARGUMENT_##step, LTT__ROW_##step, LTT__DROP)(n, item)
#define LTT__ITEM_SIZE(n, item) LTT__STEP(SIZE, n, item)
#define LTT__ITEM_FIELD(n, item) LTT__STEP(FIELD, n, item)
#define LTT__ITEM_EVALUATE(n, item) LTT__STEP(EVALUATE, n, item)
#define LTT__ITEM_KIND(n, item) LTT__STEP(KIND, n, item)
#define LTT__ITEM_MEMBER(n, item) LTT__STEP(MEMBER, n, item)
#define LTT__ITEM_STORE(n, item) LTT__STEP(STORE, n, item)
#define LTT__ITEM_TYPE(n, item) LTT__SORT(item)(LTT__ARGUMENT_TYPE, LTT__DROP, LTT__DROP)(n, item)
#define LTT__ITEM_CHECK(n, item) LTT__SORT(item)(LTT__DROP, LTT__ROW_CHECK, LTT__ROW_CHECK)(n, item)

/*
 * Makes the statement "write(how, level, items without the level, subsystem, event, ...)".
 * Most marks have only expressions, and are spared the compile time of telling items apart.
 */
#define LTT__APPLY(write, items, ...) \
	LTT__FORM(items)              \
	(LTT__APPLY_PLAIN, LTT__APPLY_MIXED, LTT__APPLY_NEVER)(write, items, __VA_ARGS__)
#define LTT__APPLY_PLAIN(write, items, ...) \
	write(LTT__ARGUMENT, LTT_LEVEL_DEBUG, items, __VA_ARGS__)
#define LTT__APPLY_MIXED(write, items, subsystem, event, ...)                                \
	do {                                                                                 \
		LTT__EACH(LTT__ITEM_CHECK, items)                                            \
		LTT__CHECK_SIZE(LTT__ITEM_SIZE, items, subsystem, event);                    \
		LTT__STRICT_BEGIN                                                            \
		write(LTT__ITEM, LTT__LEVEL_OF(items), LTT__WITHOUT_LEVEL(items), subsystem, \
		      event, __VA_ARGS__);                                                   \
		LTT__STRICT_END                                                              \
	} while (0)
#define LTT__APPLY_NEVER(...) LTT__REFUSE(LTT__TOO_MANY)

#endif /* LTT_INTERNAL_ITEM_H */
