/* SPDX-License-Identifier: GPL-2.0 */
/* The folder that a trace is written to. An old trace there is lost only for a new one. */
#ifndef LTT_TRACE_DIR_H
#define LTT_TRACE_DIR_H

#include <dirent.h>

#include "base/error.h"

/* A numbered folder has these names while it is being made, and while it is being removed. */
#define TRACE_DIR_COMING ".ltt-coming"
#define TRACE_DIR_GOING ".ltt-going"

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

/* Removes the old trace ahead of that, for good. Another thread may do this. */
void trace_dir_drop_old(struct trace_dir *dir);
/* Removes the files of a trace that lies in the folder itself, so that it can begin again. */
void trace_dir_clear(const struct trace_dir *dir);

static inline int trace_dir_fd(const struct trace_dir *dir)
{
	return dirfd(dir->dir);
}

/* These three are for a folder in @parent, follow no link, and fail with errno. */
DIR *trace_dir_enter(int parent, const char *name);
/* Removes a trace's files, and then their folder. */
bool trace_dir_remove(int parent, const char *name);
/* The same under a hidden name. It gets its own back if it holds anything else. */
bool trace_dir_remove_numbered(int parent, const char *name);

#endif
