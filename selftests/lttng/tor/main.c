// SPDX-License-Identifier: GPL-2.0
#include "tor/tp.h"

#define SUBSYSTEM(name) like_##name
#define TRACE(subsystem, event, ...) tracepoint(subsystem, event, ##__VA_ARGS__)

int main(void)
{
	TRACE(SUBSYSTEM(tor), opened, find_route());
	TRACE(SUBSYSTEM(tor), free, find_route());
	return 0;
}
