// SPDX-License-Identifier: GPL-2.0
#include "source/folders.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "raw/numbered.h"
#include "source/foreign.h"
#include "source/own_ctf.h"
#include "source/raw_trace.h"
#include "source/rotated.h"

struct identity {
	uint64_t device, inode;
};

struct visit {
	bool begun;
	bool has_trace;
};

/* NULL unless @path is a folder. */
static struct visit *visit_of(struct folders *folders, const char *path)
{
	struct identity identity;
	struct stat status;

	if (stat(path, &status) || !S_ISDIR(status.st_mode))
		return NULL;
	identity = (struct identity){ status.st_dev, status.st_ino };
	return map_obtain(&folders->visited, &identity, sizeof(identity), sizeof(struct visit));
}

static bool search(struct folders *folders, const char *path, struct error *error);

static int is_visible(const struct dirent *entry)
{
	return *entry->d_name != '.';
}

static int is_numbered(const struct dirent *entry)
{
	return numbered_is_name(entry->d_name);
}

static bool search_below(struct folders *folders, const char *path,
			 int (*takes)(const struct dirent *entry), struct error *error)
{
	const char *slash = path[strlen(path) - 1] == '/' ? "" : "/";
	struct dirent **entries;
	int count = scandir(path, &entries, takes, versionsort);
	bool found = false;

	if (count < 0) {
		if (errno != ENOENT && takes == is_visible)
			error_skip(error, "cannot look in %s: %s", path, error_cause(errno));
		return false;
	}
	for (int i = 0; i < count; i++) {
		char *child = xasprintf("%s%s%s", path, slash, entries[i]->d_name);

		found |= search(folders, child, error);
		free(child);
		free(entries[i]);
	}
	free(entries);
	return found;
}

static bool search(struct folders *folders, const char *path, struct error *error)
{
	struct visit *visit = visit_of(folders, path);
	enum folder_kind kind;

	if (!visit)
		return false;
	if (visit->begun)
		return visit->has_trace;
	visit->begun = true;
	visit->has_trace = true;

	kind = folder_kind(path);
	if (kind == FOLDER_OTHER)
		visit->has_trace = search_below(folders, path, is_visible, error);
	else
		APPEND(folders->items, folders->count, ((struct folder){ xstrdup(path), kind }));
	/* The snapshots of "record --mode overwrite" lie in its trace's folder. */
	if (kind == FOLDER_CTF)
		search_below(folders, path, is_numbered, error);
	return visit->has_trace;
}

bool folders_search(struct folders *folders, const char *path, struct error *error)
{
	struct stat status;

	if (stat(path, &status)) {
		if (errno != ENOENT)
			return error_set_errno(error, "cannot read %s", path);
		return error_set(
			error,
			"there is no folder '%s'. Name a trace's folder, or make one with 'ltt record'.",
			path);
	}
	if (!S_ISDIR(status.st_mode))
		return error_set(error, "%s is a file. A trace is a folder: name that.", path);
	if (access(path, R_OK | X_OK))
		return error_set_errno(
			error, "cannot read %s (a trace is private to whoever recorded it)", path);
	if (search(folders, path, error))
		return true;
	if (error->incomplete)
		return error_set(error, "found no trace in the part of %s that could be read",
				 path);
	return error_set(
		error,
		"there is no trace in or below %s. A trace's folder has a file named 'metadata' or 'facilities'.",
		path);
}

void folders_free(struct folders *folders)
{
	for (size_t i = 0; i < folders->count; i++)
		free(folders->items[i].path);
	free(folders->items);
	map_clear(&folders->visited);
}

/* A recorder with --keep removes its oldest folder at any moment, and so it was never there. */
static bool has_gone(const struct folder *folder)
{
	return numbered_is_name(basename(folder->path)) &&
	       folder_kind(folder->path) == FOLDER_OTHER;
}

/* The folders that only libbabeltrace2 can read */
struct foreign_folders {
	struct foreign_folder *items;
	size_t count;
};

static bool open_ctf(const struct folder *folder, struct source **slot,
		     struct rotated_folders *rotated, struct foreign_folders *foreign,
		     struct error *error)
{
	struct source *source;
	const bool opened = own_ctf_open(folder->path, &source, error);

	if (!source) {
		if (has_gone(folder))
			return true;
		APPEND(foreign->items, foreign->count,
		       ((struct foreign_folder){ folder->path, slot }));
		return opened;
	}
	source_read_history(source, folder->path);
	if (source->recording.first_rotation)
		rotated_add(rotated, folder->path, source, slot);
	else if (has_gone(folder))
		source->ops->close(source);
	else
		*slot = source;
	return true;
}

static bool open_directly(const struct folders *folders, struct source **sources,
			  struct foreign_folders *foreign, struct error *error)
{
	struct rotated_folders rotated = {};
	bool opened = true;

	for (size_t i = 0; opened && i < folders->count; i++) {
		const struct folder *folder = &folders->items[i];

		if (folder->kind == FOLDER_CTF) {
			opened = open_ctf(folder, &sources[i], &rotated, foreign, error);
			continue;
		}
		sources[i] = raw_trace_open(folder->path, error);
		opened = sources[i];
	}
	rotated_join(&rotated, error);
	return opened;
}

static bool open_foreign(const struct foreign_folders *foreign, struct error *error)
{
	if (foreign->count && !foreign_open(foreign->items, foreign->count, error))
		return false;
	for (size_t i = 0; i < foreign->count; i++) {
		if (*foreign->items[i].source)
			source_read_history(*foreign->items[i].source, foreign->items[i].path);
	}
	return true;
}

/* They keep their order, which decides between events of one time, whichever way each is read. */
bool folders_open(const struct folders *folders, struct input *input, struct error *error)
{
	struct source **sources = xcalloc(folders->count, sizeof(*sources));
	struct foreign_folders foreign = {};
	bool opened = open_directly(folders, sources, &foreign, error) &&
		      open_foreign(&foreign, error);

	for (size_t i = 0; i < folders->count; i++) {
		if (sources[i])
			input_add(input, sources[i]);
	}
	free(foreign.items);
	free(sources);
	return opened;
}
