/* SPDX-License-Identifier: MIT */
/* LTTng-UST's names for byte orders. */
#ifndef LTT_LTTNG_UST_ENDIAN_H
#define LTT_LTTNG_UST_ENDIAN_H
#pragma GCC system_header

#include <byteswap.h>
#include <endian.h>

#define LTTNG_UST_BIG_ENDIAN __ORDER_BIG_ENDIAN__
#define LTTNG_UST_LITTLE_ENDIAN __ORDER_LITTLE_ENDIAN__
#define LTTNG_UST_BYTE_ORDER __BYTE_ORDER__
#define LTTNG_UST_FLOAT_WORD_ORDER __BYTE_ORDER__

#define lttng_ust_bswap_16(value) bswap_16(value)
#define lttng_ust_bswap_32(value) bswap_32(value)
#define lttng_ust_bswap_64(value) bswap_64(value)

#endif /* LTT_LTTNG_UST_ENDIAN_H */
