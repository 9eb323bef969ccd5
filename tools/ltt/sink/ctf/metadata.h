/* SPDX-License-Identifier: GPL-2.0 */
/* A CTF trace's "metadata" file. stream.h has the layouts that it describes. */
#ifndef LTT_METADATA_H
#define LTT_METADATA_H

#include "raw/definitions.h"
#include "sink/ctf/file.h"

#define METADATA_FILE "metadata"

/* What a class has beside its type's fields. */
enum class_extra {
	CLASS_IDENTITY = 1 << 0, /* struct ctf_identity, before them */
	CLASS_CUT = 1 << 1, /* a true byte, after them */
};

/* Whether @folder has such a file, and not merely one of that name. */
bool metadata_is_in(int folder);

/* These return 0 or an errno value. */
int metadata_begin(struct file *file, const struct ltt_trace_header *trace);
int metadata_declare(struct file *file, uint32_t id, const struct event_type *type,
		     enum class_extra extras);

#endif
