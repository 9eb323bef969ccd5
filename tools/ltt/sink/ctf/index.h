/* SPDX-License-Identifier: GPL-2.0 */
/* Writes the hidden index of a CTF trace; see raw/ctf_layout.h. */
#ifndef LTT_SINK_INDEX_H
#define LTT_SINK_INDEX_H

#include "raw/ctf_layout.h"
#include "raw/definitions.h"
#include "sink/ctf/file.h"
#include "sink/ctf/label.h"

struct index_writer {
	struct file file;
	uint64_t checksum; /* of the last record */
	struct ctf_index_metadata metadata;
};

/* These return 0 or an errno value. @text is what the metadata gets for the same purpose. */
int index_create(struct index_writer *index, int folder, const struct definitions *definitions,
		 const struct ctf_label *label, const struct outbuf *text);
int index_add_class(struct index_writer *index, const struct raw_type *type, enum ctf_extra extras,
		    const struct outbuf *text);
int index_add_point(struct index_writer *index, const struct ctf_index_point *point);

#endif
