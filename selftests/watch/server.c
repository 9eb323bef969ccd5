// SPDX-License-Identifier: GPL-2.0
/* Does what its arguments say, in order. Each word takes a number. */
#include <ltt/trace.h>
#include <pthread.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <unistd.h>

static unsigned int next_id;
static pthread_barrier_t all_busy;

static void *serve_one(void *unused)
{
	ltt_span(http, request, ltt_u32(id, next_id++));

	return unused;
}

static void serve(int count)
{
	while (count--)
		serve_one(NULL);
}

static void be_slow(int ms)
{
	ltt_span(http, request, ltt_u32(id, next_id++));
	ltt_span(db, query);

	usleep(1000 * ms);
}

/* Until a line comes. */
static void hang(int number)
{
	ltt_span(http, request, ltt_u32(id, number));
	ltt_span(db, query);

	puts("hanging");
	fflush(stdout);
	getchar();
}

static void *work(void *unused)
{
	ltt_span(http, request, ltt_u32(id, gettid()));

	pthread_barrier_wait(&all_busy);
	pause();
	return unused;
}

static void crash(int threads)
{
	pthread_t thread;

	setrlimit(RLIMIT_CORE, &(struct rlimit){});
	pthread_barrier_init(&all_busy, NULL, threads + 1);
	while (threads--)
		pthread_create(&thread, NULL, work, NULL);
	pthread_barrier_wait(&all_busy);
	ltt_mark(app, last_words);
	raise(SIGSEGV);
}

static void fail(int count)
{
	for (int n = 0; n < count; n++)
		ltt_mark(http, reply, n, ltt_int(status, 500));
}

static void chat(int count)
{
	for (int n = 0; n < count; n++)
		ltt_mark(app, noise, n);
}

static void churn(int threads)
{
	pthread_t thread;

	while (threads--) {
		if (pthread_create(&thread, NULL, serve_one, NULL) || pthread_join(thread, NULL))
			exit(1);
	}
}

int main(int argc, char **argv)
{
	static const struct {
		const char *word;
		void (*act)(int number);
	} acts[] = { { "serve", serve }, { "slow", be_slow },
		     { "hang", hang },	 { "crash", crash },
		     { "fail", fail },	 { "chat", chat },
		     { "churn", churn }, {} };

	for (int i = 1; i + 1 < argc; i += 2) {
		int n = 0;

		while (acts[n].word && strcmp(acts[n].word, argv[i]))
			n++;
		if (!acts[n].word)
			return 2;
		acts[n].act(atoi(argv[i + 1]));
	}
	return 0;
}
