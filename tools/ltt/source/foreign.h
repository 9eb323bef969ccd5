/* SPDX-License-Identifier: GPL-2.0 */
/* CTF traces that we cannot decode directly: other tracers', and ours with no good index. */
#ifndef LTT_FOREIGN_H
#define LTT_FOREIGN_H

#include "source/source.h"

struct foreign_folder {
	const char *path;
	/* Gets its source. If several folders are one trace, only the first of them does. */
	struct source **source;
};

/* If it fails, the caller still closes the sources that it did set. */
bool foreign_open(const struct foreign_folder *folders, size_t count, struct error *error);

/* Whether the folder's metadata is CTF 2. */
bool foreign_is_ctf2(const char *path);

/*
 * For a trace that would not open. If one of its files cannot be read, or is no part of
 * a trace, this says so and returns true.
 */
bool foreign_blame_file(const char *path, struct error *error);

#endif
