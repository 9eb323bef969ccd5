// SPDX-License-Identifier: GPL-2.0
/* A libFuzzer target: any bytes, as a file for `ltt list`. */
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "source/sites.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	char *file = memcpy(xcalloc(1, size), data, size), *text;
	struct catalogue catalogue = {};
	size_t length;
	FILE *out = open_memstream(&text, &length);
	Elf *elf;

	elf_version(EV_CURRENT);
	elf = elf_memory(file, size);
	if (!sites_read(&catalogue, elf))
		catalogue_print(&catalogue, out);
	fclose(out);
	if (memchr(text, '\033', length))
		abort();

	free(text);
	catalogue_free(&catalogue);
	elf_end(elf);
	free(file);
	return 0;
}
