// SPDX-License-Identifier: GPL-2.0
/* A C library's header may wrap ours in this way. */
extern "C" {
#include <ltt/trace.h>
}

#include "cxx.hpp"

void sell_elsewhere()
{
	shop::sell(3);
	shop::store(4);
}
