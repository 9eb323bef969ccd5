// SPDX-License-Identifier: GPL-2.0
/*
 * ltt_trace(). With BENCH_CROWD=N in the environment, the writer also holds 10 N
 * other facilities, and so does each of its 100 N children.
 */
#include <err.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/prctl.h>
#include <unistd.h>

#define LTT_USE_KERNEL
#include <ltt/trace.h>

#include "facility.h"
#include "tracer.h"

LTT_EVENT(bench, size0, LTT_ARGS())
LTT_EVENT(bench, size16, LTT_ARGS(uint64_t a, uint64_t b), ltt_u64(a, a), ltt_u64(b, b))
LTT_EVENT(bench, string, LTT_ARGS(uint64_t a, uint64_t b, const char *text), ltt_u64(a, a),
	  ltt_u64(b, b), ltt_string(text, text))
LTT_EVENT(bench, size256, LTT_ARGS(const uint8_t *data), ltt_array(data, uint8_t, data, 256))
LTT_EVENT(bench, size4096, LTT_ARGS(const uint8_t *data), ltt_array(data, uint8_t, data, 4096))

static void start_bystander(void)
{
	pid_t child = fork();

	if (child < 0)
		err(1, "fork");
	if (!child) {
		prctl(PR_SET_PDEATHSIG, SIGKILL);
		pause();
		_exit(0);
	}
}

void tracer_open(size_t size)
{
	int crowd = atoi(getenv("BENCH_CROWD") ?: "0");

	for (int i = 0; i < 10 * crowd; i++)
		facility_register("crowd", i);
	for (int i = 0; i < 100 * crowd; i++)
		start_bystander();
}

void tracer_write(const uint8_t *payload, size_t size, uint64_t count)
{
	if (size == 0)
		REPEAT(count, ltt_trace(bench, size0));
	else if (size == 16)
		REPEAT(count, ltt_trace(bench, size16, count, size));
	else if (size == STRING_PAYLOAD)
		REPEAT(count, ltt_trace(bench, string, count, size, (const char *)payload));
	else if (size == 256)
		REPEAT(count, ltt_trace(bench, size256, payload));
	else
		REPEAT(count, ltt_trace(bench, size4096, payload));
}
