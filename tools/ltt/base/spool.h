/* SPDX-License-Identifier: GPL-2.0 */
/* Records that are put aside, in a nameless file once they are many, to be read back in order. */
#ifndef LTT_SPOOL_H
#define LTT_SPOOL_H

#include <stdio.h>

#include "base/error.h"
#include "base/outbuf.h"

/* Zeroed, it is empty. */
struct spool {
	/* private: */
	struct outbuf waiting;
	FILE *file;
	int error;
};

typedef void record_handler(uint32_t tag, const char *data, size_t size, void *context);

void spool_add(struct spool *spool, uint32_t tag, const char *data, size_t size);
/* Gives back the records and frees the spool. If some could not be kept, it gives none. */
bool spool_drain(struct spool *spool, record_handler *handler, void *context, struct error *error);

#endif
