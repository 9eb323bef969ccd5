/* SPDX-License-Identifier: GPL-2.0 */
/* The table of sites in an ELF file, found through its note. */
#ifndef LTT_SITES_H
#define LTT_SITES_H

#include <libelf.h>

#include "raw/schema.h"

/*
 * Passes on each of the file's events. Returns NULL, or what is wrong, in words that
 * follow the file's name.
 */
const char *sites_read(Elf *elf, facility_handler *handler, void *context);

#endif
