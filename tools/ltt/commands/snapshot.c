// SPDX-License-Identifier: GPL-2.0
#include "commands/snapshot.h"

#include <signal.h>
#include <stdlib.h>

#include "base/clock.h"
#include "base/message.h"
#include "commands/clock_notes.h"
#include "commands/command.h"
#include "commands/findings.h"
#include "control/reader.h"
#include "control/trace.h"
#include "control/wall_clock.h"
#include "doctor/doctor.h"

static void explain_no_events(int trace)
{
	struct diagnosis diagnosis = {};

	doctor_examine_trace(&diagnosis, trace);
	message("the trace holds no events.%s",
		diagnosis.causes ? "" : " 'ltt status' shows which it takes.");
	findings_tell(&diagnosis);
	diagnosis_free(&diagnosis);
}

/* Long enough for 'ltt watch' to finish a snapshot of its own, as a rule. */
#define PATIENCE (5 * NS_PER_SECOND)

static void take_packet(uint32_t cpu, const struct packet *packet, void *context)
{
	struct snapshot *snapshot = context;

	if (cpu == snapshot->cpu && !snapshot->met_cpu) {
		snapshot->met_cpu = true;
		snapshot->kept_since = packet->header.first_event ? packet->header.time_begin : 0;
	}
	output_write(cpu, packet, &snapshot->output);
}

void snapshot_write(struct snapshot *snapshot, int trace, uint64_t patience)
{
	struct output *output = &snapshot->output;
	struct error error = ERROR_INIT;
	struct clock_step step;
	struct reader reader;
	int more;

	if (!reader_open_snapshot(&reader, trace, patience, &error) ||
	    !trace_status(trace, &snapshot->status, &error))
		die_error(&error);
	snapshot->clock_offset = definitions_header(reader.definitions)->clock_offset;

	signal(SIGXFSZ, SIG_IGN);
	output_begin(output, reader.definitions);
	if (wall_clock_ask_trace(trace, &step))
		clock_note_snapshot(&step, output->ctf);
	ctf_pace(output->ctf);
	do {
		more = reader_drain(&reader, take_packet, snapshot, &error);
	} while (more > 0 && !ctf_totals(output->ctf)->error);
	if (more < 0)
		die_error(&error);
	snapshot->totals = output_finish(output);
	reader_close(&reader);
}

bool snapshot_close(struct snapshot *snapshot)
{
	struct output *output = &snapshot->output;
	const bool written = output_report(output, &snapshot->totals,
					   snapshot->status.base.counts.overwritten,
					   trace_lane_percent(&snapshot->status));

	output_keep(output, written);
	output_close(output);
	return written;
}

static int run(int argc, char **argv)
{
	static const struct option longs[] = { OUTPUT_OPTIONS, LAYOUT_OPTION, {} };
	struct error error = ERROR_INIT;
	struct snapshot snapshot = {};
	int trace;

	while (output_option(&snapshot.output, options_next(argc, argv, OUTPUT_SHORTS, longs)))
		continue;
	trace = trace_open(options_trace_name(argc, argv), &error);
	if (trace < 0)
		die_error(&error);
	snapshot_write(&snapshot, trace, PATIENCE);
	if (!snapshot.totals.events && !snapshot.totals.error)
		explain_no_events(trace);
	return snapshot_close(&snapshot) ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command command_snapshot = {
	.name = "snapshot",
	.summary = "save what a named trace holds, while it goes on",
	.help = "Usage: ltt snapshot NAME [-o DIR] [--force] [--lttng]\n\n"
		"Save the events that are now in a trace's buffers. They stay there, and the\n"
		"trace goes on. NAME may also be an ID from 'ltt status'.\n\n" OUTPUT_HELP
			LAYOUT_HELP "\n"
		"Example:\n"
		"  ltt snapshot flight -o incident && ltt print incident\n",
	.run = run,
};
