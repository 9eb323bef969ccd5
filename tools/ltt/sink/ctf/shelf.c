// SPDX-License-Identifier: GPL-2.0
#include "sink/ctf/shelf.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <sys/stat.h>
#include <unistd.h>

#include "base/alloc.h"

/* A closed trace, with all that we wrote there. */
struct shelf_member {
	TAILQ_ENTRY(shelf_member) link;
	uint64_t number;
	struct ctf_totals totals;
	struct ctf_file *files;
	size_t num_files;
};

void shelf_init(struct shelf *shelf, struct trace_dir *dir, uint64_t keep, enum ctf_layout layout)
{
	*shelf = (struct shelf){ .dir = dir, .keep = keep, .layout = layout };
	TAILQ_INIT(&shelf->closed);
}

static void free_member(struct shelf_member *member)
{
	if (member)
		free(member->files);
	free(member);
}

/* A name alone proves nothing: somebody may have put a file of their own in place of ours. */
static bool is_there(int folder, const struct ctf_file *file)
{
	struct stat status;

	return !fstatat(folder, file->name, &status, AT_SYMLINK_NOFOLLOW) &&
	       S_ISREG(status.st_mode) && (uint64_t)status.st_size == file->size;
}

static bool has_only_ours(DIR *dir, const struct shelf_member *member)
{
	const struct dirent *entry;
	size_t others = 0;

	while ((entry = readdir(dir)))
		others += strcmp(entry->d_name, ".") && strcmp(entry->d_name, "..");
	for (size_t i = 0; i < member->num_files; i++)
		others -= is_there(dirfd(dir), &member->files[i]);
	return !others;
}

/*
 * A folder that holds more than our files stays under its name. It ceases to be a trace at
 * once, as the metadata goes first. Returns 0 or an errno value, which is then ENOTEMPTY.
 */
static int remove_member(int parent, const struct shelf_member *member)
{
	const struct short_text name = numbered_name(member->number);
	DIR *dir = trace_dir_enter(parent, name.text);
	bool hidden;
	int err = 0;

	/* Its owner is free to move a finished folder, or to put a link in its place. */
	if (!dir)
		return errno == ENOENT || errno == ENOTDIR || errno == ELOOP ? 0 : errno;
	hidden = has_only_ours(dir, member) &&
		 !renameat(parent, name.text, parent, TRACE_DIR_GOING);
	for (size_t i = 0; i < member->num_files && !err; i++) {
		if (is_there(dirfd(dir), &member->files[i]) &&
		    unlinkat(dirfd(dir), member->files[i].name, 0))
			err = errno;
	}
	closedir(dir);
	if (!err && unlinkat(parent, hidden ? TRACE_DIR_GOING : name.text, AT_REMOVEDIR))
		err = errno;
	if (err && hidden)
		renameat(parent, TRACE_DIR_GOING, parent, name.text);
	return err == ENOENT ? 0 : err;
}

static void *sweep(void *context)
{
	struct shelf *shelf = context;

	if (shelf->doomed)
		shelf->removal_error = remove_member(trace_dir_fd(shelf->dir), shelf->doomed);
	if (shelf->drops_old_trace)
		trace_dir_drop_old(shelf->dir);
	return NULL;
}

static void await_sweep(struct shelf *shelf, struct error *error)
{
	if (shelf->sweeping)
		pthread_join(shelf->sweeper, NULL);
	shelf->sweeping = false;
	if (shelf->removal_error == ENOTEMPTY)
		error_note(error, "%s/%s stays, with only the files that ltt did not write",
			   shelf->dir->path, numbered_name(shelf->doomed->number).text);
	else if (shelf->removal_error)
		error_note(error, "cannot remove %s/%s: %s", shelf->dir->path,
			   numbered_name(shelf->doomed->number).text,
			   error_cause(shelf->removal_error));
	shelf->removal_error = 0;
	free_member(shelf->doomed);
	shelf->doomed = NULL;
}

