// SPDX-License-Identifier: GPL-2.0
#include "sink/export_file.h"

#include <errno.h>
#include <fcntl.h>
#include <libgen.h>
#include <limits.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "raw/folder.h"

#define LINKS_MAX 40

static char *folder_of(const char *path)
{
	char *copy = xstrdup(path), *folder = xstrdup(dirname(copy));

	free(copy);
	return folder;
}

/* Unlike realpath(), it also follows a link to a file that is not there yet. */
static char *follow_links(const char *path)
{
	char *place = xstrdup(path), link[PATH_MAX];
	ssize_t size;

	for (int i = 0; i < LINKS_MAX && (size = readlink(place, link, sizeof(link) - 1)) > 0;
	     i++) {
		char *folder = folder_of(place);

		link[size] = '\0';
		free(place);
		place = *link == '/' ? xstrdup(link) : xasprintf("%s/%s", folder, link);
		free(folder);
	}
	return place;
}

static char *draft_name(const struct export_file *file)
{
	char *folder = folder_of(file->target);
	char *name = xasprintf("%s/.ltt-export-%d-%llx", folder, getpid(),
			       (unsigned long long)clock_now());

	free(folder);
	return name;
}

/* A file with no name vanishes however we end. It can be given one only through /proc. */
static void open_draft(struct export_file *file, const char *folder)
{
	if (!access("/proc/self/fd", F_OK))
		file->fd = open(folder, O_WRONLY | O_TMPFILE | O_CLOEXEC, 0600);
	if (file->fd >= 0)
		return;
	file->draft = draft_name(file);
	file->fd = open(file->draft, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, 0600);
}

static bool open_regular(struct export_file *file, bool force, struct error *error)
{
	char *folder = folder_of(file->target);

	if (folder_kind(folder) != FOLDER_OTHER) {
		error_set(
			error,
			"%s would be inside a trace, which it could spoil. Choose another folder.",
			file->path);
	} else if (file->replaces && !force) {
		error_set(error, "%s exists. Choose another name, or replace it with --force.",
			  file->path);
	} else {
		/* A file that may not be written is not replaced behind its back either. */
		if (!file->replaces || !access(file->target, W_OK))
			open_draft(file, folder);
		if (file->fd < 0)
			error_set_errno(error, "cannot write %s", file->path);
	}
	free(folder);
	return file->fd >= 0;
}

bool export_file_open(struct export_file *file, const char *path, bool force, struct error *error)
{
	struct stat status;
	bool exists = !stat(path, &status);

	*file = (struct export_file){ .fd = -1, .path = path };
	if (!exists && (errno != ENOENT || !*path))
		return error_set_errno(error, "cannot write %s", path);
	if (exists && !S_ISREG(status.st_mode)) {
		file->fd = open(path, O_WRONLY | O_CLOEXEC | O_NOCTTY);
		return file->fd >= 0 || error_set_errno(error, "cannot write %s", path);
	}
	file->replaces = exists;
	file->target = follow_links(path);
	if (open_regular(file, force, error))
		return true;
	free(file->draft);
	free(file->target);
	return false;
}

/* Fails with errno, as the next one does. */
static bool name_draft(struct export_file *file)
{
	char *name = draft_name(file), self[32];

	snprintf(self, sizeof(self), "/proc/self/fd/%d", file->fd);
	if (linkat(AT_FDCWD, self, AT_FDCWD, name, AT_SYMLINK_FOLLOW))
		free(name);
	else
		file->draft = name;
	return file->draft;
}

static bool move_into_place(const struct export_file *file)
{
	/* Somebody may have made one meanwhile. Not every file system can check for that. */
	if (!file->replaces &&
	    !renameat2(AT_FDCWD, file->draft, AT_FDCWD, file->target, RENAME_NOREPLACE))
		return true;
	return (file->replaces || errno != EEXIST) && !rename(file->draft, file->target);
}

bool export_file_commit(struct export_file *file, struct error *error)
{
	bool done = !file->target || file->draft || name_draft(file);

	if (done) {
		done = !close(file->fd) && (!file->target || move_into_place(file));
		file->fd = -1;
	}
	if (done) {
		free(file->draft);
		file->draft = NULL;
	} else {
		error_set_errno(error, "cannot write to %s", file->path);
	}
	export_file_discard(file);
	return done;
}

void export_file_discard(struct export_file *file)
{
	if (file->fd >= 0)
		close(file->fd);
	if (file->draft)
		unlink(file->draft);
	free(file->draft);
	free(file->target);
	*file = (struct export_file){ .fd = -1 };
}
