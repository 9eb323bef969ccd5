// SPDX-License-Identifier: GPL-2.0
/*
 * Usage: client SOCKET
 *
 * Sends memcached many quick requests, and among them one for each fault of faults.c. It then
 * shuts memcached down. Its two connections are served by two threads.
 */
#include <signal.h>
#include <stdio.h>
#include <string.h>
#include <sys/prctl.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <sys/wait.h>
#include <unistd.h>

#include "faults.h"
#include "work.h"

#define QUICK_ROUNDS 25
#define POLL_US 1000
/* A minute, by the guest's clock */
#define POLLS_MAX 60000

static int first, second;

static int connect_to(const char *path)
{
	struct sockaddr_un address = { .sun_family = AF_UNIX };
	int fd = socket(AF_UNIX, SOCK_STREAM, 0);

	snprintf(address.sun_path, sizeof(address.sun_path), "%s", path);
	for (int polls = 0; connect(fd, (struct sockaddr *)&address, sizeof(address)); polls++) {
		MUST(polls < POLLS_MAX);
		sleep_us(POLL_US);
	}
	return fd;
}

static void send_line(int fd, const char *line)
{
	MUST(dprintf(fd, "%s\r\n", line) > 0);
}

static void expect(int fd, const char *start)
{
	char reply[256] = "";

	MUST(read(fd, reply, sizeof(reply) - 1) > 0);
	if (strncmp(reply, start, strlen(start)))
		errx(1, "memcached said '%s', not '%s'", reply, start);
}

static void ask(int fd, const char *line, const char *start)
{
	send_line(fd, line);
	expect(fd, start);
}

static void ask_quick_ones(void)
{
	for (int i = 0; i < QUICK_ROUNDS; i++) {
		ask(first, "set colour 0 0 4\r\nblue", "STORED");
		ask(second, "get colour", "VALUE colour 0 4\r\nblue");
	}
}

static void ask_for_held_key(void)
{
	send_line(first, "get held");
	for (int polls = 0; access(HELD_FILE, F_OK); polls++) {
		MUST(polls < POLLS_MAX);
		sleep_us(POLL_US);
	}
	ask(second, "touch held 0", "NOT_FOUND");
	expect(first, "END");
}

static void ask_beside_hog(void)
{
	pid_t hog = fork();

	MUST(hog >= 0);
	if (!hog) {
		MUST(!prctl(PR_SET_NAME, "hog") && !prctl(PR_SET_PDEATHSIG, SIGKILL));
		for (;;)
			work_us(1000000);
	}
	ask(first, "get crowded", "END");
	MUST(!kill(hog, SIGKILL) && waitpid(hog, NULL, 0) == hog);
}

int main(int argc, char **argv)
{
	static const char *const slow[] = { "get spin", "get fsync", "get cold" };

	MUST(argc == 2);
	first = connect_to(argv[1]);
	second = connect_to(argv[1]);
	for (size_t i = 0; i < sizeof(slow) / sizeof(*slow); i++) {
		ask_quick_ones();
		ask(first, slow[i], "END");
	}
	ask_for_held_key();
	ask_beside_hog();
	ask_quick_ones();
	send_line(first, "shutdown");
	return 0;
}
