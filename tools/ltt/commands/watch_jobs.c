// SPDX-License-Identifier: GPL-2.0
#include "commands/watch_jobs.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <inttypes.h>
#include <paths.h>
#include <signal.h>
#include <sys/mman.h>
#include <sys/param.h>
#include <sys/stat.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/clock.h"
#include "base/descriptor.h"
#include "base/message.h"
#include "commands/snapshot.h"
#include "control/signals.h"
#include "raw/folder.h"
#include "raw/trigger_file.h"

/* For another watcher's snapshot, or a user's. */
#define PATIENCE (60 * NS_PER_SECOND)
/* A longer name is not one of our numbers. */
#define DIGITS_MAX 18
#define EXIT_CANNOT_RUN 126

static void make_folder(const char *path)
{
	struct stat status;

	if ((mkdir(path, 0700) && errno != EEXIST) || stat(path, &status))
		die("cannot make the folder %s: %s. Name another folder with -o.", path,
		    error_cause(errno));
	if (!S_ISDIR(status.st_mode))
		die("%s is a file. Name a folder with -o.", path);
	if (faccessat(AT_FDCWD, path, R_OK | W_OK | X_OK, AT_EACCESS))
		die("cannot use the folder %s: %s. Name another folder with -o.", path,
		    error_cause(errno));
	if (folder_kind(path) != FOLDER_OTHER)
		die("%s holds a trace, and snapshots need a folder of their own. Name another with -o.",
		    path);
}

void jobs_open(struct jobs *jobs)
{
	STAILQ_INIT(&jobs->waiting);
	make_folder(jobs->folder);
	jobs->number = mmap(NULL, sizeof(*jobs->number), PROT_READ | PROT_WRITE,
			    MAP_SHARED | MAP_ANONYMOUS, -1, 0);
	if (jobs->number == MAP_FAILED)
		die_out_of_memory();
}

void jobs_close(struct jobs *jobs)
{
	for (size_t i = 0; i < jobs->num_hooks; i++) {
		message("--run has not ended for %s, and goes on as process %d",
			jobs->hooks[i].snapshot, jobs->hooks[i].pid);
		free(jobs->hooks[i].snapshot);
	}
	munmap(jobs->number, sizeof(*jobs->number));
}

bool jobs_add(struct jobs *jobs, const struct firing *firing)
{
	struct incident *incident;

	if (jobs->num_waiting == JOBS_WAITING_MAX)
		return false;
	incident = incident_new(firing);
	STAILQ_INSERT_TAIL(&jobs->waiting, incident, link);
	jobs->num_waiting++;
	return true;
}

static char *path_of(const struct jobs *jobs, uint64_t number)
{
	const char *slash = jobs->folder[strlen(jobs->folder) - 1] == '/' ? "" : "/";

	return xasprintf("%s%s%" PRIu64, jobs->folder, slash, number);
}

/* Saving, in the child */

static uint64_t highest_number(const char *folder)
{
	DIR *dir = opendir(folder);
	const struct dirent *entry;
	uint64_t highest = 0;

	if (!dir)
		die_errno("cannot look in %s", folder);
	while ((entry = readdir(dir))) {
		const size_t digits = strspn(entry->d_name, "0123456789");

		if (digits <= DIGITS_MAX && !entry->d_name[digits])
			highest = MAX(highest, strtoull(entry->d_name, NULL, 10));
	}
	closedir(dir);
	return highest;
}

/* Another watcher may take the number first. A rename replaces nothing but an empty folder. */
static char *publish(const struct jobs *jobs, const char *draft)
{
	for (uint64_t number = highest_number(jobs->folder) + 1;; number++) {
		char *path = path_of(jobs, number);

		if (!rename(draft, path)) {
			*jobs->number = number;
			return path;
		}
		if (errno != ENOTEMPTY && errno != EEXIST && errno != ENOTDIR)
			die_errno("cannot name a snapshot %s", path);
		free(path);
	}
}

/* It gets its number only once it is complete, so a script may take any that it sees. */
static bool save(const struct jobs *jobs, const struct incident *incident)
{
	char *draft = xasprintf("%s/.saving-%d", jobs->folder, getpid());
	char *cause = xasprintf("by %s (--when %s)", incident->text, jobs->when);
	struct snapshot snapshot = {
		.output = { .path = draft, .force = true, .lttng = jobs->lttng },
		.cpu = incident->cpu,
	};
	struct error error = ERROR_INIT;
	bool has_cause, written;
	char *path;

	/* Somebody may have cleared the old snapshots away with their folder. */
	make_folder(jobs->folder);
	snapshot_write(&snapshot, jobs->recorder, PATIENCE);
	has_cause =
		trigger_file_write(draft, incident->time + snapshot.clock_offset, cause, &error);
	if (!has_cause)
		message("%s", error.text);
	path = publish(jobs, draft);
	snapshot.output.path = path;
	message("%s was set off by %s", path, incident->text);
	if (snapshot.kept_since > incident->since)
		message("the recorder had already overwritten that event. Give it a larger --buffer%s.",
			jobs->after ? ", or use a shorter --after" : "");
	written = snapshot_close(&snapshot);
	free(path);
	free(cause);
	free(draft);
	return written && has_cause;
}

