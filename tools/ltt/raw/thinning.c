// SPDX-License-Identifier: GPL-2.0
#include "raw/thinning.h"

#include <string.h>

static void keep_until(struct thinning *thinning, struct packet *packet, uint32_t offset)
{
	const uint32_t size = offset - thinning->resume_at;
	uint8_t *bytes = (uint8_t *)packet;

	if (thinning->num_dropped)
		memmove(bytes + thinning->kept_until, bytes + thinning->resume_at, size);
	thinning->kept_until += size;
}

static uint32_t offset_of(const struct packet *packet, const struct ltt_record *record)
{
	return (const uint8_t *)record - (const uint8_t *)packet;
}

void thinning_drop(struct thinning *thinning, struct packet *packet,
		   const struct ltt_record *record)
{
	keep_until(thinning, packet, offset_of(packet, record));
	thinning->resume_at = offset_of(packet, record_next(record));
	thinning->num_dropped++;
}

void thinning_finish(struct thinning *thinning, struct packet *packet)
{
	keep_until(thinning, packet, packet->header.size);
	packet->header.size = thinning->kept_until;
	packet->header.num_events -= thinning->num_dropped;
	packet->header.first_event -= thinning->num_dropped_before;
	*thinning = (struct thinning){ .num_dropped_before = thinning->num_dropped_before +
							     thinning->num_dropped };
}
