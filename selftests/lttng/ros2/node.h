/* SPDX-License-Identifier: GPL-2.0 */
__attribute__((visibility("default"))) void run_node(void);
