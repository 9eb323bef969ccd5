// SPDX-License-Identifier: GPL-2.0
#include "doctor/service.h"

#include <ctype.h>
#include <fnmatch.h>
#include <linux/ltt.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>
#include <sys/syscall.h>

#include "base/alloc.h"
#include "base/outbuf.h"
#include "base/text.h"

#define DEVICE_FOLDER "/dev"

/* What libltt-user cannot do without. */
static const char *const needed_calls[] = {
	"ioctl",
	"openat",
#ifdef SYS_newfstatat
	"newfstatat",
#endif
};

/* What a unit lacks. Each is one line, which gives no more than that. */
struct drop_in {
	bool bind, allow;
	struct outbuf calls;
};

static bool is(const struct unit *unit, const char *key, const char *value)
{
	return !strcmp(unit_get(unit, key), value);
}

/* Whether a list has @word, apart from systemd's signs before it and options after a colon. */
static bool lists(const struct unit *unit, const char *key, const char *word)
{
	for (const char *line = NULL; (line = unit_next(unit, key, line));) {
		for (const char *at = line; *at; at += strcspn(at, " ")) {
			at += strspn(at, " ~+-");
			if (strcspn(at, " :") == strlen(word) && !strncmp(at, word, strlen(word)))
				return true;
		}
	}
	return false;
}

static bool lists_device(const struct unit *unit, const char *key)
{
	return lists(unit, key, LTT_DEVICE_PATH) || lists(unit, key, DEVICE_FOLDER);
}

/* A device can be written to through a read-only mount too. */
bool service_binds_device(const struct unit *unit)
{
	return lists_device(unit, "BindPaths") || lists_device(unit, "BindReadOnlyPaths");
}

static bool has_own_root(const struct unit *unit)
{
	return *unit_get(unit, "RootDirectory") || *unit_get(unit, "RootImage");
}

/* The setting that gives it a /dev of its own, or NULL. */
static const char *hiding_setting(const struct unit *unit)
{
	if (is(unit, "PrivateDevices", "yes"))
		return "PrivateDevices=yes";
	if (lists(unit, "TemporaryFileSystem", DEVICE_FOLDER))
		return "TemporaryFileSystem=" DEVICE_FOLDER;
	if (has_own_root(unit) && !is(unit, "MountAPIVFS", "yes"))
		return "a root of its own and MountAPIVFS=no";
	return NULL;
}

static void check_mounts(struct diagnosis *diagnosis, const struct unit *unit,
			 struct drop_in *drop_in)
{
	const char *id = unit_get(unit, "Id"), *setting = hiding_setting(unit);

	if (lists_device(unit, "InaccessiblePaths")) {
		diagnosis_add(diagnosis, FINDING_CAUSE,
			      "%s hides " LTT_DEVICE_PATH " with InaccessiblePaths=", id);
		diagnosis_add(diagnosis, FINDING_CURE,
			      "Take it out of that list, which no drop-in can shorten. Then run:");
		service_add_restart(diagnosis, unit, true);
	}
	drop_in->bind = setting && !service_binds_device(unit);
	if (drop_in->bind)
		diagnosis_add(diagnosis, FINDING_CAUSE,
			      "%s has %s, so there is no " LTT_DEVICE_PATH " for it", id, setting);
}

/* @rule is a path or a group, a space, and letters for what it allows. */
static bool allows_device(const char *rule, dev_t device)
{
	const char *rights = strrchr(rule, ' ');
	struct stat status;
	char *name;
	bool allows;

	if (!rights || !strchr(rights, 'r') || !strchr(rights, 'w'))
		return false;
	name = xasprintf("%.*s", (int)(rights - rule), rule);
	allows = !strcmp(name, LTT_DEVICE_PATH) || !fnmatch(name, "char-misc", 0) ||
		 (*name == '/' && !stat(name, &status) && S_ISCHR(status.st_mode) &&
		  status.st_rdev == device);
	free(name);
	return allows;
}

static void check_policy(struct diagnosis *diagnosis, const struct unit *unit, dev_t device,
			 struct drop_in *drop_in)
{
	const char *policy = unit_get(unit, "DevicePolicy"), *id = unit_get(unit, "Id");
	const bool by_default = !*policy || !strcmp(policy, "auto");

