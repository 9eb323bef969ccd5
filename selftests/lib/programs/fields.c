// SPDX-License-Identifier: GPL-2.0
/* Valid as C and as C++. fields.expected is what babeltrace2 must print. */
/* checkpatch-ignore: LINE_SPACING (it misreads the qualified declarations) */
#include <limits.h>
#include <math.h>
#include <stdbool.h>

#include "fields.h"

struct flags {
	unsigned int small : 3;
	int negative : 3;
	unsigned long long wide : 40;
};

static void trace_declared(void)
{
	static const int16_t shorts[] = { INT16_MIN, INT16_MAX, 0 };
	static const double reals[] = { 0.5, -2, 1e300 };

	ltt_trace(all, signs, 0);
	ltt_trace(all, signs, 1);
	ltt_trace(all, widths, 0);
	ltt_trace(all, widths, UINT64_MAX);
	ltt_trace(all, hex, 0xfedcba9876543210, (void *)0x1234);
	ltt_trace(all, hex, 0, 0);
	ltt_trace(all, reals, 0.25);
	ltt_trace(all, reals, NAN);
	ltt_trace(all, reals, -INFINITY);
	ltt_trace(all, texts, "", 0);
	ltt_trace(all, texts, "né 日本", 3);
	ltt_trace(all, texts, NULL, 5);
	ltt_trace(all, texts, "failed read", -1);
	ltt_trace(all, lists, shorts, reals, 3);
	ltt_trace(all, lists, shorts, reals, 0);
	ltt_trace(all, lists, NULL, NULL, 2);
	ltt_trace(all, enums, BUSY, 404);
	ltt_trace(all, enums, BROKEN, 250);
	ltt_trace(all, keywords);
	ltt_trace(all, empty);
	ltt_trace(linux, unix, 1);
}

static void trace_marks(void)
{
	const struct flags flags = { 7, -4, 0xffffffffffULL }, *f = &flags;
	const unsigned long long most = ULLONG_MAX;
	const long double precise = 1.5;
	const signed char least = -128;
	volatile short changing = -2;
	const void *pointer = (void *)0xabc;
	enum state state = BROKEN;
	const char *none = NULL;
	char key[8] = "key";
	const float half = 0.5;
	bool yes = true;

	ltt_mark(marks, numbers, least, most, changing, half, precise, yes, state, pointer);
	ltt_mark(marks, bits, f->small, f->negative, flags.wide);
	errno = EDOM;
	ltt_mark(marks, names, key, none, "a, b", 42, errno, key, key[0] + 1);
	ltt_mark(marks, nothing);
}

static int trace_span(int depth)
{
	ltt_span(marks, step, depth);

	if (!depth)
		return 0;
	return trace_span(depth - 1) + 1;
}

int main(void)
{
	trace_declared();
	trace_marks();
	trace_elsewhere();
	trace_span(1);
	ltt_printf(app, "retry %d of %s", 1, "three");
	ltt_printf(app, "plain");
	return errno != EDOM;
}