/* The children */

static void drop_saving(struct jobs *jobs)
{
	incident_free(jobs->saving);
	jobs->saving = NULL;
	jobs->saver = 0;
}

/* The child keeps its signals blocked, so that a Ctrl-C for the watcher costs no snapshot. */
static void begin_saving(struct jobs *jobs)
{
	sigset_t all, mask;

	jobs->saving = STAILQ_FIRST(&jobs->waiting);
	STAILQ_REMOVE_HEAD(&jobs->waiting, link);
	jobs->num_waiting--;
	*jobs->number = 0;
	sigfillset(&all);
	sigprocmask(SIG_BLOCK, &all, &mask);
	jobs->saver = fork();
	if (!jobs->saver)
		_exit(save(jobs, jobs->saving) ? EXIT_SUCCESS : EXIT_FAILURE);
	sigprocmask(SIG_SETMASK, &mask, NULL);
	if (jobs->saver > 0)
		return;
	message("cannot start a process to save %s: %s", jobs->saving->text, error_cause(errno));
	jobs->num_failed++;
	drop_saving(jobs);
}

/* The shell gets the command exactly as it was typed, and all else as variables. */
static noreturn void become_hook(const struct jobs *jobs, const char *snapshot)
{
	const int nothing = open(_PATH_DEVNULL, O_RDONLY | O_CLOEXEC);

	if (nothing >= 0)
		dup2(nothing, STDIN_FILENO);
	descriptor_restore_limit();
	incident_export(jobs->saving);
	setenv("LTT_SNAPSHOT", snapshot, 1);
	execl(_PATH_BSHELL, "sh", "-c", jobs->command, NULL);
	message("cannot run " _PATH_BSHELL ": %s", error_cause(errno));
	_exit(EXIT_CANNOT_RUN);
}

static void begin_hook(struct jobs *jobs)
{
	struct hook hook = { .pid = -1, .snapshot = path_of(jobs, *jobs->number) };

	if (jobs->num_hooks == JOBS_RUNNING_MAX) {
		message("--run is left out for %s, as it is still running for %d other snapshots",
			hook.snapshot, JOBS_RUNNING_MAX);
	} else {
		hook.pid = signals_fork();
		if (hook.pid < 0)
			message("cannot start --run for %s: %s", hook.snapshot, error_cause(errno));
	}
	if (!hook.pid)
		become_hook(jobs, hook.snapshot);
	if (hook.pid > 0)
		jobs->hooks[jobs->num_hooks++] = hook;
	else
		free(hook.snapshot);
}

static void end_saving(struct jobs *jobs, int status)
{
	if (WIFSIGNALED(status))
		message("the saving of a snapshot was killed by signal %d (%s)", WTERMSIG(status),
			strsignal(WTERMSIG(status)));
	if (!*jobs->number)
		message("there is no snapshot of %s", jobs->saving->text);
	else if (jobs->command)
		begin_hook(jobs);
	jobs->num_saved += !!*jobs->number;
	jobs->num_failed += !!status;
	drop_saving(jobs);
}

static void end_hook(struct jobs *jobs, struct hook *hook, int status)
{
	if (WIFSIGNALED(status))
		message("--run was killed by signal %d (%s) for %s", WTERMSIG(status),
			strsignal(WTERMSIG(status)), hook->snapshot);
	else if (WEXITSTATUS(status))
		message("--run failed with status %d for %s", WEXITSTATUS(status), hook->snapshot);
	free(hook->snapshot);
	*hook = jobs->hooks[--jobs->num_hooks];
}

uint64_t jobs_next_due(const struct jobs *jobs)
{
	if (jobs->saver || !jobs->num_waiting)
		return UINT64_MAX;
	return STAILQ_FIRST(&jobs->waiting)->time + jobs->after;
}

void jobs_advance(struct jobs *jobs)
{
	int status;
	pid_t pid;

	while ((pid = waitpid(-1, &status, WNOHANG)) > 0) {
		if (pid == jobs->saver)
			end_saving(jobs, status);
		for (size_t i = 0; i < jobs->num_hooks; i++) {
			if (jobs->hooks[i].pid == pid)
				end_hook(jobs, &jobs->hooks[i], status);
		}
	}
	while (jobs_next_due(jobs) <= clock_now())
		begin_saving(jobs);
}
