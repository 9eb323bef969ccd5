/* SPDX-License-Identifier: MIT */
/*
 * Include this in trace_probes_<subsystem>.c, after the subsystem's events. With
 * LTT_USE_LTTNG it makes the LTTng-UST provider; otherwise it adds nothing. One
 * such file serves all the subsystems of an executable or a shared object.
 */
#ifndef LTT_PROBES_H
#define LTT_PROBES_H

#include <ltt/trace.h>

#ifdef LTT_USE_LTTNG
#include <ltt/internal/ust_provider.h>
#endif

#endif /* LTT_PROBES_H */
