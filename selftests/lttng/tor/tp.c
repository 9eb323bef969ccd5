// SPDX-License-Identifier: GPL-2.0
/* The provider has been included once before the probes are asked for. */
#define TRACEPOINT_DEFINE
#include "tor/tp.h"

#define DIGEST_SIZE 3
enum {
	STAGE_BUILDING = 1,
	STAGE_READY = 2
};
typedef uint32_t route_id;

struct route {
	route_id id;
	unsigned int stage : 3;
	char digest[DIGEST_SIZE];
};

const struct route *find_route(void)
{
	static const struct route route = { 42, 3, { 1, '\xfe', 0 } };

	return &route;
}

#define TRACEPOINT_CREATE_PROBES
#include "tor/tp.h"
