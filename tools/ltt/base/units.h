/* SPDX-License-Identifier: GPL-2.0 */
/* Quantities as people type them: in any letter case, and with or without a space. */
#ifndef LTT_UNITS_H
#define LTT_UNITS_H

#include <stdbool.h>
#include <stdint.h>

/* 4096, 64k, 4M, 1GiB or "2 mb". The prefixes are powers of 1024. */
bool units_parse_size(const char *text, uint64_t *bytes);
/* 0.5, 250ms, 1min, "2 hours" or 1m30s. A number alone is seconds. */
bool units_parse_duration(const char *text, uint64_t *ns);

#endif
