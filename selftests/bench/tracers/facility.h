/* SPDX-License-Identifier: GPL-2.0 */
#ifndef BENCH_FACILITY_H
#define BENCH_FACILITY_H

#include <err.h>
#include <string.h>

#include <ltt/ltt.h>

/* Returns the id of an untyped facility with one event, or exits. */
static inline uint32_t facility_register(const char *name, uint32_t checksum)
{
	struct ltt_facility_info info = {
		.num_events = 1,
		.checksum = checksum,
		.int_size = sizeof(int),
		.long_size = sizeof(long),
		.pointer_size = sizeof(void *),
		.size_t_size = sizeof(size_t),
	};
	uint32_t fac_id;

	strcpy(info.name, name);
	if (ltt_register_generic(&info, &fac_id))
		err(1, "ltt_register_generic");
	return fac_id;
}

#endif
