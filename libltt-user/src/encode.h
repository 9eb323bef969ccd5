/* SPDX-License-Identifier: MIT */
#ifndef LTT_ENCODE_H
#define LTT_ENCODE_H

#include <ltt/runtime.h>

/*
 * Writes @event as a struct ltt_schema_event with its children, and returns its
 * size. With a NULL @bytes it only measures. Otherwise @bytes must be zeroed.
 */
size_t ltt_encode_event(const struct ltt_event *event, char *bytes);

#endif /* LTT_ENCODE_H */
