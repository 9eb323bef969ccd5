// SPDX-License-Identifier: GPL-2.0
#define TRACEPOINT_CREATE_PROBES
#define TRACEPOINT_DEFINE
#include "cxx/tp.h"

inline void sell(const shop::item &item)
{
	auto log = [&] { tracepoint(cxx, object, item, shop::size::LARGE); };

	log();
}

int main(int argc, char **)
{
	const shop::item item = { "kettle" };

	sell(item);
	/* LTTng reads this string after it has been freed, so only ltt is asked to. */
	if (argc > 1)
		tracepoint(cxx, temporary, item);
	return 0;
}
