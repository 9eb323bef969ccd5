/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LTT_COMPARISON_TEXT_H
#define LTT_COMPARISON_TEXT_H

#include "event/comparison.h"

void comparison_text_write(struct outbuf *out, const struct comparison *comparison, bool colour);

#endif
