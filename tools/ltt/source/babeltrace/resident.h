/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LTT_RESIDENT_H
#define LTT_RESIDENT_H

#include <stdint.h>

#include "base/map.h"

/* The folders whose files libbabeltrace2 reads. Zeroed, it is empty. */
struct resident {
	struct map folders;
	uint64_t due;
};

void resident_add_folder(struct resident *resident, const char *path);
void resident_free(struct resident *resident);

/*
 * libbabeltrace2 maps 8 MiB of every stream, which is one per CPU, and what it has read
 * stays resident. This hands those pages back to the page cache, if it is time to.
 */
void resident_release(struct resident *resident);

#endif
