// SPDX-License-Identifier: GPL-2.0
#include "source/babeltrace/resident.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/stat.h>

#include "base/clock.h"

#define PERIOD (10 * NS_PER_MS)

static bool identify(const char *path, uint64_t identity[2])
{
	struct stat status;

	if (stat(path, &status))
		return false;
	identity[0] = status.st_dev;
	identity[1] = status.st_ino;
	return true;
}

void resident_add_folder(struct resident *resident, const char *path)
{
	uint64_t identity[2];

	if (identify(path, identity))
		map_obtain(&resident->folders, identity, sizeof(identity), 0);
}

void resident_free(struct resident *resident)
{
	map_clear(&resident->folders);
}

/* A library's read-only pages may hold relocations, which must not be dropped. */
static bool is_stream(const struct resident *resident, char *path)
{
	char *slash = path ? strrchr(path, '/') : NULL;
	uint64_t identity[2];

	if (!slash)
		return false;
	*slash = '\0';
	return identify(path, identity) && map_find(&resident->folders, identity, sizeof(identity));
}

void resident_release(struct resident *resident)
{
	FILE *maps = clock_now() < resident->due ? NULL : fopen("/proc/self/maps", "re");
	char *line = NULL;
	size_t size = 0;

	if (!maps)
		return;
	while (getline(&line, &size, maps) > 0) {
		void *start, *end;
		char access[5];

		if (sscanf(line, "%p-%p %4s", &start, &end, access) == 3 &&
		    !strcmp(access, "r--p") && is_stream(resident, strchr(line, '/')))
			madvise(start, (char *)end - (char *)start, MADV_DONTNEED);
	}
	free(line);
	fclose(maps);
	resident->due = clock_now() + PERIOD;
}
