/* SPDX-License-Identifier: MIT */
/*
 * How LTTng-UST was configured. Builds look for this file to find the tracer. It lacks
 * LTTNG_UST_HAVE_SDT_INTEGRATION, since these tracepoints are not USDT probes too.
 */
#ifndef LTT_LTTNG_UST_CONFIG_H
#define LTT_LTTNG_UST_CONFIG_H

#endif /* LTT_LTTNG_UST_CONFIG_H */
