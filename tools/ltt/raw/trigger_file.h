/* SPDX-License-Identifier: GPL-2.0 */
/*
 * The file in which a snapshot says what set it off. It is hidden, so CTF's readers do not take
 * it for a stream. Its one line has the nanoseconds since 1970, a space, and text.
 */
#ifndef LTT_TRIGGER_FILE_H
#define LTT_TRIGGER_FILE_H

#include <stdint.h>

#include "base/error.h"

#define TRIGGER_FILE ".trigger"

bool trigger_file_write(const char *folder, int64_t time, const char *text, struct error *error);
/* The local date and time, and the text, which may hold any bytes. NULL if there is none. */
char *trigger_file_read(const char *folder);

#endif
