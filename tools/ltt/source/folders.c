// SPDX-License-Identifier: GPL-2.0
#include "source/folders.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "source/foreign.h"
#include "source/own_ctf.h"
#include "source/raw_trace.h"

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

static bool search_below(struct folders *folders, const char *path, struct error *error)
{
	const char *slash = path[strlen(path) - 1] == '/' ? "" : "/";
	struct dirent **entries;
	int count = scandir(path, &entries, NULL, versionsort);
	bool found = false;

	if (count < 0) {
		error_skip(error, "cannot look in %s: %s", path, error_cause(errno));
		return false;
	}
	for (int i = 0; i < count; i++) {
		if (entries[i]->d_name[0] != '.') {
			char *child = xasprintf("%s%s%s", path, slash, entries[i]->d_name);

			found |= search(folders, child, error);
			free(child);
		}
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
		visit->has_trace = search_below(folders, path, error);
	else
		APPEND(folders->items, folders->count, ((struct folder){ xstrdup(path), kind }));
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

/* Leaves NULL in @sources for each that only libbabeltrace2 can read. */
static bool open_directly(const struct folders *folders, struct source **sources,
			  struct error *error)
{
	for (size_t i = 0; i < folders->count; i++) {
		const struct folder *folder = &folders->items[i];

		if (folder->kind == FOLDER_CTF) {
			if (!own_ctf_open(folder->path, &sources[i], error))
				return false;
			continue;
		}
		sources[i] = raw_trace_open(folder->path, error);
		if (!sources[i])
			return false;
	}
	return true;
}

static bool open_foreign(const struct folders *folders, struct source **sources,
			 struct error *error)
{
	struct foreign_folder *foreign = NULL;
	size_t count = 0;
	bool opened;

	for (size_t i = 0; i < folders->count; i++) {
		if (!sources[i])
			APPEND(foreign, count,
			       ((struct foreign_folder){ folders->items[i].path, &sources[i] }));
	}
	opened = !count || foreign_open(foreign, count, error);
	free(foreign);
	return opened;
}

/* They keep their order, which decides between events of one time, whichever way each is read. */
bool folders_open(const struct folders *folders, struct input *input, struct error *error)
{
	struct source **sources = xcalloc(folders->count, sizeof(*sources));
	bool opened = open_directly(folders, sources, error) &&
		      open_foreign(folders, sources, error);

	for (size_t i = 0; i < folders->count; i++) {
		if (sources[i])
			input_add(input, sources[i]);
	}
	free(sources);
	return opened;
}
