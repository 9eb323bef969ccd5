// SPDX-License-Identifier: GPL-2.0
/* Usage: limits CASE [LIBRARY...]. Built as a program, and as a plugin that offers hit(). */
#include <errno.h>
#include <sys/wait.h>

#define TRACEPOINT_DEFINE
#define TRACEPOINT_PROBE_DYNAMIC_LINKAGE
#include "limits/tp.h"

static int evaluated;

extern "C" void hit(int n);
void hit(int n)
{
	tracepoint(limits, number, (evaluated++, n), n & 1);
}

static void *load(const char *path)
{
	void *library = dlopen(path, RTLD_NOW | RTLD_LOCAL);

	if (!library) {
		fprintf(stderr, "%s\n", dlerror());
		exit(1);
	}
	return library;
}

/* Prints how often the argument was evaluated, whether the event is enabled, and errno. */
static void once(void)
{
	errno = EDOM;
	hit(1);
	printf("%d %d %d\n", evaluated, !!tracepoint_enabled(limits, number), errno == EDOM);
}

static void sizes(void)
{
	static const uint16_t wide[] = { 0x20ac, 0, 1 };
	static char large[100000];

	memset(large, 'x', sizeof(large) - 1);
	tracepoint(limits, bytes, "abc", -EIO);
	tracepoint(limits, bytes, nullptr, 3);
	tracepoint(limits, text, large);
	tracepoint(limits, many, "word");
	tracepoint(limits, many, large);
	tracepoint(limits, wide, wide, 0.25L);
}

/* Only the odd numbers are hit while the probes are there. */
static void reload(const char *probes)
{
	for (int n = 0; n < 200; n += 2) {
		void *library;

		hit(n);
		do_tracepoint(limits, number, n, false);
		library = load(probes);
		hit(n + 1);
		dlclose(library);
	}
}

/* The plugin comes after the probes, which are not in its scope, and goes before them. */
static void plugin(const char *probes, const char *path)
{
	void *library = load(probes);

	for (int n = 0; n < 3; n++) {
		void *user = load(path);

		reinterpret_cast<void (*)(int)>(dlsym(user, "hit"))(n);
		dlclose(user);
	}
	dlclose(library);
}

static void daemonise(void)
{
	if (!fork()) {
		closefrom(3);
		hit(7);
		_exit(0);
	}
	wait(nullptr);
}

int main(int argc, char **argv)
{
	if (argc == 2 && !strcmp(argv[1], "once"))
		once();
	else if (argc == 2 && !strcmp(argv[1], "sizes"))
		sizes();
	else if (argc == 2 && !strcmp(argv[1], "fork"))
		daemonise();
	else if (argc == 3 && !strcmp(argv[1], "reload"))
		reload(argv[2]);
	else if (argc == 4 && !strcmp(argv[1], "plugin"))
		plugin(argv[2], argv[3]);
	else
		return 2;
	return 0;
}
