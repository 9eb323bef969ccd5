// SPDX-License-Identifier: GPL-2.0
/* It is built in the ways that a preloaded library may not suit. */
#include <stdio.h>
#include <stdlib.h>

int main(void)
{
	char *text = malloc(4321);

	sprintf(text, "hello");
	puts(text);
	free(text);
	return 3;
}
