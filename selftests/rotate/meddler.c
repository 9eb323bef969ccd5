// SPDX-License-Identifier: GPL-2.0
/* Does to a recorder what a shell cannot. */
#include <pthread.h>
#include <sys/timex.h>
#include <unistd.h>

#include "../cli/scenario.h"

/* Steps the wall clock by an exact amount, so that the opposite step undoes it. */
static void step(long seconds)
{
	struct timex change = { .modes = ADJ_SETOFFSET, .time.tv_sec = seconds };

	if (adjtimex(&change) < 0)
		err(EXIT_FAILURE, "adjtimex");
}

/* forward SECONDS */
static void forward(void)
{
	step(first);
}

/* back SECONDS */
static void back(void)
{
	step(-(long)first);
}

static void *tell_tid(void *unused)
{
	printf("%d\n", gettid());
	getchar();
	return unused;
}

/* Prints the id of a thread, which ends at the first input. The process ends with the input. */
static void thread(void)
{
	pthread_t id;

	if (pthread_create(&id, NULL, tell_tid, NULL) || pthread_join(id, NULL))
		errx(EXIT_FAILURE, "cannot start or join");
	puts("joined");
	while (getchar() != EOF)
		continue;
}

int main(int argc, char **argv)
{
	static const struct scenario scenarios[] = {
		{ "forward", forward },
		{ "back", back },
		{ "thread", thread },
		{},
	};

	return run_scenario(scenarios, argc, argv);
}
