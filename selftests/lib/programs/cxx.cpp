// SPDX-License-Identifier: GPL-2.0
/* What only C++ can do. cxx.expected is what babeltrace2 must print. */
#include <string>
#include <string_view>

#include "cxx.hpp"

#include <ltt/probes.h>

void sell_elsewhere();

namespace shop
{
enum class colour : char {
	red = 1
};

struct order {
	order() = default;
	order(const order &) = delete;

	/* Long enough to be on the heap, where a sanitizer sees any use after its end. */
	std::string name() const
	{
		return "a temporary that is not short";
	}

	void ship() const
	{
		ltt_mark(cxx, member, this->id);
	}

	int id = 9;
};

/* clang-format off */
LTT_ENUM(colour, colour, ltt_label_as("red", colour::red))

LTT_EVENT(cxx, ordered, LTT_ARGS(const order &o, const std::string &note),
	ltt_string(name, o.name().c_str()), ltt_string(note, note),
	ltt_enum(colour, colour, colour::red))
/* clang-format on */

template <class T> static void place(const T &o)
{
	if (ltt_enabled(cxx, ordered))
		ltt_trace(cxx, ordered, o, "converted");
}

static void fail()
{
	ltt_span(cxx, thrown);
	throw 1;
}
} // namespace shop

int main()
{
	const std::string_view view = std::string_view("viewed").substr(0, 4);
	const shop::colour colour = shop::colour::red;
	const shop::order order;

	shop::place(order);
	order.ship();
	shop::sell(1);
	sell_elsewhere();
	shop::store(2);
	shop::store("text");
	ltt_mark(cxx, types, order.name(), order.name().c_str(), view, colour, nullptr);
	[&](auto captured) { ltt_mark(cxx, lambda, captured, order.id); }(0.5);
	try {
		shop::fail();
	} catch (int) {
		ltt_printf(cxx, "caught %s", order.name().c_str());
	}
}
