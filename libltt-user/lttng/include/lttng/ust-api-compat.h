/* SPDX-License-Identifier: MIT */
/* Which spellings a program gets: version 0 adds those from before LTTng-UST 2.13. */
#ifndef LTT_LTTNG_UST_API_COMPAT_H
#define LTT_LTTNG_UST_API_COMPAT_H

#ifndef LTTNG_UST_COMPAT_API_VERSION
#define LTTNG_UST_COMPAT_API_VERSION 0
#endif

#define LTTNG_UST_COMPAT_API(major) ((major) >= LTTNG_UST_COMPAT_API_VERSION)

#endif /* LTT_LTTNG_UST_API_COMPAT_H */
