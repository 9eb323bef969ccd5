/* SPDX-License-Identifier: MIT */
#ifndef LTT_ENABLE_MAP_H
#define LTT_ENABLE_MAP_H

#include <stddef.h>

/* Makes a facility's enable bytes safe to read, before any site points to them. */
void ltt_enable_map_add(const char *bytes, size_t size);

/* For the child of a fork(). It is async-signal-safe, and leaves errno alone. */
void ltt_enable_map_inherit(void);

#endif /* LTT_ENABLE_MAP_H */
