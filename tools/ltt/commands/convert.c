// SPDX-License-Identifier: GPL-2.0
#include <signal.h>
#include <stdlib.h>

#include "base/message.h"
#include "base/text.h"
#include "commands/command.h"
#include "commands/output.h"
#include "raw/packet_file.h"

#define PACKETS_PER_PROGRESS 256

static void convert_cpu(const struct raw_folder *raw, uint32_t cpu, struct ctf *ctf,
			struct error *error)
{
	struct packet_file *file = packet_file_open(raw, cpu, error);
	const struct ctf_totals *totals = ctf_totals(ctf);
	const struct packet *packet;

	if (!file)
		die_error(error);
	for (unsigned int count = 1; !totals->error && (packet = packet_file_next(file, error));
	     count++) {
		ctf_write(ctf, cpu, packet);
		if (count % PACKETS_PER_PROGRESS == 0)
			progress("%s events converted", text_count(totals->events).text);
	}
	packet_file_close(file);
}

static int run(int argc, char **argv)
{
	static const struct option longs[] = { OUTPUT_OPTIONS, LAYOUT_OPTION, {} };
	struct error error = ERROR_INIT;
	struct output output = {};
	struct ctf_totals totals;
	struct raw_folder raw;
	bool written;

	while (output_option(&output, options_next(argc, argv, OUTPUT_SHORTS, longs)))
		continue;
	if (argc - optind != 1)
		die_usage("name one raw trace: a folder copied from /sys/kernel/debug/ltt/traces");
	if (!raw_folder_open(&raw, argv[optind], &error))
		die_error(&error);

	signal(SIGXFSZ, SIG_IGN);
	output_begin(&output, raw.definitions);
	for (size_t i = 0; i < raw.num_cpus; i++)
		convert_cpu(&raw, raw.cpus[i], output.ctf, &error);
	totals = output_finish(&output);
	if (totals.undefined)
		raw_folder_explain_undefined(&raw, totals.undefined, &error);
	raw_folder_close(&raw);

	written = output_report(&output, &totals, 0, 0);
	output_keep(&output, written && (!error.incomplete || totals.events));
	output_close(&output);
	return written && !error.incomplete ? EXIT_SUCCESS : EXIT_FAILURE;
}

const struct command command_convert = {
	.name = "convert",
	.summary = "turn a raw trace, copied from debugfs, into CTF",
	.help = "Usage: ltt convert RAW [-o DIR] [--force] [--lttng]\n\n"
		"Write the raw trace in the folder RAW as CTF. RAW is a copy of a folder under\n"
		"/sys/kernel/debug/ltt/traces. If it is cut short or damaged, its whole packets\n"
		"are converted, the rest is named, and the exit status is 1.\n\n" OUTPUT_HELP
			LAYOUT_HELP "\n"
		"Example:\n"
		"  mkdir raw && cp /sys/kernel/debug/ltt/traces/boot/* raw\n"
		"  ltt convert raw -o boot-trace\n",
	.run = run,
};
