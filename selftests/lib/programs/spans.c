// SPDX-License-Identifier: GPL-2.0
/*
 * Each macro that takes fields once, for every choice of back ends. It prints how
 * often each expression was evaluated.
 */
/* checkpatch-ignore: STATIC_CONST_CHAR_ARRAY (it is written) */
#include <errno.h>
#include <stdio.h>

#include <ltt/probes.h>

enum colour {
	RED = 3
};

/* clang-format off */
LTT_ENUM(colour, enum colour, ltt_label(RED))
LTT_EVENT(job, run_begin, LTT_ARGS(int n), ltt_int(twice, 2 * n))
LTT_EVENT(job, run_end, LTT_ARGS(), ltt_u8(done, 1))
/* clang-format on */

static char evaluations[] = "000000000";

static int counted(int expression, int value)
{
	evaluations[expression]++;
	return value;
}

static void serve(void)
{
	const char *key = "colour";

	ltt_async_span(web, request, ltt_name(key + counted(0, 3)), ltt_level(info));
	ltt_span(job, run, counted(1, 4));

	ltt_mark(cache, miss, ltt_text(line, key + counted(2, 1), counted(3, 2)), ltt_level(err),
		 key, ltt_enum(colour, colour, counted(4, RED)), ltt_s8(step, -1));
	ltt_begin(db, query, counted(5, 7), ltt_flow(counted(6, 8)));
	ltt_end(db, query, counted(7, 7));
	ltt_counter(queue, depth, counted(8, -9));
}

int main(void)
{
	errno = EDOM;
	serve();
	if (errno != EDOM)
		return 1;
	puts(evaluations);
	return 0;
}
