/* SPDX-License-Identifier: GPL-2.0 */
/* --with, which preloads libraries into COMMAND. */
#ifndef LTT_WITH_OPTION_H
#define LTT_WITH_OPTION_H

#include "control/session.h"

#define WITH_HELP                                                                              \
	"      --with LIST      also record these from COMMAND, which needs no tracepoints:\n" \
	"                         malloc     allocations\n"                                    \
	"                         mutex      waits for a mutex, as spans\n"                    \
	"                         functions  calls, as spans, if it was built with\n"          \
	"                                    -finstrument-functions\n"

void with_option_take(struct session *session, const char *list);
/* Adds the libraries to COMMAND's environment, or dies. */
void with_option_apply(struct session *session, struct error *error);

#endif
