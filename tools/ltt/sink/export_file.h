/* SPDX-License-Identifier: GPL-2.0 */
/* The file that export writes. It gets its name only when it is whole, and is private. */
#ifndef LTT_EXPORT_FILE_H
#define LTT_EXPORT_FILE_H

#include "base/error.h"

struct export_file {
	int fd;
	bool replaces; /* a regular file of that name is there */

	/* private: */
	const char *path;
	char *target; /* @path with its symbolic links followed; NULL for a device or a pipe */
	char *draft; /* the name of @fd meanwhile; NULL while it has none */
};

/* Refuses a place in a trace's folder, and without @force a file that exists. Borrows @path. */
bool export_file_open(struct export_file *file, const char *path, bool force, struct error *error);

/* One of these two closes it. After a failure, the old file is as it was. */
bool export_file_commit(struct export_file *file, struct error *error);
void export_file_discard(struct export_file *file);

#endif
