/* SPDX-License-Identifier: GPL-2.0 */
/* How a program was built, with its shared libraries. Nothing of it is run. */
#ifndef LTT_BUILD_H
#define LTT_BUILD_H

#include <sys/types.h>

#include "base/map.h"
#include "doctor/binary.h"
#include "doctor/diagnosis.h"

/* Zeroed, it is empty. */
struct build {
	unsigned int traits; /* BUILT_*, of all its files */
	char *telling; /* the file whose traits say most, or NULL if none has any */
	char *unread; /* the first file that could not be read and why, or NULL */
	bool pins_lttng; /* an RPATH leads to LTTng's library, and so comes before LD_LIBRARY_PATH */
};

/* LD_LIBRARY_PATH and LD_PRELOAD, or NULL where one is not set. */
struct linker_variables {
	char *library_path, *preload;
};

/*
 * With the libraries that the dynamic linker would load, given @variables or else our own.
 * Returns as binary_open() does.
 */
const char *build_of_file(struct build *build, const char *path,
			  const struct linker_variables *variables);
/* With all that it has loaded. @cache is for calls with the same @thorough to share. */
void build_of_process(struct build *build, pid_t pid, bool thorough, struct map *cache);
void build_free(struct build *build);

/*
 * Tells of the build of the program @name. To have no events at all is a cause only if it is
 * @alone, that is, if no other program may have had some.
 */
void build_explain(struct diagnosis *diagnosis, const struct build *build, const char *name,
		   bool alone);

static inline bool build_can_write(const struct build *build)
{
	return build->traits & (BUILT_SITES | BUILT_LIBRARY);
}

#endif
