// SPDX-License-Identifier: GPL-2.0
#include "event/event.h"

#include <string.h>

/* A facility's name may hold colons. The names of LTTng's kernel events have none at all. */
struct name_parts event_split_name(const char *name)
{
	const char *colon = strrchr(name, ':');

	return colon ? (struct name_parts){ colon - name, colon + 1 } :
		       (struct name_parts){ 0, name };
}

const char *event_level_name(enum ltt_level level)
{
	static const char *const names[] = { "emerg",	"alert",  "crit", "err",
					     "warning", "notice", "info" };

	return level < ARRAY_SIZE(names) ? names[level] : "debug";
}
