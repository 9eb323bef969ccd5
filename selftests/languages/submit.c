// SPDX-License-Identifier: GPL-2.0
/* The first step of each job that is named on the command line. The jobs go on by stdout. */
#include <stdio.h>
#include <stdlib.h>

#include <ltt/trace.h>

static void submit(const char *job)
{
	ltt_span(job, submit, ltt_flow(strtoull(job, NULL, 10)));
}

int main(int argc, char **argv)
{
	for (int i = 1; i < argc; i++) {
		submit(argv[i]);
		puts(argv[i]);
	}
	return 0;
}
