/* SPDX-License-Identifier: GPL-2.0 */
/* What tells apart the CTF traces that are written from one trace in the kernel. */
#ifndef LTT_LABEL_H
#define LTT_LABEL_H

#include "raw/ctf_layout.h"
#include "raw/numbered.h"

struct ctf_label {
	int64_t clock_offset; /* in place of the one in the definitions' header */
	struct numbering numbering;
	enum ctf_layout layout;
};

#endif
