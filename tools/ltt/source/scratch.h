/* SPDX-License-Identifier: GPL-2.0 */
#ifndef LTT_SCRATCH_H
#define LTT_SCRATCH_H

/* Makes a private, empty folder that goes away however this process ends. Free the name. */
char *scratch_folder(void);

#endif
