// SPDX-License-Identifier: GPL-2.0
/* A user's own hooks, which print a parenthesis each. */
#include <stdio.h>

void __cyg_profile_func_enter(void *function, void *site)
{
	(void)function;
	(void)site;
	putchar('(');
}

void __cyg_profile_func_exit(void *function, void *site)
{
	(void)function;
	(void)site;
	putchar(')');
}
