/* SPDX-License-Identifier: GPL-2.0 */
/* A CTF trace of ltt's as a source, by way of its index and with no library. */
#ifndef LTT_OWN_CTF_H
#define LTT_OWN_CTF_H

#include "source/source.h"

/*
 * Sets *@source to NULL if the trace cannot be read in this way, as when it is not ltt's
 * or has no good index. That is no failure.
 */
bool own_ctf_open(const char *path, struct source **source, struct error *error);

#endif
