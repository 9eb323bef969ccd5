/* SPDX-License-Identifier: GPL-2.0 */
/* Events from files or processes, collected to be printed in order and once each. */
#ifndef LTT_CATALOGUE_H
#define LTT_CATALOGUE_H

#include <stdint.h>
#include <stdio.h>

/* Zeroed, it is empty. */
struct catalogue {
	struct catalogue_line *lines;
	size_t count, capacity;
};

/* Adds each event of a schema, which may hold any bytes. */
void catalogue_add(struct catalogue *catalogue, const char *facility, const uint8_t *schema,
		   size_t size);
void catalogue_add_untyped(struct catalogue *catalogue, const char *facility, uint32_t num_events);

void catalogue_print(struct catalogue *catalogue, FILE *out);
void catalogue_free(struct catalogue *catalogue);

#endif
