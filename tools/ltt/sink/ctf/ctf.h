/* SPDX-License-Identifier: GPL-2.0 */
/* The kernel's packets, written as a CTF trace that opens at every moment. */
#ifndef LTT_CTF_H
#define LTT_CTF_H

#include "raw/definitions.h"
#include "raw/packet.h"

/* One more than the highest CPU number that Linux can be built for. */
#define CTF_CPUS_MAX 8192

struct ctf_totals {
	uint64_t events, lost, bytes;
	uint64_t malformed, undefined; /* the two causes of ltt:malformed: a misfit, no facility */
	int error; /* if not 0, the errno value that ended the writing */
};

struct ctf;

/* @folder must exist and be empty. Dies if the trace cannot be begun. */
struct ctf *ctf_create(const char *folder, struct facilities *facilities);
/* A CPU's packets must come in order, and after their facilities have been read. */
void ctf_write(struct ctf *ctf, uint32_t cpu, const struct packet *packet);
/* Call this after facilities_renew(). */
void ctf_forget_types(struct ctf *ctf);
const struct ctf_totals *ctf_totals(const struct ctf *ctf);
struct ctf_totals ctf_close(struct ctf *ctf);

#endif
