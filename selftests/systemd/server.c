// SPDX-License-Identifier: GPL-2.0
/* A service of Type=notify that writes numbered events as soon as it starts, and as it ends. */
#include <err.h>
#include <ltt/trace.h>
#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <sys/socket.h>
#include <sys/un.h>

#define EVENTS 1000

static void say_ready(void)
{
	static const char ready[] = "READY=1";
	struct sockaddr_un address = { .sun_family = AF_UNIX };
	int fd = socket(AF_UNIX, SOCK_DGRAM, 0);

	snprintf(address.sun_path, sizeof(address.sun_path), "%s", getenv("NOTIFY_SOCKET") ?: "");
	if (sendto(fd, ready, sizeof(ready) - 1, 0, (struct sockaddr *)&address, sizeof(address)) <
	    0)
		err(EXIT_FAILURE, "cannot notify systemd");
}

int main(void)
{
	sigset_t set;

	sigemptyset(&set);
	sigaddset(&set, SIGTERM);
	sigprocmask(SIG_BLOCK, &set, NULL);
	for (uint32_t seq = 0; seq < EVENTS; seq++) {
		if (seq == EVENTS / 2) {
			say_ready();
			sigwaitinfo(&set, NULL);
		}
		ltt_mark(test, count, seq);
	}
	return EXIT_SUCCESS;
}
