// SPDX-License-Identifier: GPL-2.0
#include "raw/clock_step.h"

#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"
#include "raw/packet.h"

int clock_step_write(int folder, const struct clock_step *step)
{
	int fd = openat(folder, CLOCK_STEP_FILE,
			O_WRONLY | O_CREAT | O_APPEND | O_NOFOLLOW | O_CLOEXEC, 0600);
	int err = 0;

	if (fd < 0)
		return errno;
	if (dprintf(fd, "%" PRId64 " %" PRId64 " %" PRId64 " %" PRId64 "\n", step->since,
		    step->until, step->before, step->after) < 0)
		err = errno;
	return close(fd) ? errno : err;
}

/* A line that was cut short, or has numbers too large to compute with, is refused. */
static bool parse(char *line, struct clock_step *step)
{
	int64_t *const numbers[] = { &step->since, &step->until, &step->before, &step->after };

	for (size_t i = 0; i < ARRAY_SIZE(numbers); i++) {
		const char *start = line;

		*numbers[i] = strtoll(start, &line, 10);
		if (line == start || *numbers[i] >= PACKET_NUMBER_LIMIT ||
		    *numbers[i] <= -PACKET_NUMBER_LIMIT)
			return false;
	}
	return *line == '\n';
}

void clock_steps_read(struct clock_steps *steps, const char *path)
{
	char *name = xasprintf("%s/" CLOCK_STEP_FILE, path), line[128];
	struct clock_step step;
	struct stat status;
	FILE *file = !stat(name, &status) && S_ISREG(status.st_mode) ? fopen(name, "re") : NULL;

	free(name);
	if (!file)
		return;
	while (fgets(line, sizeof(line), file)) {
		if (parse(line, &step))
			APPEND(steps->items, steps->count, step);
	}
	fclose(file);
}
