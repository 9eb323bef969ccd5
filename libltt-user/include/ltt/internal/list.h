/* SPDX-License-Identifier: MIT */
/*
 * Preprocessor lists. A list is "(~, a, b)": the placeholder lets it be empty,
 * and the parentheses carry it through other macros as one argument.
 */
#ifndef LTT_INTERNAL_LIST_H
#define LTT_INTERNAL_LIST_H

#define LTT__LIST_MAX 32

#define LTT__PASTE(a, b) a##b
#define LTT__JOIN(a, b) LTT__PASTE(a, b)
#define LTT__OPEN(...) __VA_ARGS__
#define LTT__DROP(...)

/*
 * A test is LTT__SECOND(probe, otherwise, ~), whose probe expands to "~, outcome" if it
 * succeeds. The outcome is often one of the three macros that choose among branches.
 */
#define LTT__SECOND(...) LTT__TAKE_SECOND(__VA_ARGS__)
#define LTT__TAKE_SECOND(first, second, ...) second
#define LTT__BRANCH_1(first, second, third) first
#define LTT__BRANCH_2(first, second, third) second
#define LTT__BRANCH_3(first, second, third) third

/* LTT__LENGTH(list)(none, one, more), for a list that is not too long. */
#define LTT__LENGTH(list) LTT__SECOND(LTT__JOIN(LTT__LENGTH_, LTT__COUNT list), LTT__BRANCH_3, ~)
#define LTT__LENGTH_0 ~, LTT__BRANCH_1
#define LTT__LENGTH_1 ~, LTT__BRANCH_2

/* "a", of a list that is not empty. */
#define LTT__HEAD(...) LTT__TAKE_SECOND(__VA_ARGS__, ~)

/* ", a, b" */
#define LTT__TAIL(placeholder, ...) , ##__VA_ARGS__

/* "a, b" */
#define LTT__ITEMS(...) LTT__ITEMS_OF(__VA_ARGS__)
#define LTT__ITEMS_OF(placeholder, ...) __VA_ARGS__

/* "each(2, a) each(1, b)" */
#define LTT__EACH(each, list) LTT__EACH_OF(LTT__COUNT list, each, LTT__OPEN list, ~)
#define LTT__EACH_OF(count, ...) LTT__JOIN(LTT__EACH_, count)(__VA_ARGS__)

/* clang-format off */
#define LTT__COUNT(...) LTT__PICK(__VA_ARGS__, \
	MANY, MANY, MANY, MANY, MANY, MANY, MANY, MANY, MANY, MANY, MANY, MANY, MANY, \
	MANY, MANY, MANY, 32, 31, 30, 29, 28, 27, 26, 25, 24, 23, 22, 21, 20, 19, 18, \
	17, 16, 15, 14, 13, 12, 11, 10, 9, 8, 7, 6, 5, 4, 3, 2, 1, 0, ~)
#define LTT__PICK( \
	_0, _1, _2, _3, _4, _5, _6, _7, _8, _9, _10, _11, _12, _13, _14, _15, _16, _17, \
	_18, _19, _20, _21, _22, _23, _24, _25, _26, _27, _28, _29, _30, _31, _32, _33, \
	_34, _35, _36, _37, _38, _39, _40, _41, _42, _43, _44, _45, _46, _47, _48, \
	count, ...) count

/* LTT__FITS(list)(yes, no, ~), for any length. With 16 in front, LTT__PICK gives item 33. */
#define LTT__FITS(list) LTT__SECOND(LTT__BEYOND list(), LTT__BRANCH_2, ~)
#define LTT__BEYOND(...) LTT__PICK(~, ~, ~, ~, ~, ~, ~, ~, ~, ~, ~, ~, ~, ~, ~, ~, __VA_ARGS__, \
	LTT__ROOM, LTT__ROOM, LTT__ROOM, LTT__ROOM, LTT__ROOM, LTT__ROOM, LTT__ROOM, LTT__ROOM, \
	LTT__ROOM, LTT__ROOM, LTT__ROOM, LTT__ROOM, LTT__ROOM, LTT__ROOM, LTT__ROOM, LTT__ROOM, \
	LTT__ROOM, LTT__ROOM, LTT__ROOM, LTT__ROOM, LTT__ROOM, LTT__ROOM, LTT__ROOM, LTT__ROOM, \
	LTT__ROOM, LTT__ROOM, LTT__ROOM, LTT__ROOM, LTT__ROOM, LTT__ROOM, LTT__ROOM, LTT__ROOM, \
	LTT__ROOM, ~)
