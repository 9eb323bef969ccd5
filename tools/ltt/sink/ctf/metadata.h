/* SPDX-License-Identifier: GPL-2.0 */
/* A CTF trace's "metadata" file. raw/ctf_layout.h has the layouts that it describes. */
#ifndef LTT_METADATA_H
#define LTT_METADATA_H

#include "raw/ctf_layout.h"
#include "raw/definitions.h"
#include "sink/ctf/file.h"
#include "sink/ctf/label.h"

/* What tells a type's classes apart in the metadata. */
struct class_form {
	enum ctf_layout layout;
	enum ctf_extra extras;
	const uint32_t *lengths; /* as for classes_obtain_fixed(), or NULL */
};

/* Whether @folder has such a file, and not merely one of that name. */
bool metadata_is_in(int folder);

/* These two take an empty @out. The first gives less than a page, and the second one line. */
void metadata_put_preamble(struct outbuf *out, const struct definitions *definitions,
			   const struct ctf_label *label);
void metadata_put_class(struct outbuf *out, uint32_t id, const struct raw_type *type,
			const struct class_form *form);

/* Adds what one of those gave. Returns 0 or an errno value. */
int metadata_append(struct file *file, const struct outbuf *text);

#endif
