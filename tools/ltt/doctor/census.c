// SPDX-License-Identifier: GPL-2.0
#include "doctor/census.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/text.h"
#include "control/device.h"
#include "control/survey.h"
#include "doctor/file.h"
#include "doctor/quota.h"
#include "doctor/sandbox.h"
#include "doctor/service.h"

/* Takes over @key. */
static bool is_first(struct map *seen, char *key)
{
	bool *known = map_obtain_string(seen, key, sizeof(*known));
	bool first = !*known;

	*known = true;
	free(key);
	return first;
}

bool census_check_unit(struct census *census, const struct unit *unit)
{
	struct {
		bool known, is_cause;
	} *result = map_obtain_string(&census->units, unit_get(unit, "Id"), sizeof(*result));

	if (!result->known)
		result->is_cause = service_check(census->diagnosis, unit, census->device);
	result->known = true;
	return result->is_cause;
}

void census_check_quota(struct census *census, uid_t uid, bool privileged, bool has_registered)
{
	if (census->device &&
	    is_first(&census->users, xasprintf("%u %d %d", uid, privileged, has_registered)))
		quota_check_events(census->diagnosis, uid, privileged, has_registered);
}

static void check_quota(struct census *census, const struct process_status *process,
			bool has_registered)
{
	if (process_has_own(process, "user"))
		diagnosis_add(census->diagnosis, FINDING_UNKNOWN,
			      "the quota of %s, which is that of whoever made its user namespace",
			      process->name);
	else
		census_check_quota(census, process->uid, quota_is_privileged(process->capabilities),
				   has_registered);
}

/* The unit of a container is its manager's making, and no place for a drop-in. */
static bool open_unit(struct unit *unit, const struct process_status *process)
{
	return !sandbox_is_container(process) && service_of_cgroup(unit, process->cgroup) &&
	       (!process_has_own(process, "pid") || !strcmp(unit_get(unit, "PrivatePIDs"), "yes"));
}

/* Returns whether it found why the process does not have the device open. */
static bool check_way_in(struct census *census, const struct process_status *process,
			 bool has_registered)
{
	struct diagnosis *diagnosis = census->diagnosis;
	struct unit opened = {};
	const struct unit *unit = open_unit(&opened, process) ? &opened : NULL;
	bool found = unit && census_check_unit(census, unit);

	if (!found && census->device) {
		found = sandbox_check_device(diagnosis, process, unit, census->device) ||
			(!has_registered && sandbox_check_start(diagnosis, process, unit));
		if (!found)
			sandbox_check_policy(diagnosis, process);
	}
	unit_close(&opened);
	return found;
}

static void explain_unregistered(struct diagnosis *diagnosis, const struct process_status *process,
				 const struct build *build)
{
	/* A process that is not asleep may still be on its way to main(). */
	if (!(build->traits & BUILT_SITES) || !process->is_asleep) {
		diagnosis_add(diagnosis, FINDING_NOTE, "%s has registered no events so far",
			      process->name);
		return;
	}
	diagnosis_add(diagnosis, FINDING_UNKNOWN, "the rules of SELinux, AppArmor and Landlock");
	diagnosis_add(
		diagnosis, FINDING_CAUSE,
		"%s failed to register its events when it started, for a reason that was not found",
		process->name);
	diagnosis_add(diagnosis, FINDING_CURE,
		      "Restart the program. If it fails again, see to what was not checked.");
}

