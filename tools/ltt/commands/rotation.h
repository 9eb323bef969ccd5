/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Where record's packets go: into one trace, or with --rotate-size or --rotate-time into one
 * numbered folder after another. A folder is begun only when there is an event for it, so a
 * quiet time makes no empty ones, which would push the others out of --keep.
 */
#ifndef LTT_ROTATION_H
#define LTT_ROTATION_H

#include "commands/output.h"
#include "sink/ctf/shelf.h"

/* checkpatch-ignore: COMPLEX_MACRO (rows of a table) */
/* clang-format off */
#define ROTATION_OPTIONS                                                \
	{ "rotate-size", required_argument, NULL, OPTION_ROTATE_SIZE }, \
	{ "rotate-time", required_argument, NULL, OPTION_ROTATE_TIME }, \
	{ "keep", required_argument, NULL, OPTION_KEEP }
#define ROTATION_HELP                                                                       \
	"      --rotate-size SIZE\n"                                                        \
	"                       write DIR/000001, DIR/000002 and so on, each about SIZE\n"  \
	"      --rotate-time TIME\n"                                                        \
	"                       the same, with a new folder every TIME; also at SIGUSR2\n"  \
	"      --keep N         keep only the latest N of those folders\n"
/* clang-format on */

/* Zero it, and pass it its options. */
struct rotation {
	uint64_t size, time, keep; /* 0 if not given */
	struct output output;
	struct shelf shelf; /* of the folders, or in overwrite mode of the snapshots */

	/* private: */
	struct definitions *definitions;
	struct error *error;
	int64_t clock_offset; /* for the next folder */
	struct ctf_totals past; /* of the folders before the present one */
	bool due;
};

/* Takes @option, with optarg, if it is one of ROTATION_OPTIONS or of output_option()'s. */
bool rotation_option(struct rotation *rotation, int option);
/* Dies if the options make no sense together, or in @mode. */
void rotation_check(const struct rotation *rotation, enum ltt_mode mode);

static inline bool rotation_is_on(const struct rotation *rotation)
{
	return rotation->size || rotation->time;
}

/* Prepares the folder and begins the first trace, or dies. */
void rotation_begin(struct rotation *rotation, struct definitions *definitions,
		    struct error *error);
/* A packet_handler, whose context is a struct rotation. */
void rotation_write(uint32_t cpu, const struct packet *packet, void *context);
/* The next event begins a folder, unless the present one has none yet. */
void rotation_request(struct rotation *rotation);
/* Tells the present trace of @step. The next event begins a folder that has the new time. */
void rotation_take_step(struct rotation *rotation, const struct clock_step *step);

/* Of all folders, also those that have been removed. */
struct ctf_totals rotation_totals(const struct rotation *rotation);
struct ctf_totals rotation_finish(struct rotation *rotation);
/* Says which folders there are now, given the @totals of rotation_finish(). */
void rotation_report(const struct rotation *rotation, const struct ctf_totals *totals);

#endif
