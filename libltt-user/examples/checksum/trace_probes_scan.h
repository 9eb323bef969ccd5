/* SPDX-License-Identifier: MIT */
/* What the subsystem "scan" records: the search for files. */
#ifndef TRACE_PROBES_SCAN_H
#define TRACE_PROBES_SCAN_H

#include <sys/stat.h>

#include <ltt/trace.h>

/* clang-format off */
LTT_EVENT(scan, found, LTT_ARGS(const char *path, const struct stat *status),
	ltt_string(path, path),
	ltt_u64(size, status->st_size))
/* clang-format on */

#endif
