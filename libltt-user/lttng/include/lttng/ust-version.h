/* SPDX-License-Identifier: MIT */
/* The release of LTTng-UST whose manual these headers follow. CMake parses this file. */
#ifndef LTT_LTTNG_UST_VERSION_H
#define LTT_LTTNG_UST_VERSION_H

#define LTTNG_UST_MAJOR_VERSION 2
#define LTTNG_UST_MINOR_VERSION 13
#define LTTNG_UST_PATCHLEVEL_VERSION 5
#define LTTNG_UST_VERSION "2.13.5"

#endif /* LTT_LTTNG_UST_VERSION_H */
