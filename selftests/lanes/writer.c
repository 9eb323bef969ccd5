// SPDX-License-Identifier: GPL-2.0
/* Writes 2,000 events, of which half have a string and a list. gdb stops at halfway(). */
#include <ltt/trace.h>

#define ROUNDS 1000

/* clang-format off */
LTT_EVENT(writer, number, LTT_ARGS(uint32_t number), ltt_u32(number, number))
LTT_EVENT(writer, text, LTT_ARGS(const char *text, uint32_t number),
	  ltt_string(text, text), ltt_sequence(list, uint32_t, &number, 1))
/* clang-format on */

static __attribute__((noinline)) void halfway(void)
{
	__asm__ volatile("");
}

static uint32_t rounds;

int main(void)
{
	for (; rounds < ROUNDS; rounds++) {
		if (rounds == ROUNDS / 2)
			halfway();
		ltt_trace(writer, number, rounds);
		ltt_trace(writer, text, "some words", rounds);
	}
	return 0;
}
