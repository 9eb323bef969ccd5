/* SPDX-License-Identifier: GPL-2.0 */
/* From the folders on a command line to the CTF traces in and below them. */
#ifndef LTT_FOLDERS_H
#define LTT_FOLDERS_H

#include <stdbool.h>
#include <stddef.h>

#include "base/map.h"

struct folder {
	char *name; /* as the user knows it */
	char *ctf; /* the same, or a raw trace's temporary copy */
};

/* Zeroed, it is empty. */
struct folders {
	struct folder *items;
	size_t count;
	bool incomplete; /* something was damaged or unreadable, and has been named on stderr */
	struct map visited;
};

/* Dies if @path holds no trace. One that is reached twice is added once. */
void folders_search(struct folders *folders, const char *path);
void folders_free(struct folders *folders);

/* Whether @path is, by any name, the CTF folder of one of them. */
bool folders_has_ctf(const struct folders *folders, const char *path);

bool folder_is_ctf(const char *path);
/* Dies, naming it, if the folder has a file that is no CTF stream. */
void folder_refuse_stray_file(const struct folder *folder);

#endif
