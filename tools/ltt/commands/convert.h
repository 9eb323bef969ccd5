/* SPDX-License-Identifier: GPL-2.0 */
/* Raw traces, as copied from debugfs, turned into CTF. */
#ifndef LTT_CONVERT_H
#define LTT_CONVERT_H

#include <stdbool.h>

bool convert_is_raw(const char *folder);

/*
 * Writes @raw as CTF into the empty folder @ctf, which must exist. Damage is
 * named on stderr and skipped, and the result is then false. Dies if nothing
 * can be read or written.
 */
bool convert_raw(const char *raw, const char *ctf);

#endif
