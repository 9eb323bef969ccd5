/* SPDX-License-Identifier: GPL-2.0 */
/* What export and report share: -o and -f, and a reading whose output is that file. */
#ifndef LTT_READ_TO_FILE_H
#define LTT_READ_TO_FILE_H

#include "commands/reading.h"

#define FILE_SHORTS "o:f"
/* checkpatch-ignore: COMPLEX_MACRO (rows of a table) */
/* clang-format off */
#define FILE_OPTIONS                                \
	{ "output", required_argument, NULL, 'o' }, \
	{ "force", no_argument, NULL, 'f' }
#define FILE_HELP                                                       \
	"Where:\n"                                                      \
	"  -o, --output FILE    a new file, or - for standard output\n" \
	"  -f, --force          replace FILE if it exists\n"
/* clang-format on */

struct destination {
	const char *path;
	bool force;
};

/* Takes @option, with optarg, if it is one of FILE_OPTIONS. */
bool destination_option(struct destination *destination, int option);

/* Does reading_open() and reading_run(), and says what it wrote. Returns the exit status. */
int read_to_file(struct reading *reading, const struct destination *destination, int argc,
		 char **argv);

#endif
