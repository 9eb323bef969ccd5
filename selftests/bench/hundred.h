/* SPDX-License-Identifier: GPL-2.0 */
/* checkpatch-ignore: COMPLEX_MACRO (these repeat declarations and statements) */
/* clang-format off */
#define TEN(use, n) \
	use(n##0) use(n##1) use(n##2) use(n##3) use(n##4) \
	use(n##5) use(n##6) use(n##7) use(n##8) use(n##9)
#define HUNDRED(use) \
	TEN(use, e0) TEN(use, e1) TEN(use, e2) TEN(use, e3) TEN(use, e4) \
	TEN(use, e5) TEN(use, e6) TEN(use, e7) TEN(use, e8) TEN(use, e9)
