// SPDX-License-Identifier: GPL-2.0
/* A library whose constructor allocates. */
#include <stdlib.h>

void *early_memory;

static __attribute__((constructor)) void start_early(void)
{
	early_memory = malloc(1000);
}
