// SPDX-License-Identifier: GPL-2.0
/* It is built twice, with names of one length for INNER. */

static __attribute__((noinline)) void INNER(void)
{
}

static __attribute__((constructor)) void plugin_start(void)
{
}

void plugin_run(void)
{
	INNER();
}
