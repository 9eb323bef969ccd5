/* SPDX-License-Identifier: MIT */
/*
 * The text from which names.h derives the names of a mark's fields. For the items
 * "errno, ltt_int(fd, c->sfd), ltt_level(info)" it is "errno,fd,".
 *
 * An expression must be quoted before its macros are expanded, so these are called by the
 * outermost macro, and pass the items on after ", ##", which does not expand them.
 */
#ifndef LTT_INTERNAL_QUOTE_H
#define LTT_INTERNAL_QUOTE_H

#include <ltt/internal/item.h>

/* @text is all of the items, quoted. */
#define LTT__NAMES(text, ...) \
	LTT__FORM((~, ##__VA_ARGS__))(text LTT__DROP, "" LTT__QUOTE, "" LTT__DROP)(~, ##__VA_ARGS__)

/* The id may be a macro that stands for further items too. */
#define LTT__NAMES_WITH_ID(placeholder, id, ...) \
	"span_id," LTT__EACH(LTT__QUOTE_ITEM, (id)) LTT__QUOTE(~, ##__VA_ARGS__)

/* An item that adds nothing to the text. */
#define LTT__PAD LTT__LEVEL_ROW(~, ~)

/* clang-format off */
#define LTT__QUOTE(placeholder, ...) LTT__QUOTE_32(~, ##__VA_ARGS__, \
	LTT__PAD, LTT__PAD, LTT__PAD, LTT__PAD, LTT__PAD, LTT__PAD, LTT__PAD, LTT__PAD, \
	LTT__PAD, LTT__PAD, LTT__PAD, LTT__PAD, LTT__PAD, LTT__PAD, LTT__PAD, LTT__PAD, \
	LTT__PAD, LTT__PAD, LTT__PAD, LTT__PAD, LTT__PAD, LTT__PAD, LTT__PAD, LTT__PAD, \
	LTT__PAD, LTT__PAD, LTT__PAD, LTT__PAD, LTT__PAD, LTT__PAD, LTT__PAD, LTT__PAD, ~)
#define LTT__QUOTE_32(placeholder, \
	_1, _2, _3, _4, _5, _6, _7, _8, _9, _10, _11, _12, _13, _14, _15, _16, \
	_17, _18, _19, _20, _21, _22, _23, _24, _25, _26, _27, _28, _29, _30, _31, _32, ...) \
	LTT__QUOTE_ONE(#_1, _1) LTT__QUOTE_ONE(#_2, _2) LTT__QUOTE_ONE(#_3, _3) \
	LTT__QUOTE_ONE(#_4, _4) LTT__QUOTE_ONE(#_5, _5) LTT__QUOTE_ONE(#_6, _6) \
	LTT__QUOTE_ONE(#_7, _7) LTT__QUOTE_ONE(#_8, _8) LTT__QUOTE_ONE(#_9, _9) \
	LTT__QUOTE_ONE(#_10, _10) LTT__QUOTE_ONE(#_11, _11) LTT__QUOTE_ONE(#_12, _12) \
	LTT__QUOTE_ONE(#_13, _13) LTT__QUOTE_ONE(#_14, _14) LTT__QUOTE_ONE(#_15, _15) \
	LTT__QUOTE_ONE(#_16, _16) LTT__QUOTE_ONE(#_17, _17) LTT__QUOTE_ONE(#_18, _18) \
	LTT__QUOTE_ONE(#_19, _19) LTT__QUOTE_ONE(#_20, _20) LTT__QUOTE_ONE(#_21, _21) \
	LTT__QUOTE_ONE(#_22, _22) LTT__QUOTE_ONE(#_23, _23) LTT__QUOTE_ONE(#_24, _24) \
	LTT__QUOTE_ONE(#_25, _25) LTT__QUOTE_ONE(#_26, _26) LTT__QUOTE_ONE(#_27, _27) \
	LTT__QUOTE_ONE(#_28, _28) LTT__QUOTE_ONE(#_29, _29) LTT__QUOTE_ONE(#_30, _30) \
	LTT__QUOTE_ONE(#_31, _31) LTT__QUOTE_ONE(#_32, _32)
/* clang-format on */

/* What was written as one item may be a macro for several, which have no text but their own. */
#define LTT__QUOTE_ONE(text, ...) \
	LTT__LENGTH((~, __VA_ARGS__))(~, LTT__QUOTE_AS, LTT__QUOTE_SEVERAL)(text, __VA_ARGS__)
#define LTT__QUOTE_SEVERAL(text, ...) LTT__EACH(LTT__QUOTE_ITEM, (~, __VA_ARGS__))
#define LTT__QUOTE_ITEM(n, item) LTT__QUOTE_AS(#item, item)
#define LTT__QUOTE_AS(text, item) \
	LTT__SORT(item)(text "," LTT__DROP, LTT__QUOTE_ROW, LTT__DROP)(item)
#define LTT__QUOTE_ROW(row) LTT__NAME_PART row ","

#endif /* LTT_INTERNAL_QUOTE_H */
