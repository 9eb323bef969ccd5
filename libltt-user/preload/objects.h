/* SPDX-License-Identifier: MIT */
/* The executable and the shared objects that are loaded, and the names of their functions. */
#ifndef LTT_PRELOAD_OBJECTS_H
#define LTT_PRELOAD_OBJECTS_H

#include <stdint.h>

/* Enough for the start of a file's name, and an offset. */
#define OBJECT_PLACE_SIZE 96

/* Takes in what has been loaded or unloaded. Call it only where malloc() may be called. */
void objects_update(void);
/* For a child of fork(), which lacks the thread that may have been updating. */
void objects_inherit(void);

/*
 * The name of the function at @address. If it has none, "FILE+0xOFFSET" or the bare address is
 * written into @place. This takes no lock, and a signal handler may call it.
 */
const char *objects_name(uintptr_t address, char place[OBJECT_PLACE_SIZE]);

#endif
