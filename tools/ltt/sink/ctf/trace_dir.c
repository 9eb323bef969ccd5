// SPDX-License-Identifier: GPL-2.0
#include "sink/ctf/trace_dir.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/message.h"
#include "sink/ctf/metadata.h"
#include "base/text.h"

/* Inside the folder, where a trace waits until its replacement is worth keeping. */
#define ASIDE ".replaced"

/* The folder that was last prepared, with a lock against another ltt. */
static DIR *claimed;
/* What output_begin() was given, and whether its trace is to stay. */
static struct output begun;
static bool kept;

bool output_option(struct output *output, int option)
{
	/* A forgotten value, or a wish for standard output. */
	if (option == 'o' && (!*optarg || *optarg == '-'))
		die_usage("-o takes the name of a folder, not '%s'", optarg);
	if (option == 'o')
		output->folder = optarg;
	else if (option == OUTPUT_FORCE)
		output->force = true;
	return option == 'o' || option == OUTPUT_FORCE;
}

int cpu_of_file(const char *name)
{
	const char *digits;
	long cpu;

	if (strncmp(name, "cpu", strlen("cpu")))
		return -1;
	digits = name + strlen("cpu");
	if (!*digits || digits[strspn(digits, "0123456789")] || (*digits == '0' && digits[1]))
		return -1;
	cpu = strtol(digits, NULL, 10);
	return cpu < CTF_CPUS_MAX ? cpu : -1;
}

static bool is_trace_file(const char *name)
{
	return !strcmp(name, METADATA_FILE) || cpu_of_file(name) >= 0;
}

static DIR *open_folder(int parent, const char *name, int flags)
{
	int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC | flags);

	return fd < 0 ? NULL : fdopendir(fd);
}

/* Moves a trace's files into @to, or removes them if that is NULL. False, with errno, if not. */
static bool clear_trace(DIR *from, DIR *to)
{
	const struct dirent *entry;

	rewinddir(from);
	while ((entry = readdir(from))) {
		const char *name = entry->d_name;

		if (is_trace_file(name) && (to ? renameat(dirfd(from), name, dirfd(to), name) :
						 unlinkat(dirfd(from), name, 0)))
			return false;
	}
	return true;
}

/* Ends the wait of the old trace in @dir. Fails as clear_trace() does. */
static bool clear_aside(DIR *dir, bool put_back)
{
	DIR *aside = open_folder(dirfd(dir), ASIDE, O_NOFOLLOW);
	bool done;

	if (!aside)
		return false;
	done = clear_trace(aside, put_back ? dir : NULL);
	closedir(aside);
	if (done)
		unlinkat(dirfd(dir), ASIDE, AT_REMOVEDIR);
	return done;
}

static noreturn void die_not_replaced(const char *folder, int err)
{
	die("cannot replace the trace in %s: %s. Name another folder with -o.", folder,
	    strerror(err));
}

static void set_aside(DIR *dir, const char *folder)
{
	DIR *aside;
	int err;

	/* It is there already if an earlier ltt was killed. */
	if (mkdirat(dirfd(dir), ASIDE, 0700) && errno != EEXIST)
		die_not_replaced(folder, errno);
	aside = open_folder(dirfd(dir), ASIDE, O_NOFOLLOW);
	if (!aside || !clear_trace(aside, NULL))
		die_errno("cannot use %s/" ASIDE, folder);
	if (!clear_trace(dir, aside)) {
		err = errno;
		clear_aside(dir, true);
		die_not_replaced(folder, err);
	}
	closedir(aside);
}

/* Dies if @dir holds anything else. Readers take every file but a hidden one for a stream. */
static bool holds_trace(DIR *dir, const char *folder)
{
	bool has_metadata = metadata_is_in(dirfd(dir));
	const struct dirent *entry;

	while ((entry = readdir(dir))) {
		if (*entry->d_name == '.')
			continue;
		if (!has_metadata || !is_trace_file(entry->d_name))
			die("%s holds '%s', and a trace needs a folder of its own. Name a new one with -o.",
			    folder, entry->d_name);
	}
	return has_metadata;
}

void output_prepare(struct output *output)
{
	const char *folder = output->folder;

	output->created = !mkdir(folder, 0700);
	if (!output->created && errno != EEXIST)
		die("cannot make the folder %s: %s. Name another with -o.", folder,
		    strerror(errno));
	if (claimed)
		closedir(claimed);
	claimed = open_folder(AT_FDCWD, folder, 0);
	if (!claimed)
		die("cannot use the folder %s: %s. Name another with -o.", folder, strerror(errno));
	/* Not every file system can lock a folder. */
	if (flock(dirfd(claimed), LOCK_EX | LOCK_NB) && errno == EWOULDBLOCK)
		die("another ltt is writing to %s. Name another folder with -o.", folder);
	output->replaces = holds_trace(claimed, folder);
	if (output->replaces && !output->force)
		die("%s already holds a trace. Name another folder with -o, or replace it with --force.",
		    folder);
	if (output->replaces)
		set_aside(claimed, folder);
}

static void undo(void)
{
	bool cleared = clear_trace(claimed, NULL);

	if (begun.created)
		rmdir(begun.folder);
	if (!begun.replaces)
		return;
	if (cleared && clear_aside(claimed, true))
		message("%s still holds the old trace", begun.folder);
	else
		message("cannot put the old trace back: %s. It is in %s/" ASIDE ".",
			strerror(errno), begun.folder);
}

/* No sooner than at exit: removing a large trace takes long enough for buffers to fill. */
static void finish(void)
{
	if (!kept)
		undo();
	else if (begun.replaces && !clear_aside(claimed, false))
		message("cannot remove the old trace from %s/" ASIDE ": %s", begun.folder,
			strerror(errno));
}

struct ctf *output_begin(struct output *output, struct facilities *facilities)
{
	output_prepare(output);
	begun = *output;
	atexit(finish);
	return ctf_create(output->folder, facilities);
}

void output_keep(bool worth_the_old)
{
	kept |= worth_the_old || !begun.replaces;
}

bool output_report(const char *folder, const struct ctf_totals *totals, uint64_t overwritten)
{
	char *older;

	if (totals->error && begun.replaces && !kept) {
		message("cannot write to %s: %s. Make room, or name another folder with -o.",
			folder, strerror(totals->error));
		return false;
	}
	older = xasprintf(" (%s older overwritten)", text_count(overwritten).text);
	message("%s event%s%s, %s lost, %s in %s", text_count(totals->events).text,
		text_plural(totals->events), overwritten ? older : "",
		text_count(totals->lost).text, text_size(totals->bytes).text, folder);
	free(older);
	if (totals->malformed)
		message("%s event%s did not fit a schema; 'ltt print -e ltt:malformed %s' shows why",
			text_count(totals->malformed).text, text_plural(totals->malformed), folder);
	if (totals->error)
		message("cannot write to %s: %s. The trace ends there, and opens. Make room, or name another folder with -o.",
			folder, strerror(totals->error));
	return !totals->error;
}
