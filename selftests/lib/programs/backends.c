// SPDX-License-Identifier: GPL-2.0
/*
 * Each kind of tracepoint once, for every choice of back ends. It prints whether
 * the event is enabled, and how often each tracepoint evaluated its argument.
 */
#include <errno.h>
#include <stdio.h>

#include <ltt/probes.h>

struct circuit {
	unsigned int id;
	const char *peer;
};

/* clang-format off */
LTT_EVENT(circuit, opened, LTT_ARGS(const struct circuit *c, int hops, const char *note),
	ltt_u32(id, c->id),
	ltt_int(hops, hops),
	ltt_string(peer, c->peer),
	ltt_string(note, note))
/* clang-format on */

static int evaluations[4];

static int counted(int tracepoint, int value)
{
	evaluations[tracepoint]++;
	return value;
}

#ifdef LTT_DEBUG_LOGGER
void LTT_DEBUG_LOGGER(const char *line)
{
	printf("<%s>\n", line);
	errno = EIO;
}
#endif

static void serve(void)
{
	const struct circuit circuit = { 7, "relay" };
	const char *key = "colour";

	ltt_span(http, request, counted(0, 12));

	ltt_trace(circuit, opened, &circuit, counted(1, -3), NULL);
	ltt_mark(cache, miss, key, counted(2, 64));
	ltt_printf(app, "retry %d of %300s", counted(3, 1), "many");
}

int main(void)
{
#ifdef LTT_HAVE_TRACING
	const int have = 1;
#else
	const int have = 0;
#endif

	errno = EDOM;
	serve();
	if (errno != EDOM)
		return 1;
	printf("have=%d enabled=%d evaluations=%d%d%d%d\n", have, !!ltt_enabled(circuit, opened),
	       evaluations[0], evaluations[1], evaluations[2], evaluations[3]);
	return 0;
}
