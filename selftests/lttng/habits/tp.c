// SPDX-License-Identifier: GPL-2.0
/* The header has been read before, as it is where it is precompiled. */
#define TRACEPOINT_DEFINE
#include "habits/tp.h"

/* checkpatch-ignore: COMPLEX_MACRO (a list) */
#define KNOWN_TO_PROBES(n) ctf_integer(int, square, square(n)) ctf_string(word, "late")
#define TRACEPOINT_CREATE_PROBES
#include "habits/tp.h"