static void examine_writer(struct census *census, const struct process_status *process,
			   const struct build *build, int64_t registered)
{
	struct diagnosis *diagnosis = census->diagnosis;
	const size_t causes = diagnosis->causes;
	bool explained = false;

	diagnosis->met_events = true;
	if (registered)
		diagnosis_add(diagnosis, FINDING_NOTE, "%s has registered %s event%s",
			      process->name, text_count(registered).text, text_plural(registered));
	else
		build_explain(diagnosis, build, process->name, true);

	if (census->device && process_holds(process, census->device))
		diagnosis_add(diagnosis, FINDING_GOOD, "%s has " LTT_DEVICE_PATH " open",
			      process->name);
	else
		explained = check_way_in(census, process, registered);
	if (!census->device) {
		diagnosis_add(
			diagnosis, FINDING_NOTE,
			"a program registers its events when it starts, so restart %s if it is older than the module",
			process->name);
		return;
	}
	if (!explained)
		sandbox_check_seccomp(diagnosis, process);
	check_quota(census, process, registered);
	if (!registered && !explained && diagnosis->causes == causes)
		explain_unregistered(diagnosis, process, build);
}

/* Takes over @build. */
static void keep_plain(struct census *census, const struct process_status *process,
		       struct build *build)
{
	const struct build *kept = &census->plain_build;

	if (census->plain &&
	    (kept->traits || !(build->traits || (build->unread && !kept->unread)))) {
		build_free(build);
		return;
	}
	free(census->plain);
	build_free(&census->plain_build);
	census->plain = xstrdup(process->name);
	census->plain_build = *build;
}

static bool is_new_kind(struct census *census, const struct process_status *process,
			int64_t registered)
{
	struct stat program = {}, mounts = {};

	file_stat(&program, "/proc/%d/exe", process->pid);
	file_stat(&mounts, "/proc/%d/ns/mnt", process->pid);
	return is_first(&census->kinds, xasprintf("%ju %ju %u %jd %s", (uintmax_t)program.st_ino,
						  (uintmax_t)mounts.st_ino, process->uid,
						  (intmax_t)registered, process->cgroup));
}

static bool is_wide(const struct census *census)
{
	return census->scope == LTT_SCOPE_ALL || census->scope == LTT_SCOPE_USER;
}

static void examine(struct census *census, const struct process_status *process)
{
	int64_t registered = census->device ? survey_count_events(process->pid) : 0;
	struct build build = {};

	if (registered < 0) {
		if (errno == EPERM && !census->num_denied++)
			census->denied = xstrdup(process->name);
		return;
	}
	/* Another ltt, such as a recorder, has the library but is not meant to write. */
	if (!registered && process_runs_same(process->pid, getpid()))
		return;

	census->num_examined++;
	if (!registered)
		build_of_process(&build, process->pid, !is_wide(census), &census->files);
	if (!registered && !build_can_write(&build)) {
		keep_plain(census, process, &build);
		return;
	}
	if (is_new_kind(census, process, registered))
		examine_writer(census, process, &build, registered);
	build_free(&build);
}

static bool is_in_scope(const struct census *census, const struct process_status *process)
{
	switch (census->scope) {
	case LTT_SCOPE_PROCESS:
		return process->pid == (pid_t)census->target ||
		       process_descends_from(process, census->target);
	case LTT_SCOPE_CGROUP:
		return process_in_cgroup(process, census->cgroup);
	case LTT_SCOPE_USER:
		return process->uid == census->target;
	default:
		return true;
	}
}

void census_take(struct census *census, struct diagnosis *diagnosis)
{
	DIR *processes = opendir("/proc");
	const struct dirent *entry;

	census->diagnosis = diagnosis;
	census->device = device_number();
	if (!processes || access("/proc/self", F_OK))
		diagnosis_add(diagnosis, FINDING_UNKNOWN, "any process: cannot read /proc: %s",
			      error_cause(errno));
	while (processes && (entry = readdir(processes))) {
		pid_t pid = atoi(entry->d_name);
		struct process_status process;

		if (pid <= 0 || pid == getpid() || !process_open(&process, pid))
			continue;
		if (is_in_scope(census, &process))
			examine(census, &process);
		process_close(&process);
	}
	if (processes)
		closedir(processes);
}

void census_free(struct census *census)
{
	map_clear(&census->users);
	map_clear(&census->units);
	map_clear(&census->kinds);
	map_clear(&census->files);
	build_free(&census->plain_build);
	free(census->plain);
	free(census->denied);
}
