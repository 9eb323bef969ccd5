/* SPDX-License-Identifier: MIT */
/* Registers this module's events, once for a file that has both ltt's macros and LTTng's. */
#ifndef LTT_INTERNAL_MODULE_H
#define LTT_INTERNAL_MODULE_H

#include <ltt/runtime.h>

LTT_MODULE_REGISTRATION;

#endif /* LTT_INTERNAL_MODULE_H */
