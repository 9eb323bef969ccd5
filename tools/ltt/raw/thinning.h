/* SPDX-License-Identifier: GPL-2.0 */
/* Takes events out of one CPU's packets, so that it seems that they were never written. */
#ifndef LTT_THINNING_H
#define LTT_THINNING_H

#include "raw/packet.h"

/* Zeroed, it is before the first packet. */
struct thinning {
	/* private: */
	uint32_t kept_until, resume_at; /* offsets in the packet; what lies between them is gone */
	uint32_t num_dropped;
	uint64_t num_dropped_before; /* from earlier packets */
};

/* Each @record comes after the last. Those that follow it stay where they are for now. */
void thinning_drop(struct thinning *thinning, struct packet *packet,
		   const struct ltt_record *record);
/* Makes @packet whole again, with counts that show no loss. Every packet needs this. */
void thinning_finish(struct thinning *thinning, struct packet *packet);

#endif
