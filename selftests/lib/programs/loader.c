// SPDX-License-Identifier: GPL-2.0
/* Loads plugins that trace. It links no ltt itself, so the library comes and goes with them. */
#include <dlfcn.h>
#include <errno.h>
#include <fcntl.h>
#include <malloc.h>
#include <signal.h>
#include <stdint.h>
#include <sys/ioctl.h>
#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <linux/ltt_format.h>

#include "expect.h"

static void *load_and_call(const char *path, int n)
{
	void *plugin = dlopen(path, RTLD_NOW);
	void (*call)(int n);

	if (!plugin)
		errx(1, "%s", dlerror());
	call = dlsym(plugin, "plugin_call");
	EXPECT(call);
	call(n);
	return plugin;
}

/* Not from debugfs, where those of earlier programs go whenever the recorder has read them. */
static int count_facilities(void)
{
	static struct ltt_definition found[100];
	struct ltt_list_args args = {
		.size = sizeof(args),
		.pid = getpid(),
		.buffer_size = sizeof(found),
		.buffer = (uintptr_t)found,
	};
	int device = open(LTT_DEVICE_PATH, O_RDWR), count = 0;

	for (; !ioctl(device, LTT_IOC_LIST, &args); count++)
		args.after = found->fac_id;
	EXPECT(errno == ENOENT && !close(device));
	return count;
}

static void both(void)
{
	void *first = load_and_call("./plugin-a.so", 1);
	void *second = load_and_call("./plugin-b.so", 2);

	EXPECT(count_facilities() == 1);
	EXPECT(!dlclose(first) && !dlclose(second));
}

struct usage {
	size_t heap, mapped_kb, free_fd;
};

static struct usage usage(void)
{
	char *size = lines_with("/proc/self/status", "VmSize:");
	struct usage now = { .mapped_kb = atol(size + strlen("VmSize:")) };

	free(size);
	now.heap = mallinfo2().uordblks;
	now.free_fd = dup(STDERR_FILENO);
	close(now.free_fd);
	return now;
}

/* Starts and stops traces of everything, each of which rewrites the plugin's enable byte. */
static void churn(void)
{
	const struct ltt_start_args args = {
		.size = sizeof(args),
		.mode = LTT_MODE_OVERWRITE,
		.buffer_size = LTT_BUFFER_MIN,
	};
	int device = open(LTT_DEVICE_PATH, O_RDWR);

	prctl(PR_SET_PDEATHSIG, SIGKILL);
	for (;;) {
		int trace = ioctl(device, LTT_IOC_START, &args);

		EXPECT(trace >= 0);
		usleep(20000);
		close(trace);
		usleep(20000);
	}
}

static void reload(void)
{
	struct usage before = {}, after;
	pid_t churner = fork();
	int status;

	if (!churner)
		churn();
	for (int i = 0; i < 1000; i++) {
		EXPECT(!dlclose(load_and_call("./plugin-a.so", i)));
		/* By then, malloc's caches have filled. */
		if (i == 100)
			before = usage();
	}
	after = usage();
	EXPECT(churner > 0 && !kill(churner, SIGKILL));
	EXPECT(wait(&status) == churner && WIFSIGNALED(status));
	EXPECT(!*lines_with("/proc/self/maps", "libltt-user"));
	EXPECT(after.heap < before.heap + 4096);
	EXPECT(after.mapped_kb == before.mapped_kb);
	EXPECT(after.free_fd == before.free_fd);
}

/* The library closes its descriptor when it is unloaded, but not what has taken its number. */
static void unload_after_reuse(void)
{
	int fd = usage().free_fd;
	void *plugin = load_and_call("./plugin-a.so", 3);

	EXPECT(!close(fd));
	/* cppcheck-suppress leakReturnValNotUsed */
	EXPECT(open("/dev/null", O_RDONLY) == fd);
	EXPECT(!dlclose(plugin));
	EXPECT(fcntl(fd, F_GETFD) >= 0);
}

int main(int argc, char **argv)
{
	static const struct scenario scenarios[] = {
		{ "both", both },
		{ "reload", reload },
		{ "unload", unload_after_reuse },
		{},
	};

	(void)argc;
	return run_scenario(scenarios, argv);
}
