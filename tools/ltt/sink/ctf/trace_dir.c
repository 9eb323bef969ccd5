// SPDX-License-Identifier: GPL-2.0
#include "sink/ctf/trace_dir.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "raw/folder.h"
#include "raw/trigger_file.h"
#include "sink/ctf/metadata.h"

/* Inside the folder, where a trace waits until its replacement is worth keeping. */
#define ASIDE ".replaced"

static bool is_trace_file(const char *name)
{
	return !strcmp(name, CTF_METADATA_FILE) || !strcmp(name, CTF_INDEX_FILE) ||
	       !strcmp(name, TRIGGER_FILE) || folder_cpu_of_file(name) >= 0;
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

static bool refuse(const struct trace_dir *dir, const char *what, struct error *error)
{
	return error_set(error, "cannot %s %s: %s%s", what, dir->path, error_cause(errno),
			 error_is_of_limit(errno) ? "" : ". Name another folder with -o.");
}

static bool set_aside(struct trace_dir *dir, struct error *error)
{
	bool done = true;
	DIR *aside;

	/* It is there already if an earlier ltt was killed. */
	if (mkdirat(dirfd(dir->dir), ASIDE, 0700) && errno != EEXIST)
		return refuse(dir, "replace the trace in", error);
	aside = open_folder(dirfd(dir->dir), ASIDE, O_NOFOLLOW);
	if (!aside || !clear_trace(aside, NULL)) {
		done = error_set_errno(error, "cannot use %s/" ASIDE, dir->path);
	} else if (!clear_trace(dir->dir, aside)) {
		done = refuse(dir, "replace the trace in", error);
		clear_aside(dir->dir, true);
	}
	if (aside)
		closedir(aside);
	return done;
}

/* Readers take every file but a hidden one for a stream, so there must be no other. */
static bool look_inside(struct trace_dir *dir, struct error *error)
{
	const struct dirent *entry;

	dir->replaces = metadata_is_in(dirfd(dir->dir));
	while ((entry = readdir(dir->dir))) {
		if (*entry->d_name != '.' && (!dir->replaces || !is_trace_file(entry->d_name)))
			return error_set(
				error,
				"%s holds '%s', and a trace needs a folder of its own. Name a new one with -o.",
				dir->path, entry->d_name);
	}
	return true;
}

static bool claim(struct trace_dir *dir, bool force, struct error *error)
{
	/* Not every file system can lock a folder. */
	if (flock(dirfd(dir->dir), LOCK_EX | LOCK_NB) && errno == EWOULDBLOCK)
		return error_set(error,
				 "another ltt is writing to %s. Name another folder with -o.",
				 dir->path);
	if (!look_inside(dir, error))
		return false;
	if (dir->replaces && !force)
		return error_set(
			error,
			"%s already holds a trace. Name another folder with -o, or replace it with --force.",
			dir->path);
	return !dir->replaces || set_aside(dir, error);
}

bool trace_dir_open(struct trace_dir *dir, const char *path, bool force, struct error *error)
{
	*dir = (struct trace_dir){ .path = path, .created = !mkdir(path, 0700) };
	if (!dir->created && errno != EEXIST)
		return refuse(dir, "make the folder", error);
	dir->dir = open_folder(AT_FDCWD, path, 0);
	if (!dir->dir) {
		refuse(dir, "use the folder", error);
		if (dir->created)
			rmdir(path);
		return false;
	}
	if (claim(dir, force, error))
		return true;
	closedir(dir->dir);
	return false;
}

static void undo(const struct trace_dir *dir, struct error *error)
{
	bool cleared = clear_trace(dir->dir, NULL);

	if (dir->created)
		rmdir(dir->path);
	if (!dir->replaces)
		return;
	if (cleared && clear_aside(dir->dir, true))
		error_note(error, "%s still holds the old trace", dir->path);
	else
		error_note(error, "cannot put the old trace back: %s. It is in %s/" ASIDE ".",
			   strerror(errno), dir->path);
}

void trace_dir_close(struct trace_dir *dir, bool keep, struct error *error)
{
	if (!keep)
		undo(dir, error);
	else if (dir->replaces && !clear_aside(dir->dir, false))
		error_note(error, "cannot remove the old trace from %s/" ASIDE ": %s", dir->path,
			   strerror(errno));
	closedir(dir->dir);
}
