/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The kernel's packets, written as a CTF trace that opens at every moment.
 *
 * Unlike the other sinks, this one takes packets and not decoded events: a payload
 * is laid out in CTF as the program wrote it, so nearly all can simply be copied.
 */
#ifndef LTT_CTF_H
#define LTT_CTF_H

#include "raw/definitions.h"

struct ctf_totals {
	uint64_t events, lost, bytes;
	uint64_t malformed, undefined; /* the two causes of ltt:malformed: a misfit, no facility */
	int error; /* if not 0, the errno value that ended the writing */
	bool torn; /* and half of that write could not be removed */
};

struct ctf;

/* @folder must exist and be empty. Any number of traces may share @definitions. */
struct ctf *ctf_create(const char *folder, struct definitions *definitions, struct error *error);
/*
 * Makes ctf_write() wait for the disk, so that few pages are dirty at a time: a memory cgroup
 * cannot reclaim those. It is for packets that can wait, as a running trace's cannot.
 */
void ctf_pace(struct ctf *ctf);
/* A CPU's packets must come in order, and after their facilities have been read. */
void ctf_write(struct ctf *ctf, uint32_t cpu, const struct packet *packet);
const struct ctf_totals *ctf_totals(const struct ctf *ctf);
struct ctf_totals ctf_close(struct ctf *ctf);

#endif
