/* SPDX-License-Identifier: MIT */
/*
 * The two calls, for programs that lay out their own payloads. Most programs
 * want the typed tracepoints of <ltt/trace.h> instead.
 */
#ifndef LTT_LTT_H
#define LTT_LTT_H

#include <stddef.h>
#include <stdint.h>

#include <linux/ltt.h>

#ifdef __cplusplus
extern "C" {
#endif

#pragma GCC visibility push(default)

/* Both return 0, or -1 with errno. See their pages in section 2 of the manual. */
int ltt_register_generic(const struct ltt_facility_info *info, uint32_t *fac_id);
int ltt_trace_generic(uint32_t fac_id, uint32_t event_id, const void *data, size_t size);

#pragma GCC visibility pop

#ifdef __cplusplus
}
#endif

#endif /* LTT_LTT_H */
