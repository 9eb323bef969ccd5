/* SPDX-License-Identifier: GPL-2.0 */
/*
 * How record applies --where. It reads the events in order of time, since a span may end on
 * another CPU than it began on, and writes each packet without those that were left out.
 */
#ifndef LTT_SIFTING_H
#define LTT_SIFTING_H

#include "control/reader.h"
#include "event/sieve.h"
#include "source/input.h"

struct sifting {
	struct sieve sieve;

	/* private: */
	struct expression *where;
	struct reader *reader;
	struct filter filter;
	struct registry registry;
	struct input input;
	struct event_type **types; /* that know @registry, each with a reference */
	size_t num_types, renew_at;
};

/* Dies if @where asks for what no recorder can know in time. */
void sifting_check(const struct expression *where);

void sifting_begin(struct sifting *sifting, struct expression *where, struct reader *reader,
		   packet_handler *handler, void *context, struct error *error);
/* Goes through the events from before @time, by the kernel's clock; or all, with UINT64_MAX. */
bool sifting_run(struct sifting *sifting, uint64_t time, struct error *error);
/* Says what the user should know of the choice, and frees it. */
void sifting_end(struct sifting *sifting);
/* Only frees it. */
void sifting_free(struct sifting *sifting);

#endif
