// SPDX-License-Identifier: GPL-2.0
/*
 * Short-lived processes, one after another, each of which writes one event. The first number
 * says how many. The second gives each facility so many more fields with long names, which
 * makes one that is kept show sooner.
 */
#include <stdint.h>
#include <sys/wait.h>
#include <time.h>
#include <unistd.h>

#include <ltt/provider.h>

#include "../abi/pin.h"
#include "../cli/scenario.h"

#define FIELD_NAME_LENGTH 250

static struct ltt_provider_event *define(const char *facility)
{
	static char names[LTT_PROVIDER_FIELDS_MAX][FIELD_NAME_LENGTH + 1];
	struct ltt_provider_field fields[LTT_PROVIDER_FIELDS_MAX];
	struct ltt_provider *provider = ltt_provider_new();
	struct ltt_provider_event *event;
	int err;

	if (!provider || second > LTT_PROVIDER_FIELDS_MAX)
		errx(EXIT_FAILURE, "cannot describe the event");
	for (size_t i = 0; i < second; i++) {
		memset(names[i], 'A' + i, FIELD_NAME_LENGTH);
		fields[i] = (struct ltt_provider_field){ names[i], LTT_TYPE_U8 };
	}
	err = ltt_provider_define(provider, facility, "ran", LTT_LEVEL_INFO, fields, second,
				  &event);
	err = err ?: ltt_provider_register(provider);
	if (err)
		errx(EXIT_FAILURE, "cannot register %s: %s", facility, strerror(-err));
	return event;
}

static void write_event(const struct ltt_provider_event *event)
{
	static const union ltt_value values[LTT_PROVIDER_FIELDS_MAX];

	if (!ltt_provider_enabled(event))
		errx(EXIT_FAILURE, "no trace wants the event");
	ltt_provider_write(event, values);
}

static void write_same(void)
{
	write_event(define("same"));
}

static void write_new(void)
{
	struct timespec now;
	char name[64];

	clock_gettime(CLOCK_MONOTONIC, &now);
	snprintf(name, sizeof(name), "new_%lld_%09ld", (long long)now.tv_sec, now.tv_nsec);
	write_event(define(name));
}

static void run_child(void (*work)(void))
{
	const pid_t child = fork();
	int status;

	if (!child) {
		work();
		_exit(EXIT_SUCCESS);
	}
	if (child < 0 || waitpid(child, &status, 0) != child || status)
		errx(EXIT_FAILURE, "a child failed");
}

static void churn_same(void)
{
	for (unsigned long i = 0; i < first; i++)
		run_child(write_same);
}

static void churn_new(void)
{
	for (unsigned long i = 0; i < first; i++)
		run_child(write_new);
}

/* The children take turns at those two, and inherit a facility as well. */
static void churn_mixed(void)
{
	define("inherited");
	for (unsigned long i = 0; i < first; i++)
		run_child(i % 2 ? write_new : write_same);
}

int main(int argc, char **argv)
{
	static const struct scenario scenarios[] = {
		{ "same", churn_same },
		{ "new", churn_new },
		{ "mixed", churn_mixed },
		{},
	};

	/* Waking another emulated CPU is slow, and one buffer wraps sooner than two. */
	pin_to_cpu(0);
	return run_scenario(scenarios, argc, argv);
}
