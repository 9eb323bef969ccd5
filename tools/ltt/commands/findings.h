/* SPDX-License-Identifier: GPL-2.0 */
/* A diagnosis, as the user sees it. */
#ifndef LTT_FINDINGS_H
#define LTT_FINDINGS_H

#include "base/outbuf.h"
#include "doctor/diagnosis.h"

/* All of it, as a table. */
void findings_put(struct outbuf *out, const struct diagnosis *diagnosis);
/* As messages, without what is in order. */
void findings_tell(const struct diagnosis *diagnosis);

#endif
