/* SPDX-License-Identifier: GPL-2.0 */
/* The event classes of one CTF trace, which are declared as they are first needed. */
#ifndef LTT_CLASSES_H
#define LTT_CLASSES_H

#include "base/map.h"
#include "sink/ctf/index.h"
#include "sink/ctf/label.h"

/*
 * A type has a class for each variant. That is an enum ctf_extra, and above it a hash
 * of which texts are empty. babeltrace2 2.0.4 shows an empty text as the value that
 * the field last had, so such events get a class in which it never has another.
 */
#define VARIANT_NO_PROCNAME (CTF_EXTRAS + 1)
#define VARIANT_TEXTS_UNIT (2 * VARIANT_NO_PROCNAME)

struct classes {
	struct file metadata;
	struct index_writer index;
	struct definitions *definitions;
	enum ctf_layout layout;
	struct map by_type;
	uint32_t count;
};

/* Makes the two files. Returns 0 or an errno value; close it in either case. */
int classes_create(struct classes *classes, int folder, struct definitions *definitions,
		   const struct ctf_label *label);
/* Returns 0 or an errno value. */
int classes_close(struct classes *classes);

/* Returns the class's id. Nothing is written if *@err is set, and a failure sets it. */
uint32_t classes_obtain(struct classes *classes, struct raw_type *type, uint64_t variant, int *err);
/*
 * The same, with each sequence declared as an array if it has one of @lengths, which are by field,
 * and otherwise 0. A type that has too many such classes gets the one with sequences.
 */
uint32_t classes_obtain_fixed(struct classes *classes, struct raw_type *type, uint64_t variant,
			      const uint32_t *lengths, int *err);
/* Lets go of the types that can have no more events. */
void classes_forget_retired(struct classes *classes);

#endif
