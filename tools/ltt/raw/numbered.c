// SPDX-License-Identifier: GPL-2.0
#include "raw/numbered.h"

#include <fcntl.h>
#include <inttypes.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/descriptor.h"
#include "raw/ctf_layout.h"

#define DIGITS_MIN 6
/* The environment comes first in the metadata, and is shorter than this. */
#define ENVIRONMENT_MAX 2048

struct short_text numbered_name(uint64_t number)
{
	struct short_text name;

	snprintf(name.text, sizeof(name.text), "%0*" PRIu64, DIGITS_MIN, number);
	return name;
}

bool numbered_is_name(const char *name)
{
	const size_t digits = strspn(name, "0123456789");

	return digits >= DIGITS_MIN && !name[digits];
}

/* No name in the environment can imitate an entry, since a line break in it is escaped. */
static uint64_t find_entry(const char *text, const char *start)
{
	const char *entry = strstr(text, start);

	return entry ? strtoull(entry + strlen(start), NULL, 10) : 0;
}

struct numbering numbered_read(int parent, const char *path)
{
	char *name = xasprintf("%s/" CTF_METADATA_FILE, path), text[ENVIRONMENT_MAX] = "";
	int fd = openat(parent, name, O_RDONLY | O_NONBLOCK | O_NOCTTY | O_CLOEXEC);

	free(name);
	if (fd >= 0) {
		descriptor_read(fd, text, sizeof(text) - 1);
		close(fd);
	}
	return (struct numbering){
		.rotation = find_entry(text, "\n\t" CTF_ROTATION_ENTRY " = "),
		.snapshot = find_entry(text, "\n\t" CTF_SNAPSHOT_ENTRY " = "),
	};
}
