/* SPDX-License-Identifier: MIT */
/* Comes between two readings of a provider's header. No guard. */
#undef LTT_LTTNG_ON_ENUM
#undef LTT_LTTNG_ON_CLASS
#undef LTT_LTTNG_ON_INSTANCE
#undef LTT_LTTNG_ON_LEVEL
