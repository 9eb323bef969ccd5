/* SPDX-License-Identifier: GPL-2.0 */
#ifndef _LTT_DEVICE_H
#define _LTT_DEVICE_H

int ltt_device_init(void);
void ltt_device_exit(void);

#endif /* _LTT_DEVICE_H */
