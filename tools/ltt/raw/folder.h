/* SPDX-License-Identifier: GPL-2.0 */
/* What a trace's folder looks like, and a raw trace's folder opened for reading. */
#ifndef LTT_RAW_FOLDER_H
#define LTT_RAW_FOLDER_H

#include "raw/definitions.h"

/* One more than the highest CPU number that Linux can be built for. */
#define CPUS_MAX 8192

enum folder_kind {
	FOLDER_OTHER,
	FOLDER_CTF, /* from any tracer */
	FOLDER_RAW, /* a copy of a folder in debugfs, or that folder itself */
};

enum folder_kind folder_kind(const char *path);
/* The N of a file named "cpuN", or -1. */
int folder_cpu_of_file(const char *name);

struct raw_folder {
	char *path;
	struct definitions *definitions;
	uint32_t *cpus; /* that have a file, in order */
	size_t num_cpus;
};

/* There is nothing to close if this fails. */
bool raw_folder_open(struct raw_folder *folder, const char *path, struct error *error);
void raw_folder_close(struct raw_folder *folder);

/* Says that @count events had no definition, and how that comes about. */
void raw_folder_explain_undefined(const struct raw_folder *folder, uint64_t count,
				  struct error *error);

#endif
