// SPDX-License-Identifier: GPL-2.0
/* Writes an event in each of the library's ways, for valgrind to watch. */
#include <pthread.h>
#include <sys/wait.h>
#include <unistd.h>

#include <ltt/ltt.h>
#include <ltt/provider.h>
#include <ltt/trace.h>

#include "../cli/scenario.h"

/* Enough to earn lanes, where there are any */
#define MANY 200

static void write_typed(void)
{
	static char text[100000];

	for (uint32_t seq = 0; seq < MANY; seq++)
		ltt_mark(test, count, seq);
	ltt_mark(test, word, ltt_string(word, "short"));
	memset(text, 'x', sizeof(text) - 1);
	ltt_mark(test, gathered, ltt_text(text, text, 2000));
	ltt_mark(test, cut, ltt_string(text, text));
	ltt_printf(test, "%.300s", text);
}

static void write_defined(void)
{
	static const struct ltt_provider_field field = { "number", LTT_TYPE_U32 };
	struct ltt_provider *provider = ltt_provider_new();
	struct ltt_provider_event *event;

	if (ltt_provider_define(provider, "late", "defined", LTT_LEVEL_INFO, &field, 1, &event) ||
	    ltt_provider_register(provider) || ltt_provider_write(event, &(union ltt_value){ 7 }))
		errx(EXIT_FAILURE, "the provider failed");
	ltt_provider_free(provider);
}

static void write_untyped(void)
{
	static const struct ltt_facility_info info = {
		"untyped", 1, 0, 0, sizeof(int), sizeof(long), sizeof(void *), sizeof(size_t),
	};
	/* Only the kernel gives this a value, which valgrind cannot see. */
	uint32_t *id = malloc(sizeof(*id));

	if (!id || ltt_register_generic(&info, id) || !*id || ltt_trace_generic(*id, 0, "hi", 2))
		err(EXIT_FAILURE, "the untyped calls failed");
	free(id);
}

static void *write_in_thread(void *unused)
{
	ltt_span(test, thread);
	return unused;
}

static void all(void)
{
	pthread_t thread;
	int status;

	write_typed();
	write_defined();
	write_untyped();
	if (pthread_create(&thread, NULL, write_in_thread, NULL) || pthread_join(thread, NULL))
		errx(EXIT_FAILURE, "cannot run a thread");
	if (!fork()) {
		closefrom(STDERR_FILENO + 1);
		ltt_mark(test, child);
		exit(EXIT_SUCCESS);
	}
	if (wait(&status) < 0 || status)
		errx(EXIT_FAILURE, "the child failed");
}

/* A bug of the program's own, which ltt must not hide */
static void overrun(void)
{
	volatile char *bytes = calloc(1, first);

	ltt_mark(test, overrun, ltt_u8(byte, bytes[first]));
	free((void *)bytes);
}

int main(int argc, char **argv)
{
	static const struct scenario scenarios[] = {
		{ "all", all },
		{ "overrun", overrun },
		{},
	};

	return run_scenario(scenarios, argc, argv);
}
