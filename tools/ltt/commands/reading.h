/* SPDX-License-Identifier: GPL-2.0 */
/* What print, stats and export share: a pipeline that reads the folders on the command line. */
#ifndef LTT_READING_H
#define LTT_READING_H

#include "commands/read_options.h"
#include "source/folders.h"

/* Zero it, and call pipeline_init(). */
struct reading {
	struct pipeline pipeline;
	struct folders folders;
	uint64_t progress_due;
};

/* Adds the traces in the operands to the pipeline's input, or dies. */
void reading_open(struct reading *reading, int argc, char **argv);

/*
 * Runs the pipeline to its end, frees it, and returns the exit status. The command ends
 * as soon as its output fails or has no reader. @out_name is NULL for standard output.
 */
int reading_run(struct reading *reading, const char *out_name);

#endif
