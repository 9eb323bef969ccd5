/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LTT_RESIDENT_H
#define LTT_RESIDENT_H

#include "source/folders.h"

/*
 * libbabeltrace2 maps 8 MiB of every stream, which is one per CPU, and what it
 * has read stays resident. This hands those pages back to the page cache.
 */
void resident_release(const struct folders *folders);

#endif
