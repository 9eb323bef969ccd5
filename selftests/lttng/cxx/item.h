/* SPDX-License-Identifier: GPL-2.0 */
/* checkpatch-ignore: INDENTED_LABEL (C++) */
#ifndef CXX_ITEM_H
#define CXX_ITEM_H

#include <string>

namespace shop
{
enum class size : unsigned char {
	LARGE = 200
};
enum sign {
	MINUS = -1,
	PLUS = 1
};

struct item {
	std::string name;
	std::string label() const
	{
		return "a label that is long enough for the heap: " + name;
	}
};
} // namespace shop

#endif
