/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_PROBE_H
#define _LTT_PROBE_H

#include <linux/types.h>

/**
 * struct ltt_probe - a function that one of the kernel's tracepoints is to call
 * @name: of the tracepoint
 * @func: takes a void pointer, and then the tracepoint's arguments
 */
struct ltt_probe {
	const char *name;
	void *func;
};

/* The build fails if @probe does not have the type that <trace/events/...> declares. */
#define LTT_PROBE(tracepoint, probe)                                                           \
	{                                                                                      \
		.name = #tracepoint,                                                           \
		.func = true ? (probe) : (check_trace_callback_type_##tracepoint(probe), NULL) \
	}

/* In a kernel without tracepoints these do nothing. They may sleep. */
int ltt_probes_register(const struct ltt_probe *probes, unsigned int count);
void ltt_probes_unregister(const struct ltt_probe *probes, unsigned int count);
void ltt_probes_synchronize(void);

#endif /* _LTT_PROBE_H */
