/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The kernel's packets, written as a CTF trace that opens at every moment.
 *
 * Unlike the other sinks, this one takes packets and not decoded events: a payload
 * is laid out in CTF as the program wrote it, so nearly all can simply be copied.
 */
#ifndef LTT_CTF_H
#define LTT_CTF_H

#include "raw/clock_step.h"
#include "raw/definitions.h"
#include "sink/ctf/label.h"

struct ctf_totals {
	uint64_t events, lost, bytes;
	uint64_t malformed, undefined; /* the two causes of ltt:malformed: a misfit, no facility */
	int error; /* if not 0, the errno value that ended the writing */
	bool torn; /* and half of that write could not be removed */
	bool gone; /* the cause is that somebody removed the folder, or a file in it */
};

struct ctf_file {
	char name[16];
	uint64_t size;
};

struct ctf;

/* @folder must exist and be empty. Any number of traces may share @definitions. */
struct ctf *ctf_create(const char *folder, struct definitions *definitions, enum ctf_layout layout,
		       struct error *error);
/* The same for a folder in @parent. Returns NULL, with errno, if it fails. */
struct ctf *ctf_create_at(int parent, const char *folder, struct definitions *definitions,
			  const struct ctf_label *label);
/* Makes @ctf, which is still empty, go on from the packets that @previous was given. */
void ctf_follow(struct ctf *ctf, const struct ctf *previous);
/*
 * Makes ctf_write() wait for the disk, so that few pages are dirty at a time: a memory cgroup
 * cannot reclaim those. It is for packets that can wait, as a running trace's cannot.
 */
void ctf_pace(struct ctf *ctf);
/* A CPU's packets must come in order, and after their facilities have been read. */
void ctf_write(struct ctf *ctf, uint32_t cpu, const struct packet *packet);
/* Leaves word for the trace's readers. */
void ctf_add_clock_step(struct ctf *ctf, const struct clock_step *step);
/* Ends the writing if a file is gone, which no write would tell. ctf_close() does this too. */
void ctf_check(struct ctf *ctf);

const struct ctf_totals *ctf_totals(const struct ctf *ctf);
const struct ctf_label *ctf_label(const struct ctf *ctf);
/* All that has been written, with the metadata first. Free it. */
struct ctf_file *ctf_list_files(const struct ctf *ctf, size_t *count);
struct ctf_totals ctf_close(struct ctf *ctf);

#endif
