// SPDX-License-Identifier: GPL-2.0
/* Probes on the kernel's tracepoints, which a module can only find by name. */
#include <linux/string.h>
#include <linux/tracepoint.h>

#include "probe.h"

#ifdef CONFIG_TRACEPOINTS
struct search {
	const char *name;
	struct tracepoint *found;
};

static void compare_name(struct tracepoint *tracepoint, void *data)
{
	struct search *search = data;

	if (!strcmp(tracepoint->name, search->name))
		search->found = tracepoint;
}

static struct tracepoint *find_tracepoint(const struct ltt_probe *probe)
{
	struct search search = { .name = probe->name };

	for_each_kernel_tracepoint(compare_name, &search);
	return search.found;
}

int ltt_probes_register(const struct ltt_probe *probes, unsigned int count)
{
	unsigned int i;

	for (i = 0; i < count; i++) {
		struct tracepoint *tracepoint = find_tracepoint(&probes[i]);
		int err = -ENOENT;

		if (tracepoint)
			err = tracepoint_probe_register(tracepoint, probes[i].func, NULL);
		if (err) {
			ltt_probes_unregister(probes, i);
			return err;
		}
	}
	return 0;
}

void ltt_probes_unregister(const struct ltt_probe *probes, unsigned int count)
{
	while (count--)
		tracepoint_probe_unregister(find_tracepoint(&probes[count]), probes[count].func,
					    NULL);
}

/* Returns once no probe that has been unregistered is still running. */
void ltt_probes_synchronize(void)
{
	tracepoint_synchronize_unregister();
}
#else
int ltt_probes_register(const struct ltt_probe *probes, unsigned int count)
{
	return 0;
}

void ltt_probes_unregister(const struct ltt_probe *probes, unsigned int count)
{
}

void ltt_probes_synchronize(void)
{
}
#endif
