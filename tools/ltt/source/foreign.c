// SPDX-License-Identifier: GPL-2.0
#include "source/foreign.h"

#include <byteswap.h>
#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/alloc.h"
#include "raw/ctf_layout.h"

/* Metadata may be in packets, each with a header that gives CTF's major version. */
#define METADATA_MAGIC 0x75d11d57U
#define METADATA_MAJOR_OFFSET 35
/* Plain metadata of CTF 2 is JSON texts, with this byte before each. */
#define RECORD_SEPARATOR 0x1e

static bool has_magic(const void *bytes, uint32_t magic)
{
	uint32_t found;

	memcpy(&found, bytes, sizeof(found));
	return found == magic || found == bswap_32(magic);
}

/* Reads a file's first bytes, and leaves the rest of @bytes alone. Returns -1, with errno, if not. */
static ssize_t read_start(const char *folder, const char *name, void *bytes, size_t size)
{
	char *path = xasprintf("%s/%s", folder, name);
	int fd = open(path, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC), err = errno;
	ssize_t got = -1;

	if (fd >= 0) {
		got = read(fd, bytes, size);
		err = errno;
		close(fd);
	}
	free(path);
	errno = err;
	return got;
}

bool foreign_is_ctf2(const char *path)
{
	uint8_t start[METADATA_MAJOR_OFFSET + 1] = {};

	read_start(path, CTF_METADATA_FILE, start, sizeof(start));
	return *start == RECORD_SEPARATOR ||
	       (has_magic(start, METADATA_MAGIC) && start[METADATA_MAJOR_OFFSET] == 2);
}

/* What the first bytes of a folder's files show. */
struct suspects {
	char *stray;
	bool has_magic;
};

static bool examine(const char *path, const char *name, struct suspects *suspects,
		    struct error *error)
{
	uint32_t magic = 0;
	ssize_t size;

	suspects->has_magic |= !strcmp(name, CTF_INDEX_FILE);
	if (*name == '.')
		return true;
	size = read_start(path, name, &magic, sizeof(magic));
	if (size < 0 && (errno == EACCES || errno == EIO || error_is_of_limit(errno)))
		return error_set_errno(error, "cannot read %s/%s", path, name);
	if (has_magic(&magic, CTF_MAGIC))
		suspects->has_magic = true;
	else if (size > 0 && strcmp(name, CTF_METADATA_FILE) && !suspects->stray)
		suspects->stray = xstrdup(name);
	return true;
}

bool foreign_blame_file(const char *path, struct error *error)
{
	struct suspects suspects = {};
	const struct dirent *entry;
	DIR *dir = opendir(path);
	bool innocent = true;

	if (!dir)
		return !error_set_errno(error, "cannot read %s", path);
	while (innocent && (entry = readdir(dir)))
		innocent = examine(path, entry->d_name, &suspects, error);
	closedir(dir);
	/* CTF does not require the magic number, so it must be known that this trace has it. */
	if (innocent && suspects.stray && suspects.has_magic)
		innocent = error_set(
			error,
			"cannot read %s: its file '%s' is no part of a trace. Move that elsewhere.",
			path, suspects.stray);
	free(suspects.stray);
	return !innocent;
}

#ifndef HAVE_LIBBABELTRACE2
bool foreign_open(const struct foreign_folder *folders, size_t count, struct error *error)
{
	(void)count;
	if (foreign_blame_file(folders->path, error))
		return false;
	return error_set(
		error,
		"cannot read %s: this ltt was built without libbabeltrace2, so it reads only raw traces, and CTF that has a sound '" CTF_INDEX_FILE
		"' from ltt. Use a full ltt, or copy the trace again with its hidden file.",
		folders->path);
}
#endif
