// SPDX-License-Identifier: GPL-2.0
/* The input is a raw trace's definitions, and its packets. */
#include "raw.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
	struct bytes definitions, packets;

	if (split_input(data, size, &definitions, &packets))
		try_raw_trace(definitions, packets);
	return 0;
}
