/* SPDX-License-Identifier: GPL-2.0 */
/* The folder that a trace is written to. An old trace there is lost only for a new one. */
#ifndef LTT_TRACE_DIR_H
#define LTT_TRACE_DIR_H

#include <dirent.h>

#include "base/error.h"

struct trace_dir {
	const char *path;
	bool replaces; /* an old trace has been set aside */

	/* private: */
	DIR *dir; /* with a lock against another ltt */
	bool created;
};

/*
 * Leaves @path a folder with no trace in it. With @force, an old one is set aside.
 * @path is borrowed. There is nothing to close if this fails.
 */
bool trace_dir_open(struct trace_dir *dir, const char *path, bool force, struct error *error);

/*
 * Removes the old trace if the new one is to be kept, and otherwise makes the folder
 * as it was. To remove a large trace takes long enough for buffers to fill.
 */
void trace_dir_close(struct trace_dir *dir, bool keep, struct error *error);

#endif
