/* SPDX-License-Identifier: MIT */
/* The transport's part for a payload that is in pieces */
#ifndef LTT_TRANSPORT_H
#define LTT_TRANSPORT_H

#include <errno.h>

#include "device.h"
#include "lane.h"

/* For a site that is offered a lane. Returns whether the event has gone that way. */
bool ltt_try_lane(const struct ltt_site *site, const struct ltt_piece *piece,
		  const struct ltt_piece *end, size_t size);

static inline size_t ltt_pieces_size(const struct ltt_piece *pieces, unsigned int num_pieces)
{
	size_t size = 0;

	while (num_pieces--)
		size += pieces[num_pieces].data_size;
	return size;
}

/* ltt_emit() for pieces. It is inline, since a frame of its own would pass the limit on stack. */
static inline int ltt_emit_pieces(const struct ltt_site *site, const struct ltt_piece *pieces,
				  unsigned int num_pieces)
{
	struct ltt_gather_args args = {
		.size = sizeof(args),
		.fac_id = site->fac_id,
		.event_id = site->event_id,
		.num_pieces = num_pieces,
		.pieces = (uintptr_t)pieces,
	};
	int err;

	if (ltt_lane_is_offered(site) && num_pieces &&
	    ltt_try_lane(site, pieces, pieces + num_pieces, ltt_pieces_size(pieces, num_pieces)))
		return 0;

	/* The kernel counts no event that it refuses, but a reader shows an empty one as malformed. */
	err = ltt_device_ioctl(LTT_IOC_GATHER, &args);
	if (err && err != -ENOBUFS) {
		args.num_pieces = 0;
		ltt_device_ioctl(LTT_IOC_GATHER, &args);
	}
	return err;
}

#endif /* LTT_TRANSPORT_H */
