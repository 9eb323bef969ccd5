// SPDX-License-Identifier: GPL-2.0
#include "commands/rotation.h"

#include <errno.h>

#include "base/clock.h"
#include "base/message.h"
#include "base/text.h"

/* A folder's metadata takes half of this, so less is likely to be a forgotten unit. */
#define SIZE_MIN 4096

bool rotation_option(struct rotation *rotation, int option)
{
	switch (option) {
	case OPTION_ROTATE_SIZE:
		rotation->size = options_size("--rotate-size", optarg);
		if (rotation->size < SIZE_MIN)
			die_usage(
				"--rotate-size takes a size of at least 4k, such as 100M, not '%s'",
				optarg);
		return true;
	case OPTION_ROTATE_TIME:
		rotation->time = options_duration("--rotate-time", optarg);
		if (rotation->time < NS_PER_MS)
			die_usage(
				"--rotate-time takes a time of at least 1ms, such as 10min, not '%s'",
				optarg);
		return true;
	case OPTION_KEEP:
		rotation->keep = options_number("--keep", optarg, 1, INT32_MAX);
		return true;
	default:
		return output_option(&rotation->output, option);
	}
}

void rotation_check(const struct rotation *rotation, enum ltt_mode mode)
{
	if (mode == LTT_MODE_OVERWRITE && rotation_is_on(rotation))
		die_usage(
			"--mode overwrite writes nothing as it goes, so there is nothing to rotate. Use another --mode, or send SIGUSR2 for a snapshot.");
	if (mode != LTT_MODE_OVERWRITE && rotation->keep && !rotation_is_on(rotation))
		die_usage("--keep counts folders, so it needs --rotate-size or --rotate-time");
}

static struct ctf *add_folder(struct rotation *rotation)
{
	return shelf_add(&rotation->shelf, rotation->definitions, rotation->clock_offset, false,
			 rotation->error);
}

void rotation_begin(struct rotation *rotation, struct definitions *definitions, struct error *error)
{
	struct output *output = &rotation->output;

	rotation->definitions = definitions;
	rotation->error = error;
	rotation->clock_offset = definitions_header(definitions)->clock_offset;
	shelf_init(&rotation->shelf, &output->dir, rotation->keep, output_layout(output));
	if (!rotation_is_on(rotation)) {
		output_begin(output, definitions);
		return;
	}
	output_claim(output);
	output->ctf = add_folder(rotation);
	if (!output->ctf)
		die("cannot write to %s: %s%s", output->path, error_cause(errno),
		    error_is_of_limit(errno) ? "" : ". Name another folder with -o.");
}

static struct ctf_totals sum(const struct ctf_totals *a, const struct ctf_totals *b)
{
	return (struct ctf_totals){
		.events = a->events + b->events,
		.lost = a->lost + b->lost,
		.bytes = a->bytes + b->bytes,
		.malformed = a->malformed + b->malformed,
		.undefined = a->undefined + b->undefined,
		.error = a->error ?: b->error,
		.torn = a->torn || b->torn,
		.gone = a->gone || b->gone,
	};
}

static void close_folder(struct rotation *rotation)
{
	const struct ctf_totals totals = shelf_close(&rotation->shelf, rotation->output.ctf);

	rotation->past = sum(&rotation->past, &totals);
	rotation->output.ctf = NULL;
}

/* The new folder comes first, so that a full disk costs no old one. */
static void rotate(struct rotation *rotation)
{
	struct output *output = &rotation->output;
	struct ctf *next = add_folder(rotation);

	rotation->due = false;
	if (!next) {
		rotation->past.error = errno;
		rotation->past.gone = errno == ENOENT;
		return;
	}
	ctf_follow(next, output->ctf);
	close_folder(rotation);
	output->ctf = next;
	output_keep(output, rotation->past.events);
	if (!rotation->past.error)
		shelf_sweep(&rotation->shelf, output->kept, rotation->error);
}

void rotation_write(uint32_t cpu, const struct packet *packet, void *context)
{
	struct rotation *rotation = context;
	const struct ctf_totals *present = ctf_totals(rotation->output.ctf);

	if (present->error || rotation->past.error)
		return;
	if (rotation->size && present->bytes >= rotation->size)
		rotation_request(rotation);
	if (rotation->due && packet->header.num_events)
		rotate(rotation);
	if (!rotation->past.error)
		ctf_write(rotation->output.ctf, cpu, packet);
}

void rotation_request(struct rotation *rotation)
{
	rotation->due |= rotation_is_on(rotation) && ctf_totals(rotation->output.ctf)->events;
}

void rotation_take_step(struct rotation *rotation, const struct clock_step *step)
{
	ctf_add_clock_step(rotation->output.ctf, step);
	rotation->clock_offset = step->after;
	rotation->due = rotation_is_on(rotation);
}

struct ctf_totals rotation_totals(const struct rotation *rotation)
{
	return sum(&rotation->past, ctf_totals(rotation->output.ctf));
}

struct ctf_totals rotation_finish(struct rotation *rotation)
{
	if (rotation_is_on(rotation))
		close_folder(rotation);
	else
		rotation->past = output_finish(&rotation->output);
	shelf_free(&rotation->shelf, rotation->error);
	return rotation->past;
}

void rotation_report(const struct rotation *rotation, const struct ctf_totals *totals)
{
	const struct shelf *shelf = &rotation->shelf;
	const uint64_t events = totals->events - shelf->events_removed;

	if (!rotation_is_on(rotation) || totals->gone)
		return;
	if (!shelf->num_removed)
		message("%s has %s folder%s", rotation->output.path, text_count(shelf->count).text,
			text_plural(shelf->count));
	else
		message("%s keeps the last %s of %s folders, with %s event%s in %s",
			rotation->output.path, text_count(shelf->count - shelf->num_removed).text,
			text_count(shelf->count).text, text_count(events).text, text_plural(events),
			text_size(totals->bytes - shelf->bytes_removed).text);
}
