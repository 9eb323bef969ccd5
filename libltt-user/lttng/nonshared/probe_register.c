// SPDX-License-Identifier: MIT
/*
 * Configure scripts look for this symbol to find LTTng-UST, but only a provider that was
 * compiled against LTTng's own headers calls it. That also needs lttng_ust_probe_unregister(),
 * which is left out so that the linker refuses it wherever it can.
 */
#include <stdio.h>

void *lttng_ust_probe_register(const void *provider);

void *lttng_ust_probe_register(const void *provider __attribute__((unused)))
{
	fputs("ltt: a provider was compiled against LTTng's headers and linked with ltt-lttng. "
	      "Rebuild it from a clean tree.\n",
	      stderr);
	return NULL;
}
