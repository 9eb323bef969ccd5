// SPDX-License-Identifier: GPL-2.0
#include "commands/trace_options.h"

#include <ctype.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <linux/magic.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/vfs.h>
#include <unistd.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "commands/command.h"
#include "base/message.h"
#include "commands/options.h"

static const char *const mode_names[] = {
	[LTT_MODE_DISCARD] = "discard",
	[LTT_MODE_OVERWRITE] = "overwrite",
	[LTT_MODE_BLOCK] = "block",
};

const char *mode_name(enum ltt_mode mode)
{
	return mode < ARRAY_SIZE(mode_names) ? mode_names[mode] : "unknown";
}

static enum ltt_mode parse_mode(const char *text)
{
	for (size_t mode = 0; mode < ARRAY_SIZE(mode_names); mode++) {
		if (!strcmp(text, mode_names[mode]))
			return mode;
	}
	die_usage("--mode takes discard, block or overwrite, not '%s'", text);
}

static __u32 parse_buffer(const char *text)
{
	uint64_t size = options_size("--buffer", text);

	if (size < LTT_BUFFER_MIN || size > LTT_BUFFER_MAX)
		die_usage("--buffer takes a size from 16k to 1G, not '%s'", text);
	return size;
}

static __u32 parse_wait(const char *text)
{
	uint64_t ms = options_duration("--wait", text) / NS_PER_MS;

	if (!ms || ms > LTT_BLOCK_MS_MAX)
		die_usage("--wait takes a time from 1ms to 10s, not '%s'", text);
	return ms;
}

static const struct passwd *find_user(const char *name)
{
#ifdef LTT_STATIC
	/* getpwnam() would load glibc's shared libraries, which a small target may lack. */
	FILE *file = fopen("/etc/passwd", "re");
	const struct passwd *user = NULL;

	if (!file)
		return NULL;
	while ((user = fgetpwent(file)) && strcmp(user->pw_name, name))
		continue;
	fclose(file);
	return user;
#else
	return getpwnam(name);
#endif
}

static uid_t parse_user(const char *text)
{
	const struct passwd *user = find_user(text);

	if (user)
		return user->pw_uid;
	if (!isdigit((unsigned char)*text))
		die_usage("there is no user '%s'. -u takes a login name or a uid.", text);
	return options_number("-u", text, 0, UINT32_MAX - 1);
}

/* @path may also be as /proc/PID/cgroup has it. */
static int open_cgroup(const char *path)
{
	static const char *const roots[] = { "", "/sys/fs/cgroup/", "/sys/fs/cgroup/unified/" };
	const char *cause = NULL;

	for (size_t i = 0; *path && i < ARRAY_SIZE(roots); i++) {
		char *full = xasprintf("%s%s", roots[i], path);
		int fd = open(full, O_RDONLY | O_DIRECTORY | O_CLOEXEC);
		struct statfs fs;

		if (fd < 0 && errno == EACCES)
			cause = "you may not open it";
		free(full);
		if (fd < 0)
			continue;
		if (!fstatfs(fd, &fs) && fs.f_type == CGROUP2_SUPER_MAGIC)
			return fd;
		close(fd);
		cause = cause ?: "it is not in a cgroup v2 file system";
	}
	die("cannot trace the cgroup '%s': %s. Name a folder under /sys/fs/cgroup, or the path in /proc/PID/cgroup.",
	    path, cause ?: "there is no such folder");
}

static void add_rule(struct selection *selection, char sign, const char *glob)
{
	size_t size = strlen(glob) + 2;

	if (!*glob)
		die_usage("-e and -x take a pattern such as 'http:*', not an empty word");
	if (++selection->num_rules > LTT_RULES_MAX ||
	    size > sizeof(selection->rules) - selection->args.rules_size)
		die_usage(
			"a trace takes at most %d patterns, of %d bytes in all. Join some with *.",
			LTT_RULES_MAX, LTT_RULES_SIZE_MAX);
	snprintf(selection->rules + selection->args.rules_size, size, "%c%s", sign, glob);
	selection->args.rules_size += size;
}

void selection_init(struct selection *selection, enum ltt_mode mode)
{
	*selection = (struct selection){
		.args = { .size = sizeof(selection->args), .mode = mode },
	};
}

void selection_set_scope(struct selection *selection, enum ltt_scope_type scope, __u32 target,
			 char *whose)
{
	if (selection->whose)
		die_usage("a trace has one scope: give only one of -p, -a, --cgroup and -u");
	selection->args.scope = scope;
	selection->args.target = target;
	selection->whose = whose;
}

bool selection_option(struct selection *selection, int option)
{
	switch (option) {
	case 'e':
	case 'x':
		add_rule(selection, option == 'e' ? '+' : '-', optarg);
		break;
	case 'l':
		selection->args.flags |= LTT_START_LEVEL;
		selection->args.level = options_level("-l", optarg);
		break;
	case 'p':
		selection_set_scope(selection, LTT_SCOPE_PROCESS,
				    options_number("-p", optarg, 1, INT_MAX),
				    xasprintf("process %s", optarg));
		break;
	case 'a':
		selection_set_scope(selection, LTT_SCOPE_ALL, 0, xstrdup("every process"));
		break;
	case 'u':
		selection_set_scope(selection, LTT_SCOPE_USER, parse_user(optarg),
				    xasprintf("the processes of user %s", optarg));
		break;
	case SELECTION_CGROUP:
		selection_set_scope(selection, LTT_SCOPE_CGROUP, open_cgroup(optarg),
				    xasprintf("cgroup %s", optarg));
		break;
	case SELECTION_BUFFER:
		selection->args.buffer_size = parse_buffer(optarg);
		break;
	case SELECTION_MODE:
		selection->args.mode = parse_mode(optarg);
		break;
	case SELECTION_WAIT:
		selection->args.block_ms = parse_wait(optarg);
		break;
	default:
		return false;
	}
	return true;
}

void selection_report_unmatched(const struct selection *selection, const struct ltt_status *status)
{
	const char *rule = selection->rules;

	for (unsigned int i = 0; i < selection->num_rules; i++, rule += strlen(rule) + 1) {
		char letter = *rule == '+' ? 'e' : 'x';
		const char *glob = rule + 1;

		if (status->rules_matched >> i & 1)
			continue;
		if (strchr(glob, ','))
			message("-%c '%s' matched no event. Give -%c once for each pattern.",
				letter, glob, letter);
		else if (strpbrk(glob, ":*?["))
			message("-%c '%s' matched no event. 'ltt list PROGRAM' shows a program's events.",
				letter, glob);
		else
			message("-%c '%s' matched no event. Names are FACILITY:EVENT, so try '%s:*' or '*:%s'.",
				letter, glob, glob, glob);
	}
}
