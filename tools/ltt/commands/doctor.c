// SPDX-License-Identifier: GPL-2.0
#include <errno.h>
#include <stdlib.h>
#include <unistd.h>

#include "base/message.h"
#include "commands/command.h"
#include "commands/findings.h"
#include "commands/options.h"
#include "doctor/doctor.h"

/* At most one of these is given. */
struct target {
	const char *file, *unit;
	struct ids pids;
};

static void parse_options(int argc, char **argv, struct target *target)
{
	static const struct option longs[] = {
		{ "pid", required_argument, NULL, 'p' },
		{ "unit", required_argument, NULL, OPTION_UNIT },
		{},
	};
	size_t units = 0;
	int option;

	while ((option = options_next(argc, argv, "p:", longs)) != -1) {
		if (option == 'p') {
			options_ids("-p", optarg, 1, &target->pids);
		} else {
			target->unit = optarg;
			units++;
		}
	}
	if (argc - optind + target->pids.count + units > 1)
		die_usage("name one FILE, one process with -p PID, or one unit with --unit NAME");
	target->file = argv[optind];
}

static bool examine(struct diagnosis *diagnosis, const struct target *target, struct error *error)
{
	if (target->file)
		return doctor_examine_file(diagnosis, target->file, error);
	if (target->unit)
		return doctor_examine_unit(diagnosis, target->unit, error);
	if (target->pids.count)
		return doctor_examine_process(diagnosis, *target->pids.items, error);
	doctor_examine_system(diagnosis);
	return true;
}

static int run(int argc, char **argv)
{
	struct outbuf out = { .fd = STDOUT_FILENO };
	struct diagnosis diagnosis = {};
	struct error error = ERROR_INIT;
	struct target target = {};
	int result;

	parse_options(argc, argv, &target);
	doctor_check_module(&diagnosis);
	if (!examine(&diagnosis, &target, &error))
		die_error(&error);
	findings_put(&out, &diagnosis);
	if (!diagnosis.causes)
		put_string(&out, "No cause was found.\n");
	if (!outbuf_flush(&out) && out.error != EPIPE)
		die_unwritten(NULL, out.error);

	result = diagnosis.causes ? EXIT_FAILURE : EXIT_SUCCESS;
	outbuf_free(&out);
	diagnosis_free(&diagnosis);
	free(target.pids.items);
	return result;
}

const struct command command_doctor = {
	.name = "doctor",
	.summary = "say why a program gives no events, and what to do",
	.help = "Usage: ltt doctor [FILE | -p PID | --unit NAME]\n\n"
		"Check the module, the quotas, how a program was built, whether its sandbox lets\n"
		"it open the device, and whether it has registered its events. Show the cure for\n"
		"each cause, and what could not be checked. Exit 1 if there is a cause. With no\n"
		"argument, check every running process that you may trace.\n\n"
		"  FILE             a program and its shared libraries, which are only read\n"
		"  -p, --pid PID    a running process and its descendants\n"
		"      --unit NAME  a systemd unit, running or not\n\n"
		"Example:\n"
		"  sudo ltt doctor --unit web\n",
	.run = run,
};
