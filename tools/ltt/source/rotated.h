/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Folders of a rotation that follow each other, as one source. Each CPU's stream goes from file
 * to file, so descriptors and memory do not grow with their number.
 */
#ifndef LTT_ROTATED_H
#define LTT_ROTATED_H

#include "base/map.h"
#include "source/source.h"

/* Folders that are waiting to be joined. Zeroed, it is empty. */
struct rotated_folders {
	struct rotated_folder *items;
	size_t count;
	struct map names; /* of their events */
};

/*
 * Takes over @source, which own_ctf_open() made of @path, and closes it until it is needed.
 * The source that begins with this folder, if one does, will be put in *@slot.
 */
void rotated_add(struct rotated_folders *folders, const char *path, struct source *source,
		 struct source **slot);
/* Makes a source of each run of folders, and leaves @folders empty. */
void rotated_join(struct rotated_folders *folders, struct error *error);

#endif
