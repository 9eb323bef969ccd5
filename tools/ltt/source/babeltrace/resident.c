// SPDX-License-Identifier: GPL-2.0
#include "source/babeltrace/resident.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>

/* A library's read-only pages may hold relocations, which must not be dropped. */
static bool is_stream(const struct folders *folders, char *path)
{
	char *slash = path ? strrchr(path, '/') : NULL;

	if (!slash)
		return false;
	*slash = '\0';
	return folders_has_ctf(folders, path);
}

void resident_release(const struct folders *folders)
{
	FILE *maps = fopen("/proc/self/maps", "re");
	char *line = NULL;
	size_t size = 0;

	if (!maps)
		return;
	while (getline(&line, &size, maps) > 0) {
		void *start, *end;
		char access[5];

		if (sscanf(line, "%p-%p %4s", &start, &end, access) == 3 &&
		    !strcmp(access, "r--p") && is_stream(folders, strchr(line, '/')))
			madvise(start, (char *)end - (char *)start, MADV_DONTNEED);
	}
	free(line);
	fclose(maps);
}
