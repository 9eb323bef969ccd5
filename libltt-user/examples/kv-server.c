// SPDX-License-Identifier: MIT
/*
 * The tutorial's server: a key-value store in which a few requests are slow.
 *
 * Like a service that inetd or a systemd socket starts, it reads requests from
 * stdin and answers on stdout. They are "get KEY", "put KEY VALUE", and "save",
 * which writes the store to a file in the background.
 */
#include <pthread.h>
#include <semaphore.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include <ltt/trace.h>

#define NUM_ACCOUNTS 100000
#define RECENT_MAX 100
#define SAVE_FILE "kv-server.save"

struct item {
	char key[16];
	char value[16];
};

/* New keys wait in @recent, so that a put need not move half of the table. */
struct store {
	struct item *sorted;
	size_t num_sorted;
	struct item recent[RECENT_MAX];
	size_t num_recent;
	bool merges;
	sem_t lock; /* not a mutex, since a request passes it on to the thread that saves */
	pthread_t saver;
	bool has_saver;
};

struct request {
	char verb[8];
	struct item item;
	int num_words;
};

static int compare(const void *left, const void *right)
{
	const struct item *a = left, *b = right;

	return strcmp(a->key, b->key);
}

static void make_room(struct store *store, size_t more)
{
	store->sorted = realloc(store->sorted, (store->num_sorted + more) * sizeof(struct item));
	if (!store->sorted) {
		perror("kv-server");
		exit(EXIT_FAILURE);
	}
}

static void add_accounts(struct store *store)
{
	make_room(store, NUM_ACCOUNTS);
	for (unsigned int i = 0; i < NUM_ACCOUNTS; i++) {
		struct item account = { "user000000", "0" };

		for (unsigned int rest = i, digit = strlen(account.key); rest; rest /= 10)
			account.key[--digit] = '0' + rest % 10;
		store->sorted[store->num_sorted++] = account;
	}
}

static struct item *find(struct store *store, const struct item *wanted)
{
	ltt_span(store, find);

	for (size_t i = 0; i < store->num_recent; i++) {
		if (!compare(&store->recent[i], wanted))
			return &store->recent[i];
	}
	return bsearch(wanted, store->sorted, store->num_sorted, sizeof(*wanted), compare);
}

static void sort(struct item *first, size_t items)
{
	ltt_span(store, sort, items);

	qsort(first, items, sizeof(*first), compare);
}

static void append_and_sort(struct store *store)
{
	memcpy(store->sorted + store->num_sorted, store->recent, sizeof(store->recent));
	sort(store->sorted, store->num_sorted + RECENT_MAX);
}

/* How many of the first @count items come before @item. */
static size_t rank_of(const struct item *item, const struct item *first, size_t count)
{
	size_t low = 0;

	while (low < count) {
		size_t middle = low + (count - low) / 2;

		if (compare(&first[middle], item) < 0)
			low = middle + 1;
		else
			count = middle;
	}
	return low;
}

/* From the end, so that no item is overwritten before it has moved. */
static void sort_and_merge(struct store *store)
{
	size_t old = store->num_sorted;

	sort(store->recent, RECENT_MAX);
	for (size_t left = RECENT_MAX; left; left--) {
		const struct item *item = &store->recent[left - 1];
		size_t rank = rank_of(item, store->sorted, old);

		memmove(&store->sorted[rank + left], &store->sorted[rank],
			(old - rank) * sizeof(*item));
		store->sorted[rank + left - 1] = *item;
		old = rank;
	}
}

static void insert(struct store *store, const struct item *item)
{
	size_t waiting = store->num_recent;

	ltt_span(store, insert, waiting);

	if (waiting == RECENT_MAX) {
		make_room(store, RECENT_MAX);
		if (store->merges)
			sort_and_merge(store);
		else
			append_and_sort(store);
		store->num_sorted += RECENT_MAX;
		store->num_recent = 0;
	}
	store->recent[store->num_recent++] = *item;
}

static void put_items(FILE *file, const struct item *first, size_t count)
{
	for (size_t i = 0; i < count; i++)
		fprintf(file, "%s %s\n", first[i].key, first[i].value);
}

static void *save_and_unlock(void *argument)
{
	struct store *store = argument;
	size_t items = store->num_sorted + store->num_recent;
	FILE *file;

	pthread_setname_np(pthread_self(), "kv-saver");
	ltt_span(store, save, items);

	file = fopen(SAVE_FILE, "w");
	if (file) {
		put_items(file, store->sorted, store->num_sorted);
		put_items(file, store->recent, store->num_recent);
	}
	if (!file || fclose(file))
		perror("kv-server: " SAVE_FILE);
	sem_post(&store->lock);
	return NULL;
}

static void join_saver(struct store *store)
{
	if (store->has_saver)
		pthread_join(store->saver, NULL);
}

static const char *start_saving(struct store *store)
{
	join_saver(store);
	store->has_saver = !pthread_create(&store->saver, NULL, save_and_unlock, store);
	if (store->has_saver)
		return "saving";
	sem_post(&store->lock);
	return "cannot save";
}

static const char *carry_out(struct store *store, const struct request *request)
{
	bool is_get = request->num_words == 2 && !strcmp(request->verb, "get");
	bool is_put = request->num_words == 3 && !strcmp(request->verb, "put");
	struct item *item;

	if (!is_get && !is_put)
		return "bad request";
	item = find(store, &request->item);
	if (is_get)
		return item ? item->value : "not found";
	if (item)
		*item = request->item;
	else
		insert(store, &request->item);
	return "ok";
}

static void serve(struct store *store, unsigned int id, const char *line)
{
	struct request request = { 0 };

	ltt_span(kv, request, id, line);

	/* A word that is too long counts as two. */
	request.num_words = sscanf(line, "%7s %15s %15s %c", request.verb, request.item.key,
				   request.item.value, &(char){ 0 });
	sem_wait(&store->lock);
	if (!strcmp(line, "save")) {
		puts(start_saving(store));
	} else {
		puts(carry_out(store, &request));
		sem_post(&store->lock);
	}
	fflush(stdout);
}

int main(int argc, char **argv)
{
	struct store store = { .merges = argc == 2 && !strcmp(argv[1], "--merge") };
	char *line = NULL;
	size_t size = 0;

	if (argc > 1 && !store.merges) {
		fputs("Usage: kv-server [--merge] <REQUESTS\n", stderr);
		return 2;
	}
	sem_init(&store.lock, 0, 1);
	add_accounts(&store);
	for (unsigned int id = 1; getline(&line, &size, stdin) > 0; id++) {
		line[strcspn(line, "\r\n")] = '\0';
		serve(&store, id, line);
	}
	join_saver(&store);
	free(line);
	free(store.sorted);
	return 0;
}
