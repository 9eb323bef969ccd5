/* SPDX-License-Identifier: GPL-2.0 */
/* What export and report share: -o and -f, and a reading whose output is that file. */
#ifndef LTT_READ_TO_FILE_H
#define LTT_READ_TO_FILE_H

#include "commands/reading.h"

/* clang-format off */
#define FILE_HELP                                                       \
	"Where:\n"                                                      \
	"  -o, --output FILE    a new file, or - for standard output\n" \
	"  -f, --force          replace FILE if it exists\n"
/* clang-format on */

/* Runs such a command, and says what it wrote. Returns the exit status. */
int read_to_file(enum sink_user user, int argc, char **argv);

#endif