void shelf_sweep(struct shelf *shelf, bool old_trace, struct error *error)
{
	sigset_t all, mask;

	await_sweep(shelf, error);
	shelf->drops_old_trace = old_trace && shelf->dir->replaces && !shelf->dropped_old_trace;
	shelf->dropped_old_trace |= shelf->drops_old_trace;
	if (shelf->keep && shelf->count - shelf->num_removed > shelf->keep) {
		shelf->doomed = TAILQ_FIRST(&shelf->closed);
		TAILQ_REMOVE(&shelf->closed, shelf->doomed, link);
		shelf->num_removed++;
		shelf->events_removed += shelf->doomed->totals.events;
		shelf->bytes_removed += shelf->doomed->totals.bytes;
	}
	if (!shelf->doomed && !shelf->drops_old_trace)
		return;
	sigfillset(&all);
	pthread_sigmask(SIG_BLOCK, &all, &mask);
	shelf->sweeping = !pthread_create(&shelf->sweeper, NULL, sweep, shelf);
	pthread_sigmask(SIG_SETMASK, &mask, NULL);
	if (!shelf->sweeping)
		sweep(shelf);
}

void shelf_free(struct shelf *shelf, struct error *error)
{
	struct shelf_member *member;

	await_sweep(shelf, error);
	while ((member = TAILQ_FIRST(&shelf->closed))) {
		TAILQ_REMOVE(&shelf->closed, member, link);
		free_member(member);
	}
}

/* Passes over any that somebody else has taken. */
static uint64_t next_number(const struct shelf *shelf)
{
	uint64_t number = shelf->last + 1;
	struct stat status;

	while (!fstatat(trace_dir_fd(shelf->dir), numbered_name(number).text, &status,
			AT_SYMLINK_NOFOLLOW))
		number++;
	return number;
}

struct ctf *shelf_add(struct shelf *shelf, struct definitions *definitions, int64_t clock_offset,
		      bool is_snapshot, struct error *error)
{
	const uint64_t number = next_number(shelf);
	const struct numbering numbering = { is_snapshot ? 0 : number, is_snapshot ? number : 0 };
	const int parent = trace_dir_fd(shelf->dir);
	struct ctf *ctf;
	int err;

	/* Only so does the disk never hold more than one trace too many. */
	await_sweep(shelf, error);
	if (mkdirat(parent, TRACE_DIR_COMING, 0700))
		return NULL;
	ctf = ctf_create_at(parent, TRACE_DIR_COMING, definitions,
			    &(struct ctf_label){ clock_offset, numbering, shelf->layout });
	if (ctf && !renameat(parent, TRACE_DIR_COMING, parent, numbered_name(number).text)) {
		shelf->last = number;
		shelf->count++;
		return ctf;
	}
	err = errno;
	if (ctf)
		ctf_close(ctf);
	trace_dir_remove(parent, TRACE_DIR_COMING);
	errno = err;
	return NULL;
}

struct ctf_totals shelf_close(struct shelf *shelf, struct ctf *ctf)
{
	const struct numbering *numbering = &ctf_label(ctf)->numbering;
	struct shelf_member *member;

	if (!shelf->keep)
		return ctf_close(ctf);
	member = xcalloc(1, sizeof(*member));
	member->number = numbering->rotation ?: numbering->snapshot;
	member->files = ctf_list_files(ctf, &member->num_files);
	member->totals = ctf_close(ctf);
	TAILQ_INSERT_TAIL(&shelf->closed, member, link);
	return member->totals;
}

void shelf_withdraw(struct shelf *shelf)
{
	struct shelf_member *member = TAILQ_LAST(&shelf->closed, shelf_members);

	if (member)
		TAILQ_REMOVE(&shelf->closed, member, link);
	free_member(member);
	trace_dir_remove_numbered(trace_dir_fd(shelf->dir), numbered_name(shelf->last).text);
	shelf->count--;
	shelf->last--;
}
