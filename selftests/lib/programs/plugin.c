// SPDX-License-Identifier: GPL-2.0
/* Built as two shared objects, and as the old and the new build of a program. */
#include <ltt/probes.h>

/* clang-format off */
#ifdef NEW
LTT_EVENT(plugin, called, LTT_ARGS(int n), ltt_string(build, "new"), ltt_u8(n, n))
#else
LTT_EVENT(plugin, called, LTT_ARGS(int n), ltt_int(n, n))
#endif
/* clang-format on */

void plugin_call(int n)
{
	ltt_trace(plugin, called, n);
}

int main(void)
{
	plugin_call(5);
	return 0;
}
