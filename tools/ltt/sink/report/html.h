/* SPDX-License-Identifier: GPL-2.0 */
/* The page around the data: the files in web/, which are built into the command. */
#ifndef LTT_REPORT_HTML_H
#define LTT_REPORT_HTML_H

#include "base/outbuf.h"

extern const char report_head[], report_style[], report_script[];

void html_put_before_data(struct outbuf *out);
void html_put_after_data(struct outbuf *out);

#endif
