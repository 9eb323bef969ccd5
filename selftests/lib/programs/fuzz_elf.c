// SPDX-License-Identifier: GPL-2.0
/* A libFuzzer target: any bytes, as a file for `ltt list`. */
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "sink/event_list.h"
#include "source/sites.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	char *file = xmemdup(data, size), *text;
	struct event_list list = { .json = size % 2 };
	struct outbuf out = {};
	Elf *elf;

	elf_version(EV_CURRENT);
	elf = elf_memory(file, size);
	if (!sites_read(elf, event_list_add, &list))
		event_list_write(&list, &out);
	text = outbuf_take(&out);
	if (strchr(text, '\033'))
		abort();

	free(text);
	event_list_free(&list);
	elf_end(elf);
	free(file);
	return 0;
}
