// SPDX-License-Identifier: GPL-2.0
/* Wide events, which fill a large buffer soon, and a check of what a trace has of them. */
#include <ltt/trace.h>

#include "../abi/pin.h"
#include "../cli/scenario.h"

#define CPUS_MAX 64
#define WORDS_MIN 40
#define WORDS_SPREAD 201 /* so that the longest still fits a lane */

/* clang-format off */
LTT_EVENT(test, wide, LTT_ARGS(uint32_t cpu, uint32_t seq, const uint32_t *words, size_t count),
	  ltt_u32(cpu, cpu), ltt_u32(seq, seq), ltt_sequence(words, uint32_t, words, count))
/* clang-format on */

/* Each word follows from the event's CPU and number, so that a torn record shows. */
static uint32_t word_of(uint32_t cpu, uint32_t seq, size_t i)
{
	return (seq * CPUS_MAX + cpu) * 2654435761U + i;
}

static size_t count_of(uint32_t seq)
{
	return WORDS_MIN + seq % WORDS_SPREAD;
}

/* flood CPU BYTES: until it is killed. It prints a line once it has written so much. */
static void flood(void)
{
	uint32_t words[WORDS_MIN + WORDS_SPREAD];
	const uint32_t lap = second / (count_of(WORDS_SPREAD / 2) * sizeof(*words));

	pin_to_cpu(first);
	for (uint32_t seq = 0;; seq++) {
		for (size_t i = 0; i < count_of(seq); i++)
			words[i] = word_of(first, seq, i);
		ltt_trace(test, wide, first, seq, words, count_of(seq));
		if (seq == lap)
			puts("wrapped");
	}
}

/* Returns the number that follows the next @key, and moves *@at past it. */
static uint32_t take(char **at, const char *key)
{
	char *found = strstr(*at, key);

	if (!found)
		errx(EXIT_FAILURE, "'%s' is missing before: %.200s", key, *at);
	return strtoul(found + strlen(key), at, 10);
}

/*
 * Reads babeltrace2's text. Fails unless each event is whole, and follows its CPU's last. Prints
 * each CPU, its first event's number, and the bytes of words that it has.
 */
static void verify(void)
{
	static struct {
		uint32_t first, next;
		size_t bytes;
	} cpus[CPUS_MAX];
	static char line[8192];

	while (fgets(line, sizeof(line), stdin)) {
		char *at = line;
		const uint32_t cpu = take(&at, "{ cpu = "), seq = take(&at, "seq = ");

		if (cpu >= CPUS_MAX || (cpus[cpu].bytes && seq != cpus[cpu].next))
			errx(EXIT_FAILURE, "out of order: %.300s", line);
		for (size_t i = 0; i < count_of(seq); i++) {
			if (take(&at, "] = ") != word_of(cpu, seq, i))
				errx(EXIT_FAILURE, "torn: %s", line);
		}
		if (strcmp(at, " ] }\n"))
			errx(EXIT_FAILURE, "too long: %s", line);
		if (!cpus[cpu].bytes)
			cpus[cpu].first = seq;
		cpus[cpu].next = seq + 1;
		cpus[cpu].bytes += count_of(seq) * sizeof(uint32_t);
	}
	for (int cpu = 0; cpu < CPUS_MAX; cpu++) {
		if (cpus[cpu].bytes)
			printf("%d %u %zu\n", cpu, cpus[cpu].first, cpus[cpu].bytes);
	}
}

int main(int argc, char **argv)
{
	static const struct scenario scenarios[] = {
		{ "flood", flood },
		{ "verify", verify },
		{},
	};

	return run_scenario(scenarios, argc, argv);
}
