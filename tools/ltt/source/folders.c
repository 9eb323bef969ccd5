// SPDX-License-Identifier: GPL-2.0
#include "source/folders.h"

#include <byteswap.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdint.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/message.h"
#include "commands/convert.h"
#include "sink/ctf/metadata.h"
#include "sink/ctf/stream.h"
#include "source/scratch.h"

struct identity {
	uint64_t device, inode;
};

struct visit {
	bool begun;
	bool has_trace;
	bool is_ctf;
};

bool folder_is_ctf(const char *path)
{
	char *metadata = xasprintf("%s/" METADATA_FILE, path);
	struct stat status;
	bool found = !stat(metadata, &status) && S_ISREG(status.st_mode);

	free(metadata);
	return found;
}

static bool identify(const char *path, struct identity *identity)
{
	struct stat status;

	if (stat(path, &status) || !S_ISDIR(status.st_mode))
		return false;
	*identity = (struct identity){ status.st_dev, status.st_ino };
	return true;
}

/* NULL unless @path is a folder. */
static struct visit *visit_of(struct folders *folders, const char *path)
{
	struct identity identity;

	if (!identify(path, &identity))
		return NULL;
	return map_obtain(&folders->visited, &identity, sizeof(identity), sizeof(struct visit));
}

bool folders_has_ctf(const struct folders *folders, const char *path)
{
	const struct visit *visit = NULL;
	struct identity identity;

	if (identify(path, &identity))
		visit = map_find(&folders->visited, &identity, sizeof(identity));
	return visit && visit->is_ctf;
}

static void add(struct folders *folders, const char *name, char *ctf)
{
	struct visit *visit = visit_of(folders, ctf);

	if (!visit)
		die_errno("cannot read %s", name);
	*visit = (struct visit){ .begun = true, .has_trace = true, .is_ctf = true };
	folders->items = xreallocarray(folders->items, folders->count + 1, sizeof(*folders->items));
	folders->items[folders->count++] = (struct folder){ .name = xstrdup(name), .ctf = ctf };
}

static void add_raw(struct folders *folders, const char *path)
{
	char *ctf = scratch_folder();

	if (!convert_raw(path, ctf))
		folders->incomplete = true;
	add(folders, path, ctf);
}

static bool search(struct folders *folders, const char *path);

static bool search_below(struct folders *folders, const char *path)
{
	const char *slash = path[strlen(path) - 1] == '/' ? "" : "/";
	struct dirent **entries;
	int count = scandir(path, &entries, NULL, versionsort);
	bool found = false;

	if (count < 0) {
		message("cannot look in %s: %s", path, strerror(errno));
		folders->incomplete = true;
		return false;
	}
	for (int i = 0; i < count; i++) {
		if (entries[i]->d_name[0] != '.') {
			char *child = xasprintf("%s%s%s", path, slash, entries[i]->d_name);

			found |= search(folders, child);
			free(child);
		}
		free(entries[i]);
	}
	free(entries);
	return found;
}

static bool search(struct folders *folders, const char *path)
{
	struct visit *visit = visit_of(folders, path);

	if (!visit)
		return false;
	if (visit->begun)
		return visit->has_trace;
	visit->begun = true;
	visit->has_trace = true;

	if (folder_is_ctf(path))
		add(folders, path, xstrdup(path));
	else if (convert_is_raw(path))
		add_raw(folders, path);
	else
		visit->has_trace = search_below(folders, path);
	return visit->has_trace;
}

void folders_search(struct folders *folders, const char *path)
{
	struct stat status;

	if (stat(path, &status)) {
		if (errno == ENOENT)
			die("there is no folder '%s'. Name a trace's folder, or make one with 'ltt record'.",
			    path);
		die_errno("cannot read %s", path);
	}
	if (!S_ISDIR(status.st_mode))
		die("%s is a file. A trace is a folder: name that.", path);
	if (access(path, R_OK | X_OK))
		die_errno("cannot read %s (a trace is private to whoever recorded it)", path);
	if (!search(folders, path))
		die("there is no trace in or below %s. A trace's folder has a file named 'metadata' or 'facilities'.",
		    path);
}

static bool is_stray(DIR *dir, const char *name)
{
	uint32_t magic = 0;
	bool stray;
	int fd;

	if (*name == '.' || !strcmp(name, METADATA_FILE))
		return false;
	fd = openat(dirfd(dir), name, O_RDONLY | O_NONBLOCK | O_CLOEXEC);
	if (fd < 0)
		return false;
	stray = read(fd, &magic, sizeof(magic)) > 0 && magic != CTF_MAGIC &&
		magic != bswap_32(CTF_MAGIC);
	close(fd);
	return stray;
}

void folder_refuse_stray_file(const struct folder *folder)
{
	DIR *dir = opendir(folder->ctf);
	const struct dirent *entry;

	if (!dir)
		return;
	while ((entry = readdir(dir))) {
		if (is_stray(dir, entry->d_name))
			die("cannot read %s: its file '%s' is no part of a trace. Move that elsewhere.",
			    folder->name, entry->d_name);
	}
	closedir(dir);
}

void folders_free(struct folders *folders)
{
	for (size_t i = 0; i < folders->count; i++) {
		free(folders->items[i].name);
		free(folders->items[i].ctf);
	}
	free(folders->items);
	map_clear(&folders->visited);
}
