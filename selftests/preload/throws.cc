// SPDX-License-Identifier: GPL-2.0
/* Names of C++, and an exception. g++ tells of the functions that this leaves, and clang does not. */

namespace shop
{
template <typename T> struct cart {
	__attribute__((noinline)) void add(T item)
	{
		throw item;
	}
};
} // namespace shop

/* Demangled, this would be the type float. */
extern "C" __attribute__((noinline)) void f(void)
{
}

int main()
{
	try {
		shop::cart<int>().add(1);
	} catch (int) {
		f();
	}
	return 0;
}