#define LTT__ROOM() ~, LTT__BRANCH_1

#define LTT__EACH_0(...)
#define LTT__EACH_1(each, done, x, ...) each(1, x) LTT__EACH_0(each, ~, __VA_ARGS__)
#define LTT__EACH_2(each, done, x, ...) each(2, x) LTT__EACH_1(each, ~, __VA_ARGS__)
#define LTT__EACH_3(each, done, x, ...) each(3, x) LTT__EACH_2(each, ~, __VA_ARGS__)
#define LTT__EACH_4(each, done, x, ...) each(4, x) LTT__EACH_3(each, ~, __VA_ARGS__)
#define LTT__EACH_5(each, done, x, ...) each(5, x) LTT__EACH_4(each, ~, __VA_ARGS__)
#define LTT__EACH_6(each, done, x, ...) each(6, x) LTT__EACH_5(each, ~, __VA_ARGS__)
#define LTT__EACH_7(each, done, x, ...) each(7, x) LTT__EACH_6(each, ~, __VA_ARGS__)
#define LTT__EACH_8(each, done, x, ...) each(8, x) LTT__EACH_7(each, ~, __VA_ARGS__)
#define LTT__EACH_9(each, done, x, ...) each(9, x) LTT__EACH_8(each, ~, __VA_ARGS__)
#define LTT__EACH_10(each, done, x, ...) each(10, x) LTT__EACH_9(each, ~, __VA_ARGS__)
#define LTT__EACH_11(each, done, x, ...) each(11, x) LTT__EACH_10(each, ~, __VA_ARGS__)
#define LTT__EACH_12(each, done, x, ...) each(12, x) LTT__EACH_11(each, ~, __VA_ARGS__)
#define LTT__EACH_13(each, done, x, ...) each(13, x) LTT__EACH_12(each, ~, __VA_ARGS__)
#define LTT__EACH_14(each, done, x, ...) each(14, x) LTT__EACH_13(each, ~, __VA_ARGS__)
#define LTT__EACH_15(each, done, x, ...) each(15, x) LTT__EACH_14(each, ~, __VA_ARGS__)
#define LTT__EACH_16(each, done, x, ...) each(16, x) LTT__EACH_15(each, ~, __VA_ARGS__)
#define LTT__EACH_17(each, done, x, ...) each(17, x) LTT__EACH_16(each, ~, __VA_ARGS__)
#define LTT__EACH_18(each, done, x, ...) each(18, x) LTT__EACH_17(each, ~, __VA_ARGS__)
#define LTT__EACH_19(each, done, x, ...) each(19, x) LTT__EACH_18(each, ~, __VA_ARGS__)
#define LTT__EACH_20(each, done, x, ...) each(20, x) LTT__EACH_19(each, ~, __VA_ARGS__)
#define LTT__EACH_21(each, done, x, ...) each(21, x) LTT__EACH_20(each, ~, __VA_ARGS__)
#define LTT__EACH_22(each, done, x, ...) each(22, x) LTT__EACH_21(each, ~, __VA_ARGS__)
#define LTT__EACH_23(each, done, x, ...) each(23, x) LTT__EACH_22(each, ~, __VA_ARGS__)
#define LTT__EACH_24(each, done, x, ...) each(24, x) LTT__EACH_23(each, ~, __VA_ARGS__)
#define LTT__EACH_25(each, done, x, ...) each(25, x) LTT__EACH_24(each, ~, __VA_ARGS__)
#define LTT__EACH_26(each, done, x, ...) each(26, x) LTT__EACH_25(each, ~, __VA_ARGS__)
#define LTT__EACH_27(each, done, x, ...) each(27, x) LTT__EACH_26(each, ~, __VA_ARGS__)
#define LTT__EACH_28(each, done, x, ...) each(28, x) LTT__EACH_27(each, ~, __VA_ARGS__)
#define LTT__EACH_29(each, done, x, ...) each(29, x) LTT__EACH_28(each, ~, __VA_ARGS__)
#define LTT__EACH_30(each, done, x, ...) each(30, x) LTT__EACH_29(each, ~, __VA_ARGS__)
#define LTT__EACH_31(each, done, x, ...) each(31, x) LTT__EACH_30(each, ~, __VA_ARGS__)
#define LTT__EACH_32(each, done, x, ...) each(32, x) LTT__EACH_31(each, ~, __VA_ARGS__)
#define LTT__EACH_MANY(...) _Pragma("GCC error \"ltt takes at most 32 fields or arguments\"")
/* clang-format on */

#endif /* LTT_INTERNAL_LIST_H */
