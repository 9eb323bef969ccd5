/* SPDX-License-Identifier: MIT */
/* checkpatch-ignore: LINE_SPACING (ElfW() is a type) */
/* The functions in a loaded object's file. libelf allocates, so only symbols_find() is always safe. */
#ifndef LTT_PRELOAD_SYMBOLS_H
#define LTT_PRELOAD_SYMBOLS_H

#include <link.h>
#include <stdbool.h>
#include <stdint.h>

/* With the NUL. Readers show less than this of a span's name. */
#define SYMBOL_NAME_SIZE 256

/* A file counts as unreadable unless it has the program headers that were loaded. */
struct object_file {
	const char *path;
	const ElfW(Phdr) * segments;
	size_t num_segments;
};

struct symbols;

bool symbols_import(const struct object_file *file, const char *name);
/* For heap_put(), or NULL. */
struct symbols *symbols_read(const struct object_file *file);
/* The function that begins at @address, as the file counts them, or NULL. */
const char *symbols_find(const struct symbols *symbols, uintptr_t address);

#endif
