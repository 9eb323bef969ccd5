// SPDX-License-Identifier: MIT
/* checksum PATH...: prints what cksum(1) would for each file under the paths, using threads. */
#include <err.h>
#include <errno.h>
#include <ftw.h>
#include <inttypes.h>
#include <pthread.h>
#include <stdatomic.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "file.h"
#include "trace_probes_scan.h"

#define NUM_WORKERS 4
#define OPEN_FOLDERS_MAX 32

static struct file *files;
static size_t num_files;
static atomic_size_t next_file;

static void add_file(const char *path, int error)
{
	struct file *longer = reallocarray(files, num_files + 1, sizeof(*files));
	char *copy = strdup(path);

	if (!longer || !copy)
		err(EXIT_FAILURE, "cannot list the files");
	files = longer;
	files[num_files++] = (struct file){ .path = copy, .error = error };
}

static int visit(const char *path, const struct stat *status, int type, struct FTW *place)
{
	(void)place;
	if (type == FTW_DNR || type == FTW_NS) {
		add_file(path, EACCES);
	} else if (S_ISREG(status->st_mode)) {
		ltt_trace(scan, found, path, status);
		add_file(path, 0);
	}
	return 0;
}

static void scan(const char *root)
{
	ltt_span(scan, walk, root);

	if (nftw(root, visit, OPEN_FOLDERS_MAX, FTW_PHYS))
		add_file(root, errno);
}

static void *work(void *unused)
{
	unsigned int taken = 0;
	size_t index;

	pthread_setname_np(pthread_self(), "worker");
	for (; (index = next_file++) < num_files; taken++) {
		if (!files[index].error)
			file_sum(&files[index]);
	}
	ltt_mark(pool, worker_done, taken);
	return unused;
}

static void sum_all(void)
{
	pthread_t workers[NUM_WORKERS];

	ltt_printf(pool, "%zu files for %d workers", num_files, NUM_WORKERS);
	for (int i = 0; i < NUM_WORKERS; i++) {
		errno = pthread_create(&workers[i], NULL, work, NULL);
		if (errno)
			err(EXIT_FAILURE, "cannot start a thread");
	}
	for (int i = 0; i < NUM_WORKERS; i++)
		pthread_join(workers[i], NULL);
}

int main(int argc, char **argv)
{
	int status = EXIT_SUCCESS;

	if (argc < 2)
		errx(2, "name at least one file or folder");
	file_init();
	for (int i = 1; i < argc; i++)
		scan(argv[i]);
	sum_all();

	for (size_t i = 0; i < num_files; i++) {
		const struct file *file = &files[i];

		if (file->error) {
			warnx("%s: %s", file->path, strerror(file->error));
			status = EXIT_FAILURE;
		} else {
			printf("%" PRIu32 " %" PRIu64 " %s\n", file->crc, file->bytes, file->path);
		}
	}
	return status;
}
