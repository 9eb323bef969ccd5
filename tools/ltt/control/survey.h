/* SPDX-License-Identifier: GPL-2.0 */
/* The facilities that running processes have registered. */
#ifndef LTT_SURVEY_H
#define LTT_SURVEY_H

#include <sys/types.h>

#include "base/error.h"
#include "raw/schema.h"

/* Those of @count processes, or with none of every process that the user may trace. */
bool survey_processes(const int64_t *pids, size_t count, facility_handler *handler, void *context,
		      struct error *error);
/* The number of events that one process has registered, or -1 with errno. */
int64_t survey_count_events(pid_t pid);

#endif
