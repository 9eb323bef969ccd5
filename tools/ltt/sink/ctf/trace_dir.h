/* SPDX-License-Identifier: GPL-2.0 */
/* The folder that a command writes its trace to, and the closing words about it. */
#ifndef LTT_OUTPUT_H
#define LTT_OUTPUT_H

#include <getopt.h>
#include <stdbool.h>

#include "sink/ctf/ctf.h"

#define OUTPUT_DEFAULT "ltt-trace"
#define OUTPUT_FORCE 0x200
#define OUTPUT_SHORTS "o:"
/* checkpatch-ignore: COMPLEX_MACRO (rows of a table) */
/* clang-format off */
#define OUTPUT_OPTIONS                              \
	{ "output", required_argument, NULL, 'o' }, \
	{ "force", no_argument, NULL, OUTPUT_FORCE }
/* clang-format on */
#define OUTPUT_HELP                                                                      \
	"  -o, --output DIR     the folder to write the trace to (" OUTPUT_DEFAULT ")\n" \
	"      --force          replace a trace that is already there\n"

struct output {
	const char *folder;
	bool force;

	/* private: */
	bool created, replaces;
};

/* Takes @option, with optarg, if it is one of OUTPUT_OPTIONS. */
bool output_option(struct output *output, int option);

/* Leaves a folder with no trace in it, or dies. With --force, an old one is set aside. */
void output_prepare(struct output *output);

/*
 * Prepares the folder, and begins a process's one trace there. At exit the folder
 * is made as it was, unless output_keep() has kept the new trace.
 */
struct ctf *output_begin(struct output *output, struct facilities *facilities);
/* Keeps it, unless that would cost an old trace and it is not @worth_the_old. */
void output_keep(bool worth_the_old);

/* Prints the totals, with @overwritten if that is not 0. False if the writing failed. */
bool output_report(const char *folder, const struct ctf_totals *totals, uint64_t overwritten);

/* The N of a file named "cpuN", or -1. */
int cpu_of_file(const char *name);

#endif
