/* SPDX-License-Identifier: MIT */
#ifndef LTT_TRANSPORT_H
#define LTT_TRANSPORT_H

#include <ltt/runtime.h>

/* ltt_emit() for a payload in pieces. If the kernel refuses it, an empty one takes its place. */
int ltt_emit_pieces(const struct ltt_site *site, const struct ltt_piece *pieces,
		    unsigned int num_pieces);

#endif /* LTT_TRANSPORT_H */
