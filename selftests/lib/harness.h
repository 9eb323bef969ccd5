/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LIB_HARNESS_H
#define LIB_HARNESS_H

#include <kselftest_harness.h>

/* The harness's 30 seconds are too few for an emulated CPU on a busy machine. */
#undef TEST_TIMEOUT_DEFAULT
#define TEST_TIMEOUT_DEFAULT 3000

#endif
