/* SPDX-License-Identifier: GPL-2.0 */
#ifndef TOR_ROUTE_H
#define TOR_ROUTE_H

struct route;
const struct route *find_route(void);

#endif
