/* SPDX-License-Identifier: GPL-2.0 */
/*
 * Pairs events as spans: NAME_begin with NAME_end in the same thread, and
 * whatever --span names. An end closes the latest beginning that fits it.
 */
#ifndef LTT_PAIRING_H
#define LTT_PAIRING_H

#include <stdio.h>

#include "event/span.h"

/* clang-format off */
#define PAIRING_HELP									\
	"Spans (NAME_begin and NAME_end in one thread need no option):\n"		\
	"      --span BEGIN,END        pair these two events, in one thread\n"		\
	"      --span BEGIN,END,FIELD  or wherever FIELD has the same value in both\n"
/* clang-format on */

struct pairing;

/*
 * Gets each span once, when it is no longer open. span_get() keeps it. Of two that begin at the
 * same time the outer comes first, as viewers nest those in the order in which they come.
 */
typedef void span_handler(struct span *span, void *context);
typedef void fields_writer(FILE *out, const struct values *fields);

struct pairing *pairing_new(span_handler *handler, void *context);
/* The spans' kinds go with it. */
void pairing_free(struct pairing *pairing);

/* These two come before the first entry. @text is the argument of --span. */
void pairing_add_option(struct pairing *pairing, const char *text);
void pairing_keep_fields_as(struct pairing *pairing, fields_writer *write);

/* Takes events and losses. Returns whether @entry began or ended a span. */
bool pairing_take(struct pairing *pairing, const struct entry *entry);

/* Hands over the unfinished spans, oldest first, and explains a --span that did not work. */
void pairing_finish(struct pairing *pairing);

/* The kinds of span so far, by their index. NULL after the last. */
const struct span_kind *pairing_kind(const struct pairing *pairing, size_t index);

#endif
