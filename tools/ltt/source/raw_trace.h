/* SPDX-License-Identifier: GPL-2.0 */
/* A raw trace's folder as a source. */
#ifndef LTT_RAW_TRACE_H
#define LTT_RAW_TRACE_H

#include "source/source.h"

struct source *raw_trace_open(const char *path, struct error *error);

#endif
