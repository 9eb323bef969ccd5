// SPDX-License-Identifier: GPL-2.0
#include "commands/flight.h"

#include <errno.h>
#include <stdlib.h>

#include "base/alloc.h"
#include "base/message.h"
#include "commands/sifting.h"

/* Years of a laptop's nights. */
#define STEPS_MAX 1024

void flight_take_step(struct flight *flight, const struct clock_step *step)
{
	struct clock_steps *steps = &flight->steps;

	if (steps->count < STEPS_MAX) {
		APPEND(steps->items, steps->count, *step);
		return;
	}
	memmove(steps->items, steps->items + 1, (steps->count - 1) * sizeof(*step));
	steps->items[steps->count - 1] = *step;
}

static void prepare(const struct flight *flight, struct ctf *ctf)
{
	for (size_t i = 0; i < flight->steps.count; i++)
		ctf_add_clock_step(ctf, &flight->steps.items[i]);
	ctf_pace(ctf);
}

static void write_packet(uint32_t cpu, const struct packet *packet, void *context)
{
	ctf_write(context, cpu, packet);
}

static bool copy(struct flight *flight, struct reader *reader, struct ctf *ctf, struct error *error)
{
	struct sifting sifting;
	int more;

	if (flight->where->root) {
		sifting_begin(&sifting, flight->where, reader, write_packet, ctf, error);
		more = sifting_run(&sifting, UINT64_MAX, error) ? 0 : -1;
		sifting_free(&sifting);
		return !more;
	}
	do {
		more = reader_drain(reader, write_packet, ctf, error);
	} while (more > 0 && !ctf_totals(ctf)->error);
	return more >= 0;
}

static bool save(struct flight *flight, struct reader *reader, struct error *error)
{
	struct output *output = &flight->rotation->output;
	struct shelf *shelf = &flight->rotation->shelf;
	struct ctf *ctf =
		shelf_add(shelf, reader->definitions, flight->session->clock.offset, true, error);
	struct ctf_totals totals;
	bool copied;

	if (!ctf)
		return error_set_errno(error, "cannot write to %s", output->path);
	prepare(flight, ctf);
	copied = copy(flight, reader, ctf, error);
	totals = shelf_close(shelf, ctf);
	if (!copied || totals.error) {
		shelf_withdraw(shelf);
		errno = totals.error;
		return copied && error_set_errno(error, "cannot write to %s", output->path);
	}
	output_keep(output, totals.events);
	shelf_sweep(shelf, output->kept, error);
	message("snapshot of %s event%s, %s lost, %s in %s/%s", text_count(totals.events).text,
		text_plural(totals.events), text_count(totals.lost).text,
		text_size(totals.bytes).text, output->path, numbered_name(shelf->last).text);
	return true;
}

void flight_snapshot(struct flight *flight)
{
	struct error error = ERROR_INIT;
	struct reader reader;
	bool saved = reader_open(&reader, flight->session->trace, LTT_READ_SNAPSHOT, &error);

	if (saved) {
		saved = save(flight, &reader, &error);
		reader_close(&reader);
	}
	if (!saved)
		message("no snapshot was taken, and the recording goes on: %s", error.text);
}

/* The trace has the wall clock as it stands now, which is more likely to suit its last moments. */
void flight_land(struct flight *flight, struct definitions *definitions)
{
	struct output *output = &flight->rotation->output;
	const struct ctf_label label = {
		.clock_offset = flight->session->clock.offset,
		.layout = output_layout(output),
	};

	ctf_check(output->ctf);
	if (flight->steps.count && !ctf_totals(output->ctf)->error) {
		output_finish(output);
		trace_dir_clear(&output->dir);
		output->ctf = ctf_create_at(trace_dir_fd(&output->dir), ".", definitions, &label);
		if (!output->ctf)
			die_errno("cannot write to %s", output->path);
	}
	prepare(flight, output->ctf);
	free(flight->steps.items);
}
