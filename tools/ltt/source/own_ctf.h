/* SPDX-License-Identifier: GPL-2.0 */
/* A CTF trace of ltt's as a source, by way of its index and with no library. */
#ifndef LTT_OWN_CTF_H
#define LTT_OWN_CTF_H

#include "base/map.h"
#include "source/source.h"

/*
 * Sets *@source to NULL if the trace cannot be read in this way, as when it is not ltt's
 * or has no good index. That is no failure.
 */
bool own_ctf_open(const char *path, struct source **source, struct error *error);
/*
 * For a reader of many traces: closes the files of one that is still unread, and exchanges its
 * types for equal ones in @types. That map starts zeroed, and keeps its types alive.
 */
void own_ctf_park(struct source *source, struct map *types);
void own_ctf_free_types(struct map *types);
/* Opens the stream of @cpu in a parked trace, once. NULL, with errno, if it cannot. */
struct stream *own_ctf_take_stream(struct source *source, uint32_t cpu);
void own_ctf_drop_stream(struct stream *stream);

#endif
