/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LTT_COMMAND_H
#define LTT_COMMAND_H

/**
 * struct command - one of ltt's subcommands
 * @name: as it is typed
 * @summary: its line in "ltt --help"
 * @help: all of "ltt NAME --help": usage, options and an example
 * @run: gets the arguments from the command's name on, and returns the exit status
 * @needs: instead of @help and @run, the library that this build lacks
 */
struct command {
	const char *name;
	const char *summary;
	const char *help;
	int (*run)(int argc, char **argv);
	const char *needs;
};

extern const struct command command_record, command_tail;
extern const struct command command_start, command_set, command_snapshot;
extern const struct command command_watch, command_stop, command_status;
extern const struct command command_list, command_doctor, command_emit, command_convert;
extern const struct command command_print, command_spans, command_stats, command_diff;
extern const struct command command_report, command_export;

#endif
