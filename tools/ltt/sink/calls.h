/* SPDX-License-Identifier: GPL-2.0 */
/* The names of system calls, for the machine that was traced. They come from libseccomp. */
#ifndef LTT_CALLS_H
#define LTT_CALLS_H

#include <stdint.h>

/*
 * @abi is an AUDIT_ARCH_* value. Returns NULL if the name is not known, as it never is in a
 * build without libseccomp. The name lasts until the next call.
 */
const char *call_name(uint32_t abi, int32_t number);

#endif
