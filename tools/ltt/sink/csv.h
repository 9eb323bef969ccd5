/* SPDX-License-Identifier: GPL-2.0 */
/* The cells of a CSV file, as RFC 4180 has them, made safe for a spreadsheet and a terminal. */
#ifndef LTT_CSV_H
#define LTT_CSV_H

#include "event/values.h"

/* Text that a spreadsheet would take for a formula or a number gets an apostrophe before it. */
void csv_put_text(struct outbuf *out, const char *text, size_t length);
void csv_put_value(struct outbuf *out, const struct value *value);

static inline void csv_put_string(struct outbuf *out, const char *string)
{
	csv_put_text(out, string, strlen(string));
}

#endif
