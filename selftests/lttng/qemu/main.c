// SPDX-License-Identifier: GPL-2.0
#include "qemu/block.h"
#include "qemu/net.h"

#ifndef tracepoint_enabled
#define tracepoint_enabled(...) 0
#endif

int main(void)
{
	tracepoint(like_qemu, block_flush);
	if (tracepoint_enabled(like_qemu, net_receive))
		tracepoint(like_qemu, net_receive, (void *)0x1000, 1500);
	return 0;
}
