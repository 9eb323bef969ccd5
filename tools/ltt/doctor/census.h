/* SPDX-License-Identifier: GPL-2.0 */
/* Examines the processes that are now in a scope. Of several that are alike, it takes one. */
#ifndef LTT_CENSUS_H
#define LTT_CENSUS_H

#include <linux/ltt.h>

#include "control/unit.h"
#include "doctor/build.h"
#include "doctor/diagnosis.h"

/* Set the first three members, and zero the rest. */
struct census {
	enum ltt_scope_type scope;
	uint32_t target; /* a pid or a uid */
	const char *cgroup;

	size_t num_examined;
	size_t num_denied; /* which we may not trace */
	char *denied; /* the first one's name */
	/* Of those that can write no events, the one whose build says most. */
	char *plain;
	struct build plain_build;

	/* private: */
	struct diagnosis *diagnosis;
	dev_t device;
	struct map files, kinds, units, users;
};

/* What is found out about those that can write events goes to @diagnosis. */
void census_take(struct census *census, struct diagnosis *diagnosis);
/* Checks the settings of @unit, unless the census has. Returns whether they are a cause. */
bool census_check_unit(struct census *census, const struct unit *unit);
/* Likewise for quota_check_events(). */
void census_check_quota(struct census *census, uid_t uid, bool privileged, bool has_registered);
void census_free(struct census *census);

#endif
