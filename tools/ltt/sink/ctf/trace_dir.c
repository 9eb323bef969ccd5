// SPDX-License-Identifier: GPL-2.0
#include "sink/ctf/trace_dir.h"

#include <errno.h>
#include <fcntl.h>
#include <stdio.h>
#include <string.h>
#include <sys/file.h>
#include <sys/stat.h>
#include <unistd.h>

#include "raw/clock_step.h"
#include "raw/folder.h"
#include "raw/numbered.h"
#include "raw/trigger_file.h"
#include "sink/ctf/metadata.h"

/* Inside the folder, where a trace waits until its replacement is worth keeping. */
#define ASIDE ".replaced"

static bool is_trace_file(const char *name)
{
	return !strcmp(name, CTF_METADATA_FILE) || !strcmp(name, CTF_INDEX_FILE) ||
	       !strcmp(name, CTF_DRAFT_FILE) || !strcmp(name, CLOCK_STEP_FILE) ||
	       !strcmp(name, TRIGGER_FILE) || folder_cpu_of_file(name) >= 0;
}

static bool has_type(DIR *dir, const char *name, mode_t type)
{
	struct stat status;

	return !fstatat(dirfd(dir), name, &status, AT_SYMLINK_NOFOLLOW) &&
	       (status.st_mode & S_IFMT) == type;
}

/* A user may name a trace by its date, so the trace must say that a recorder numbered it. */
static bool is_numbered_folder(DIR *dir, const char *name)
{
	struct numbering numbering;

	if (!numbered_is_name(name) || !has_type(dir, name, S_IFDIR))
		return false;
	numbering = numbered_read(dirfd(dir), name);
	return numbering.rotation || numbering.snapshot;
}

static DIR *open_folder(int parent, const char *name, int flags)
{
	int fd = openat(parent, name, O_RDONLY | O_DIRECTORY | O_CLOEXEC | flags);

	return fd < 0 ? NULL : fdopendir(fd);
}

DIR *trace_dir_enter(int parent, const char *name)
{
	return open_folder(parent, name, O_NOFOLLOW);
}

static bool remove_file(DIR *dir, const char *name)
{
	return !has_type(dir, name, S_IFREG) || !unlinkat(dirfd(dir), name, 0);
}

/* The metadata goes first, so that what is left at any moment is no trace. */
static bool remove_files(DIR *dir)
{
	const struct dirent *entry;
	bool done = remove_file(dir, CTF_METADATA_FILE);

	rewinddir(dir);
	while (done && (entry = readdir(dir)))
		done = !is_trace_file(entry->d_name) || remove_file(dir, entry->d_name);
	return done;
}

bool trace_dir_remove(int parent, const char *name)
{
	DIR *dir = trace_dir_enter(parent, name);
	bool done;

	if (!dir)
		return false;
	done = remove_files(dir);
	closedir(dir);
	return done && !unlinkat(parent, name, AT_REMOVEDIR);
}

void trace_dir_clear(const struct trace_dir *dir)
{
	remove_files(dir->dir);
}

bool trace_dir_remove_numbered(int parent, const char *name)
{
	int err;

	if (renameat(parent, name, parent, TRACE_DIR_GOING))
		return false;
	if (trace_dir_remove(parent, TRACE_DIR_GOING))
		return true;
	err = errno;
	renameat(parent, TRACE_DIR_GOING, parent, name);
	errno = err;
	return err == ENOTEMPTY;
}

/* What a recorder that was killed had half made or half removed. */
static void remove_leftovers(DIR *dir)
{
	trace_dir_remove(dirfd(dir), TRACE_DIR_COMING);
	trace_dir_remove(dirfd(dir), TRACE_DIR_GOING);
}

static bool clear_entry(DIR *from, const char *name, DIR *to)
{
	const bool is_file = is_trace_file(name);

	if (!is_file && !is_numbered_folder(from, name))
		return true;
	if (to)
		return !renameat(dirfd(from), name, dirfd(to), name);
	return is_file ? !unlinkat(dirfd(from), name, 0) :
			 trace_dir_remove_numbered(dirfd(from), name);
}

/*
 * Moves a trace's files and numbered folders into @to, or removes them if that is NULL.
 * False, with errno, if not.
 */
static bool clear_trace(DIR *from, DIR *to)
{
	const struct dirent *entry;

	remove_leftovers(from);
	rewinddir(from);
	while ((entry = readdir(from))) {
		if (!clear_entry(from, entry->d_name, to))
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

static bool refuse_stranger(const struct trace_dir *dir, const char *folder, const char *name,
			    struct error *error)
{
	return error_set(
		error,
		"%s holds '%s%s%s', and a trace needs a folder of its own. Name a new one with -o.",
		dir->path, folder, *folder ? "/" : "", name);
}

/* A numbered folder is set aside whole, and must not take a file of the user's along. */
static bool look_inside_numbered(const struct trace_dir *dir, const char *folder,
				 struct error *error)
{
	DIR *inner = trace_dir_enter(dirfd(dir->dir), folder);
	const struct dirent *entry;
	bool ours = true;

	if (!inner)
		return refuse(dir, "use the folder", error);
	while (ours && (entry = readdir(inner))) {
		const char *name = entry->d_name;

		if (strcmp(name, ".") && strcmp(name, "..") &&
		    (!is_trace_file(name) || !has_type(inner, name, S_IFREG)))
			ours = refuse_stranger(dir, folder, name, error);
	}
	closedir(inner);
	return ours;
}

/* Readers take every file but a hidden one for a stream, so there must be no other. */
static bool look_inside(struct trace_dir *dir, struct error *error)
{
	const bool has_metadata = metadata_is_in(dirfd(dir->dir));
	const struct dirent *entry;

	dir->replaces = has_metadata;
	while ((entry = readdir(dir->dir))) {
		const char *name = entry->d_name;

		if (*name == '.' || (has_metadata && is_trace_file(name)))
			continue;
		if (!is_numbered_folder(dir->dir, name))
			return refuse_stranger(dir, "", name, error);
		if (!look_inside_numbered(dir, name, error))
			return false;
		dir->replaces = true;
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
	remove_leftovers(dir->dir);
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
	else if (errno != ENOENT)
		error_note(error, "cannot put the old trace back: %s. It is in %s/" ASIDE ".",
			   strerror(errno), dir->path);
}

/* If this fails, trace_dir_close() tries again and tells why. */
void trace_dir_drop_old(struct trace_dir *dir)
{
	clear_aside(dir->dir, false);
}

void trace_dir_close(struct trace_dir *dir, bool keep, struct error *error)
{
	if (!keep)
		undo(dir, error);
	else if (dir->replaces && !clear_aside(dir->dir, false) && errno != ENOENT)
		error_note(error, "cannot remove the old trace from %s/" ASIDE ": %s", dir->path,
			   strerror(errno));
	closedir(dir->dir);
}
