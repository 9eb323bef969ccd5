/* SPDX-License-Identifier: GPL-2.0 */
/* From the folders on a command line to the traces in and below them, each as a source. */
#ifndef LTT_FOLDERS_H
#define LTT_FOLDERS_H

#include "base/map.h"
#include "raw/folder.h"
#include "source/input.h"

struct folder {
	char *path;
	enum folder_kind kind;
};

/* Zeroed, it is empty. */
struct folders {
	struct folder *items;
	size_t count;
	struct map visited;
};

/* Fails if @path holds no trace. One that is reached twice is added once. */
bool folders_search(struct folders *folders, const char *path, struct error *error);
void folders_free(struct folders *folders);

/* Opens each in the quickest way that it allows, and adds it to @input. */
bool folders_open(const struct folders *folders, struct input *input, struct error *error);

#endif
