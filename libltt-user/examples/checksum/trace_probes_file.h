/* SPDX-License-Identifier: MIT */
/* What the subsystem "file" records: how each file turned out. */
#ifndef TRACE_PROBES_FILE_H
#define TRACE_PROBES_FILE_H

#include <errno.h>

#include <ltt/trace.h>

#include "file.h"

/* clang-format off */
LTT_ENUM(error, int, ltt_label(EACCES), ltt_label(EIO), ltt_label(ENOENT))

LTT_EVENT(file, summed, LTT_ARGS(const struct file *file),
	ltt_level(info),
	ltt_string(path, file->path),
	ltt_u64(bytes, file->bytes),
	ltt_hex32(crc, file->crc))

LTT_EVENT(file, failed, LTT_ARGS(const struct file *file),
	ltt_level(err),
	ltt_string(path, file->path),
	ltt_enum(error, error, file->error))
/* clang-format on */

#endif