	/* Here all devices are allowed, and a first DeviceAllow= would forbid the others. */
	if (by_default && !*unit_get(unit, "DeviceAllow"))
		return;
	for (const char *rule = NULL; (rule = unit_next(unit, "DeviceAllow", rule));) {
		if (allows_device(rule, device))
			return;
	}
	drop_in->allow = true;
	if (by_default)
		diagnosis_add(
			diagnosis, FINDING_CAUSE,
			"%s may open only the devices of its DeviceAllow=%s, and " LTT_DEVICE_PATH
			" is not among them",
			id,
			is(unit, "ProtectClock", "yes") ? ", which ProtectClock=yes can imply" :
							  "");
	else
		diagnosis_add(diagnosis, FINDING_CAUSE,
			      "%s has DevicePolicy=%s%s, so it may not open " LTT_DEVICE_PATH, id,
			      policy,
			      is(unit, "PrivateDevices", "yes") && !strcmp(policy, "closed") ?
				      ", which PrivateDevices=yes implies" :
				      "");
}

/* systemctl gives the filter with its groups expanded. One line adds to either kind of list. */
static void check_calls(struct diagnosis *diagnosis, const struct unit *unit,
			struct drop_in *drop_in)
{
	const char *filter = unit_get(unit, "SystemCallFilter"), *id = unit_get(unit, "Id");
	struct outbuf *calls = &drop_in->calls;

	if (!*filter || !strcmp(filter, "~"))
		return;
	for (size_t i = 0; i < ARRAY_SIZE(needed_calls); i++) {
		if (lists(unit, "SystemCallFilter", needed_calls[i]) == (*filter == '~'))
			put_format(calls, "%s%s", outbuf_size(calls) ? " " : "", needed_calls[i]);
	}
	if (outbuf_size(calls))
		diagnosis_add(diagnosis, FINDING_CAUSE,
			      "the SystemCallFilter= of %s forbids %.*s, which ltt needs", id,
			      (int)outbuf_size(calls), calls->start);
	else
		diagnosis_add(diagnosis, FINDING_GOOD,
			      "the SystemCallFilter= of %s allows the calls that ltt needs", id);
}

/* The only character of a unit's name that a shell would change is the backslash. */
void service_add_restart(struct diagnosis *diagnosis, const struct unit *unit, bool reload)
{
	const char *id = unit_get(unit, "Id"), *quote = strchr(id, '\\') ? "'" : "";

	diagnosis_add(diagnosis, FINDING_VERBATIM, "%ssystemctl try-restart %s%s%s",
		      reload ? "systemctl daemon-reload && " : "", quote, id, quote);
}

/* Returns false if there is nothing to add. */
static bool add_drop_in(struct diagnosis *diagnosis, const struct unit *unit,
			const struct drop_in *drop_in)
{
	const char *id = unit_get(unit, "Id"), *type = strrchr(id, '.') + 1;

	if (!drop_in->bind && !drop_in->allow && !outbuf_size(&drop_in->calls))
		return false;
	diagnosis_add(diagnosis, FINDING_CURE,
		      "Add these lines to /etc/systemd/system/%s.d/ltt.conf:", id);
	diagnosis_add(diagnosis, FINDING_VERBATIM, "[%c%s]", toupper(*type), type + 1);
	/* With the dash, the unit still starts while the module is not loaded. */
	if (drop_in->bind)
		diagnosis_add(diagnosis, FINDING_VERBATIM, "BindPaths=-" LTT_DEVICE_PATH);
	if (drop_in->allow)
		diagnosis_add(diagnosis, FINDING_VERBATIM, "DeviceAllow=" LTT_DEVICE_PATH " rw");
	if (outbuf_size(&drop_in->calls))
		diagnosis_add(diagnosis, FINDING_VERBATIM, "SystemCallFilter=%.*s",
			      (int)outbuf_size(&drop_in->calls), drop_in->calls.start);
	return true;
}

