// SPDX-License-Identifier: GPL-2.0
#include "commands/trace_options.h"

#include <ctype.h>
#include <inttypes.h>
#include <pwd.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

#include "base/alloc.h"
#include "base/clock.h"
#include "base/message.h"
#include "control/cgroup.h"
#include "control/unit.h"

static const char *const mode_names[] = {
	[LTT_MODE_DISCARD] = "discard",
	[LTT_MODE_OVERWRITE] = "overwrite",
	[LTT_MODE_BLOCK] = "block",
};

const char *mode_name(enum ltt_mode mode)
{
	return mode < ARRAY_SIZE(mode_names) ? mode_names[mode] : "unknown";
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

static void set_scope(struct trace_request *request, enum ltt_scope_type scope, __u32 target,
		      char *whose)
{
	if (request->whose)
		die_usage(
			"a trace has one scope: give only one of -p, -a, -u, --cgroup and --unit");
	trace_request_set_scope(request, scope, target, whose);
}

static void set_cgroup(struct trace_request *request, const char *path, char *whose)
{
	struct error error = ERROR_INIT;
	int fd = cgroup_open(path, &request->below, &error);

	if (fd < 0)
		die_error(&error);
	set_scope(request, LTT_SCOPE_CGROUP, fd, whose);
}

static void set_unit(struct trace_request *request, const char *name)
{
	struct error error = ERROR_INIT;
	char *path = unit_cgroup(name, &error);

	if (!path)
		die_error(&error);
	request->unit = name;
	set_cgroup(request, path, xasprintf("unit %s", name));
	free(path);
}

static void set_process(struct trace_request *request, const char *text)
{
	struct ids pids = {};

	options_ids("-p", text, 1, &pids);
	if (pids.count > 1 || (request->whose && request->args.scope == LTT_SCOPE_PROCESS))
		die_usage(
			"a trace follows one process and its descendants, so -p takes one pid. For several, name their parent, or use --cgroup or -u.");
	set_scope(request, LTT_SCOPE_PROCESS, *pids.items,
		  xasprintf("process %" PRId64, *pids.items));
	free(pids.items);
}

void trace_options_init(struct trace_request *request, enum ltt_mode mode)
{
	*request = (struct trace_request){
		.args = { .size = sizeof(request->args), .flags = LTT_START_LANES, .mode = mode },
	};
}

bool trace_options_take(struct trace_request *request, int option)
{
	switch (option) {
	case 'e':
	case 'x':
		if (!*optarg)
			die_usage("-e and -x take a pattern such as 'http:*', not an empty word");
		patterns_add(&request->patterns, optarg, option == 'x');
		break;
	case 'l':
		request->args.flags |= LTT_START_LEVEL;
		request->args.level = options_level("-l", optarg);
		break;
	case OPTION_SCHED:
		request->args.flags |= LTT_START_SCHED;
		break;
	case 'p':
		set_process(request, optarg);
		break;
	case 'a':
		set_scope(request, LTT_SCOPE_ALL, 0, xstrdup("every process"));
		break;
	case 'u':
		set_scope(request, LTT_SCOPE_USER, parse_user(optarg),
			  xasprintf("the processes of user %s", optarg));
		break;
	case OPTION_CGROUP:
		set_cgroup(request, optarg, xasprintf("cgroup %s", optarg));
		break;
	case OPTION_UNIT:
		set_unit(request, optarg);
		break;
	case OPTION_BUFFER:
		request->args.buffer_size = parse_buffer(optarg);
		break;
	case OPTION_MODE:
		request->args.mode = options_choice("--mode", optarg, mode_names,
						    ARRAY_SIZE(mode_names),
						    "discard, block or overwrite");
		break;
	case OPTION_NO_LANES:
		request->args.flags &= ~LTT_START_LANES;
		break;
	case OPTION_WAIT:
		request->args.block_ms = parse_wait(optarg);
		break;
	default:
		return false;
	}
	return true;
}

void trace_options_finish(struct trace_request *request)
{
	if (request->args.block_ms && request->args.mode != LTT_MODE_BLOCK)
		die_usage("--wait needs --mode block, since no other mode makes a program wait");
	if (!rules_compile(&request->rules, &request->patterns))
		die_usage(
			"a trace takes at most %d patterns, of %d bytes in all. Join some with *.",
			LTT_RULES_MAX, LTT_RULES_SIZE_MAX);
	for (size_t i = 0; i < request->patterns.count; i++) {
		const struct pattern *pattern = &request->patterns.items[i];

		if (pattern->cut_short)
			message("with this many patterns, '%s' cannot stand for a span. If it is one, give '%s_*'.",
				*pattern->globs, *pattern->globs);
	}
}
