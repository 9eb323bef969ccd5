// SPDX-License-Identifier: GPL-2.0
#include "raw/folder.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#include "base/alloc.h"
#include "base/text.h"
#include "raw/ctf_layout.h"

#define FACILITIES_FILE "facilities"

/* The file's type, or 0 if there is none. */
static mode_t type_of_file(const char *folder, const char *name)
{
	char *path = xasprintf("%s/%s", folder, name);
	struct stat status;
	mode_t type = stat(path, &status) ? 0 : status.st_mode & S_IFMT;

	free(path);
	return type;
}

enum folder_kind folder_kind(const char *path)
{
	if (type_of_file(path, CTF_METADATA_FILE) == S_IFREG)
		return FOLDER_CTF;
	return type_of_file(path, FACILITIES_FILE) ? FOLDER_RAW : FOLDER_OTHER;
}

int folder_cpu_of_file(const char *name)
{
	const char *digits;
	long cpu;

	if (strncmp(name, "cpu", strlen("cpu")))
		return -1;
	digits = name + strlen("cpu");
	if (!*digits || digits[strspn(digits, "0123456789")] || (*digits == '0' && digits[1]))
		return -1;
	cpu = strtol(digits, NULL, 10);
	return cpu < CPUS_MAX ? cpu : -1;
}

static int compare_cpus(const void *left, const void *right)
{
	const uint32_t *a = left, *b = right;

	return ORDER(*a, *b);
}

static bool list_cpus(struct raw_folder *folder, struct error *error)
{
	DIR *dir = opendir(folder->path);
	const struct dirent *entry;

	if (!dir)
		return error_set_errno(error, "cannot open the folder %s", folder->path);
	while ((entry = readdir(dir))) {
		int cpu = folder_cpu_of_file(entry->d_name);

		if (cpu >= 0)
			APPEND(folder->cpus, folder->num_cpus, cpu);
	}
	closedir(dir);
	if (folder->num_cpus)
		qsort(folder->cpus, folder->num_cpus, sizeof(*folder->cpus), compare_cpus);
	return true;
}

static bool open_definitions(struct raw_folder *folder, struct error *error)
{
	char *path = xasprintf("%s/" FACILITIES_FILE, folder->path);
	int fd = open(path, O_RDONLY | O_CLOEXEC);

	if (fd >= 0)
		folder->definitions = definitions_open(fd, path, error);
	else if (errno != ENOENT)
		error_set_errno(error, "cannot open %s", path);
	else if (type_of_file(folder->path, CTF_METADATA_FILE))
		error_set(error,
			  "%s is a CTF trace already. Read it with 'ltt print' or babeltrace2.",
			  folder->path);
	else
		error_set(error,
			  "%s is not a raw trace: it has no file '" FACILITIES_FILE
			  "'. Name a copy of one folder under /sys/kernel/debug/ltt/traces.",
			  folder->path);
	free(path);
	return folder->definitions && definitions_read(folder->definitions, error);
}

bool raw_folder_open(struct raw_folder *folder, const char *path, struct error *error)
{
	uint32_t possible;

	*folder = (struct raw_folder){ .path = xstrdup(path) };
	if (!list_cpus(folder, error) || !open_definitions(folder, error)) {
		raw_folder_close(folder);
		return false;
	}
	possible = definitions_header(folder->definitions)->num_cpus;
	if (folder->num_cpus < possible)
		error_note(error,
			   "%s has the files of %zu of the machine's %" PRIu32
			   " possible CPUs; any events of the others are missing",
			   path, folder->num_cpus, possible);
	return true;
}

void raw_folder_close(struct raw_folder *folder)
{
	if (folder->definitions)
		definitions_close(folder->definitions);
	free(folder->cpus);
	free(folder->path);
}

/* The kernel keeps the definitions that a reader of cpuN needs until the next read of them. */
void raw_folder_explain_undefined(const struct raw_folder *folder, uint64_t count,
				  struct error *error)
{
	error_skip(
		error,
		"%s/" FACILITIES_FILE
		" lacks the definition of %s event%s, now kept as ltt:malformed. It was probably copied before the cpuN files, as GNU's cp -r does. While the trace runs, copy that one file again; next time use 'cp FOLDER/* DEST', which takes it after them.",
		folder->path, text_count(count).text, text_plural(count));
}
