/* SPDX-License-Identifier: GPL-2.0 */
/* The table of sites in an ELF file, found through its note. */
#ifndef LTT_SITES_H
#define LTT_SITES_H

#include <libelf.h>

#include "sink/event_list.h"

/* Adds the file's events. Returns NULL, or what is wrong, in words that follow its name. */
const char *sites_read(struct catalogue *catalogue, Elf *elf);

#endif