/* Returns whether it added a drop-in, for the unit or for a slice around it. */
static bool check_level(struct diagnosis *diagnosis, const struct unit *unit, dev_t device)
{
	const char *outer = unit_get(unit, "Slice");
	struct drop_in drop_in = {};
	struct error error = {};
	struct unit slice;
	bool added;

	/* A command with the prefix + escapes all but the settings of the cgroup. */
	if (!strstr(unit_get(unit, "ExecStartEx"), " flags=privileged")) {
		check_mounts(diagnosis, unit, &drop_in);
		check_calls(diagnosis, unit, &drop_in);
	}
	check_policy(diagnosis, unit, device, &drop_in);
	added = add_drop_in(diagnosis, unit, &drop_in);
	outbuf_free(&drop_in.calls);

	if (!*outer || !strcmp(outer, "-.slice"))
		return added;
	if (unit_open(&slice, outer, &error))
		added |= check_level(diagnosis, &slice, device);
	else
		diagnosis_add(diagnosis, FINDING_UNKNOWN, "the settings of %s: %s", outer,
			      error.text);
	unit_close(&slice);
	return added;
}

bool service_check(struct diagnosis *diagnosis, const struct unit *unit, dev_t device)
{
	const char *id = unit_get(unit, "Id");
	const size_t causes = diagnosis->causes;
	const bool has_drop_in = check_level(diagnosis, unit, device);

	if (has_drop_in && text_stem(id, ".scope")) {
		diagnosis_add(
			diagnosis, FINDING_CURE,
			"Then run 'systemctl daemon-reload' as root, and restart the program.");
	} else if (has_drop_in) {
		diagnosis_add(diagnosis, FINDING_CURE, "Then run, as root:");
		service_add_restart(diagnosis, unit, true);
	}
	if (diagnosis->causes == causes)
		diagnosis_add(diagnosis, FINDING_GOOD,
			      "the settings of %s let it open " LTT_DEVICE_PATH, id);
	if (is(unit, "NeedDaemonReload", "yes"))
		diagnosis_add(
			diagnosis, FINDING_UNKNOWN,
			"what has changed in the files of %s since systemd read them. Run 'systemctl daemon-reload'.",
			id);
	return diagnosis->causes != causes;
}

bool service_of_cgroup(struct unit *unit, const char *path)
{
	char *names = xstrdup(path), *rest = names, *own = NULL;
	const char *name = "";
	struct error error = {};
	bool found;

	/* What is below the first unit that is no slice is that unit's business. */
	while (rest && (!*name || text_stem(name, ".slice")))
		name = strsep(&rest, "/");
	name += *name == '_';
	/* Or the name is just a name, and its cgroup has nothing to do with systemd. */
	if (strchr(name, '.'))
		own = unit_cgroup(name, &error);
	found = own && !strncmp(path, own, strlen(own)) && unit_open(unit, name, &error);
	free(own);
	free(names);
	return found;
}

char *service_program(const struct unit *unit)
{
	const char *start = "{ path=", *command = unit_get(unit, "ExecStart");
	const char *end = strstr(command, " ; argv[]=");

	if (!end || strncmp(command, start, strlen(start)) || has_own_root(unit))
		return NULL;
	command += strlen(start);
	return xasprintf("%.*s", (int)(end - command), command);
}

/* systemctl puts a word in double quotes if a shell would change it. Moves *@at to the next. */
static char *take_word(const char **at)
{
	struct outbuf word = {};
	bool quoted = false;

	for (; **at && (quoted || **at != ' '); ++*at) {
		if (**at == '"') {
			quoted = !quoted;
			continue;
		}
		*at += quoted && **at == '\\' && (*at)[1];
		put_char(&word, **at);
	}
	*at += strspn(*at, " ");
	return outbuf_take(&word);
}

char *service_variable(const struct unit *unit, const char *name)
{
	const size_t length = strlen(name);
	char *value = NULL;

	for (const char *at = unit_get(unit, "Environment"); *at && !value;) {
		char *word = take_word(&at);

		if (!strncmp(word, name, length) && word[length] == '=')
			value = xstrdup(word + length + 1);
		free(word);
	}
	return value;
}
