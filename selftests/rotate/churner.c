// SPDX-License-Identifier: GPL-2.0
/* Spans in threads that come and go. */
#include <ltt/trace.h>
#include <pthread.h>

#include "../cli/scenario.h"

static void *work(void *number)
{
	ltt_span(test, job, ltt_u32(id, *(uint32_t *)number));
	return NULL;
}

/* threads COUNT: one after another, inside two spans whose ends have no id */
static void threads(void)
{
	for (uint32_t id = 0; id < 2; id++)
		ltt_begin(test, run, id + 1, id);
	for (uint32_t number = 0; number < first; number++) {
		pthread_t thread;

		if (pthread_create(&thread, NULL, work, &number) || pthread_join(thread, NULL))
			errx(EXIT_FAILURE, "cannot run a thread");
	}
	for (uint32_t id = 0; id < 2; id++)
		ltt_end(test, run, id + 1);
}

int main(int argc, char **argv)
{
	static const struct scenario scenarios[] = { { "threads", threads }, {} };

	return run_scenario(scenarios, argc, argv);
}
