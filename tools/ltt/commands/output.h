/* SPDX-License-Identifier: GPL-2.0 */
/* What record, snapshot and convert share: -o, -f and --lttng, and the closing words about a trace. */
#ifndef LTT_OUTPUT_H
#define LTT_OUTPUT_H

#include <sys/queue.h>

#include "commands/options.h"
#include "sink/ctf/ctf.h"
#include "sink/ctf/trace_dir.h"

#define OUTPUT_SHORTS "o:f"
/* checkpatch-ignore: COMPLEX_MACRO (rows of a table) */
/* clang-format off */
#define OUTPUT_OPTIONS                              \
	{ "output", required_argument, NULL, 'o' }, \
	{ "force", no_argument, NULL, 'f' }
#define LAYOUT_OPTION { "lttng", no_argument, NULL, OPTION_LTTNG }
/* clang-format on */
#define OUTPUT_HELP                                                                     \
	"  -o, --output DIR     the folder to write the trace to (" DEFAULT_TRACE ")\n" \
	"  -f, --force          replace a trace that is already there\n"
#define LAYOUT_HELP "      --lttng          use the layout that Trace Compass and ROS 2 expect\n"

/* Zero it, and pass it its options. A process may have any number of these. */
struct output {
	const char *path;
	bool force, lttng;
	struct ctf *ctf; /* from output_begin() to output_finish() */
	struct trace_dir dir;
	bool kept; /* the new trace stays, whatever happens */

	/* private: */
	LIST_ENTRY(output) link;
};

/* Takes @option, with optarg, if it is one of OUTPUT_OPTIONS or LAYOUT_OPTION. */
bool output_option(struct output *output, int option);

static inline enum ctf_layout output_layout(const struct output *output)
{
	return output->lttng ? CTF_LAYOUT_LTTNG : CTF_LAYOUT_DEFAULT;
}

/* Prepares the folder and begins a trace there, or dies. */
void output_begin(struct output *output, struct definitions *definitions);
/* Only prepares the folder, for a caller that sets @ctf itself. */
void output_claim(struct output *output);
/* A packet_handler, whose context is a struct output. */
void output_write(uint32_t cpu, const struct packet *packet, void *context);
struct ctf_totals output_finish(struct output *output);

/* Keeps the new trace, unless that would cost an old one and it is not @worth_the_old. */
void output_keep(struct output *output, bool worth_the_old);
/* Prints the totals, and each of the last two that is not 0. False if the writing failed. */
bool output_report(const struct output *output, const struct ctf_totals *totals,
		   uint64_t overwritten, unsigned int lane_percent);

/* Makes the folder as it was, unless the new trace has been kept. Dying does this too. */
void output_close(struct output *output);

#endif
