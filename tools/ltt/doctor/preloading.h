/* SPDX-License-Identifier: GPL-2.0 */
/* What a preloaded library will miss of a program, told before that runs. */
#ifndef LTT_PRELOADING_H
#define LTT_PRELOADING_H

#include "control/libraries.h"

/*
 * Gives error_note() what @preloads, a bit for each, will not see of the command @name. @library
 * is the file of any of them. Returns false if the dynamic linker would complain of them, or fail.
 */
bool preloading_examine(const char *name, unsigned int preloads, const char *library,
			struct error *error);

#endif
