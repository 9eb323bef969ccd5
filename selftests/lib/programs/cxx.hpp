/* SPDX-License-Identifier: GPL-2.0 */
/* Tracepoints that every file which includes this gets a copy of. */
#include <ltt/trace.h>

namespace shop
{
inline void sell(int price)
{
	ltt_span(cxx, sell, price);
}

template <class T> void store(T item)
{
	ltt_mark(cxx, store, item);
}
} // namespace shop
