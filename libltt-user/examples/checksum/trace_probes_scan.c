// SPDX-License-Identifier: MIT
/* Only the LTTng-UST back end needs this file. */
#include "trace_probes_scan.h"

#include <ltt/probes.h>
