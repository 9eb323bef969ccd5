// SPDX-License-Identifier: GPL-2.0
/* A jump past a span, of the kind that PAST_* chooses. With none, only jumps that are right. */
#include <string.h>

#include <ltt/probes.h>

#ifndef SPAN
#define SPAN ltt_span
#endif

#define TWICE(...)                    \
	for (int i = 0; i < 2; i++) { \
		__VA_ARGS__;          \
	}

/* Whatever is left unset in the next call's frame then holds a wild pointer. */
static __attribute__((noinline)) void soil_stack(void)
{
	char line[512];

	memset(line, 'x', sizeof(line));
	__asm__ volatile("" : : "r"(line) : "memory");
}

#if defined(PAST_GOTO) || defined(PAST_ASM_GOTO) || defined(PAST_COMPUTED_GOTO)

static __attribute__((noinline)) int jump(int n)
{
#if defined(PAST_GOTO)
	if (n)
		goto out;
#elif defined(PAST_ASM_GOTO)
	__asm__ goto("" : : : : out);
#else
	static void *const labels[] = { &&in, &&out };

	goto *labels[n];
in:
#endif
	n--;
	SPAN(jump, past, n);
out:
	return n - 1;
}

#elif defined(PAST_SWITCH)

static __attribute__((noinline)) int jump(int n)
{
	switch (n) {
	case 0:
		n++;
		SPAN(jump, past, n);
		break;
	case 1:
		n--;
	}
	return n;
}

#else

static __attribute__((noinline)) int jump(int n)
{
	switch (n) {
	case 1: {
		ltt_span(jump, left_by_break, n);
		break;
	}
	default:
		return 1;
	}
	if (n)
		goto around;
	{
		ltt_span(jump, never, n);
	}
around:
	TWICE(ltt_span(jump, in_a_macro, i))
again:
	n++;
	ltt_span(jump, repeated, n);
	if (n < 3)
		goto again;
	if (n == 3)
		goto within;
	n++;
within:
	return n - 3;
}

#endif

int main(int argc, char **argv)
{
	(void)argv;
	soil_stack();
	return jump(argc);
}
