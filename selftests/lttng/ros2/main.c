// SPDX-License-Identifier: GPL-2.0
#include "ros2/node.h"

int main(void)
{
	run_node();
	return 0;
}
