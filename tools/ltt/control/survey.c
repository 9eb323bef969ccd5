// SPDX-License-Identifier: GPL-2.0
#include "control/survey.h"

#include <dirent.h>
#include <errno.h>
#include <stdlib.h>
#include <sys/ioctl.h>

#include "base/alloc.h"
#include "base/map.h"
#include "control/device.h"

struct survey {
	int device;
	facility_handler *handler;
	void *context;
	struct ltt_definition *definition; /* with room for LTT_DEFINITION_MAX */
	struct map seen; /* by the facility's id */
};

static void take_definition(struct survey *survey)
{
	const struct ltt_definition *definition = survey->definition;
	const char *name = (const char *)(definition + 1);
	bool *seen = map_obtain(&survey->seen, &definition->fac_id, sizeof(definition->fac_id),
				sizeof(*seen));

	if (!*seen)
		survey->handler(
			&(struct schema_facility){ name, definition->num_events,
						   (const uint8_t *)name + definition->name_size,
						   definition->schema_size },
			survey->context);
	*seen = true;
}

/* Fails with errno. */
static bool take_process(struct survey *survey, pid_t pid)
{
	struct ltt_list_args args = {
		.size = sizeof(args),
		.pid = pid,
		.buffer_size = LTT_DEFINITION_MAX,
		.buffer = (uintptr_t)survey->definition,
	};

	for (; !ioctl(survey->device, LTT_IOC_LIST, &args); args.after = survey->definition->fac_id)
		take_definition(survey);
	return errno == ENOENT;
}

static bool take_named_process(struct survey *survey, pid_t pid, struct error *error)
{
	if (take_process(survey, pid))
		return true;
	if (errno == ESRCH)
		return error_set(error, "there is no process %d", pid);
	if (errno == EPERM)
		return error_set(
			error,
			"you may not trace process %d: only your own, and none that is setuid or not dumpable. Use sudo.",
			pid);
	return error_set_errno(error, "cannot list process %d", pid);
}

static bool take_system(struct survey *survey, struct error *error)
{
	DIR *processes = opendir("/proc");
	const struct dirent *entry;
	bool whole = true;

	if (!processes)
		return error_set_errno(error, "cannot read /proc");
	while (whole && (entry = readdir(processes))) {
		pid_t pid = atoi(entry->d_name);

		if (pid > 0 && !take_process(survey, pid) && errno != ESRCH && errno != EPERM)
			whole = error_set_errno(error, "cannot list process %d", pid);
	}
	closedir(processes);
	return whole;
}

bool survey_processes(const int64_t *pids, size_t count, facility_handler *handler, void *context,
		      struct error *error)
{
	struct survey survey = { .device = device_fd(error),
				 .handler = handler,
				 .context = context };
	bool whole;

	if (survey.device < 0)
		return false;
	survey.definition = xcalloc(1, LTT_DEFINITION_MAX);
	whole = count || take_system(&survey, error);
	for (size_t i = 0; whole && i < count; i++)
		whole = take_named_process(&survey, pids[i], error);
	map_clear(&survey.seen);
	free(survey.definition);
	return whole;
}

static void count_events(const struct schema_facility *facility, void *count)
{
	*(int64_t *)count += facility->num_events;
}

int64_t survey_count_events(pid_t pid)
{
	int64_t count = 0;
	struct survey survey = { .device = device_fd(&(struct error){}),
				 .handler = count_events,
				 .context = &count,
				 .definition = xmalloc(LTT_DEFINITION_MAX) };
	int err = take_process(&survey, pid) ? 0 : errno;

	map_clear(&survey.seen);
	free(survey.definition);
	errno = err;
	return err ? -1 : count;
}
