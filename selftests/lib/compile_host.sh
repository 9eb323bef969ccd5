#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# What the compilers make of tracepoints: nothing without a back end, and errors for mistakes.

# shellcheck source=selftests/lib/common.sh
. "$LTT_SRC/selftests/lib/common.sh"

mkdir with without
cat >with/unit.c <<'EOT'
#include <ltt/trace.h>
LTT_ENUM(kind, int, ltt_label_as("none", 0))
LTT_EVENT(a, declared, LTT_ARGS(int n), ltt_enum(n, kind, n))
int costly(int n);
int sum(int limit, const char *name)
{
	int total = *name;
	ltt_span(a, span, limit, name);
	ltt_async_span(a, async, ltt_name(name), ltt_flow(costly(1)), ltt_level(info));
	ltt_begin(a, edge, (const void *)name, ltt_text(text, name, total), ltt_enum(n, kind, total++));
	for (int i = 0; i < limit; i++) {
		total += i * costly(i);
		ltt_trace(a, declared, costly(total++));
		ltt_mark(a, mark, i, name, "a string");
	}
	if (ltt_enabled(a, declared)) costly(limit);
	ltt_end(a, edge, (const void *)name);
	ltt_counter(a, counter, costly(total));
	ltt_printf(a, "total %d", total);
	return total;
}
EOT
grep -vi ltt with/unit.c >without/unit.c
echo '#include <ltt/trace.h>
static int helper(int n) { return n; }
void f(int a, int b, int c) { int d = 1; ltt_mark(x, y, helper(a), d); ltt_span(x, z, b); ltt_printf(x, "%d", c); }
void g(int a, char *b, int c, short *d, int e, int f, int h, int i) { typedef short type;
	ltt_async_span(x, y, ltt_u8(a, a), ltt_bytes(b, b, c), ltt_sequence(d, type, d, e));
	ltt_begin(x, z, f, ltt_flow(h)); ltt_counter(x, c, i); }' >unused.c

for compiler in gcc clang g++ clang++; do
	for level in -O0 -O2; do
		compile "$compiler" $level -c -o with.o with/unit.c
		compile "$compiler" $level -c -o without.o without/unit.c
		check "$compiler $level: with no back end, the object file is the same" cmp with.o without.o
	done
	check "$compiler: what only tracepoints use is not unused" \
		compile "$compiler" -Wall -Wextra -Werror -fsyntax-only unused.c
done

cat >classes.cpp <<'EOT'
#include <ltt/trace.h>
#include <cstddef>
struct unique { unique(const unique &) = delete; int bits : 3; };
struct abstract { virtual void f() = 0; };
struct incomplete;
LTT_EVENT(a, b, LTT_ARGS(unique &u, abstract &, incomplete &, int), ltt_int(bits, u.bits))
void f(unique &u, abstract &a, incomplete &i)
{
	enum class local { one } one = local::one;
	ltt_trace(a, b, u, a, i, u.bits);
	ltt_mark(a, c, one, f, nullptr, NULL);
}
LTT_EVENT(a, e_begin, LTT_ARGS(const unique &u), ltt_int(bits, u.bits))
LTT_EVENT(a, e_end, LTT_ARGS())
template <class T> void generic(const T &u)
{
	ltt_span(a, e, u);
	ltt_async_span(a, g, ltt_flow(u.bits), u.bits);
}
template void generic(const unique &);
template <class T> struct owner {
	T member = 0;
	void f() { [this](auto) { auto copy = member; ltt_mark(a, h, copy); }(1); }
};
template struct owner<int>;
namespace { void unnamed(uint8_t n) { ltt_span(a, d, n); } }
#define value 1
int main() { unnamed(value); ltt_span(a, last); }
EOT
printf '%s\n' '#include <string_view>' '#include <ltt/trace.h>' \
	'void f(std::string_view name) { ltt_span(a, b, ltt_name(name)); }' >view.cpp
for compiler in g++ clang++; do
	for choice in '' '-DLTT_USE_USDT' '-DLTT_USE_USDT -DLTT_USE_KERNEL'; do
		# shellcheck disable=SC2086
		check "$compiler ${choice:-with no back end}: any class will do, and any namespace" \
			compile "$compiler" $choice -Wall -Wextra -Werror classes.cpp \
			-L"$LTT_BUILD/lib" -lltt-user
	done
	check_match "$compiler: a string_view is told to give its length" 'error: .*write ltt_text' \
		"$(compile "$compiler" -DLTT_USE_KERNEL -fsyntax-only view.cpp 2>&1 | grep -m 1 'error:')"
	check_match "$compiler: C++14 is told what it lacks" 'needs C\+\+17' \
		"$(compile "$compiler" -std=c++14 -fsyntax-only classes.cpp 2>&1 | grep -m 1 'error:')"
done

# mistake WHAT PATTERN CODE [FLAGS]: each compiler's first error matches, with no -Werror
mistake()
{
	printf '%s\n' '#include <ltt/trace.h>' 'struct point { int x; };' \
		'LTT_EVENT(net, sent, LTT_ARGS(struct point *p, int n), ltt_int(n, p->x + n))' \
		'LTT_EVENT(net, idle, LTT_ARGS())' "$3" >mistake.c
	for compiler in gcc clang g++ clang++; do
		check_match "$compiler: $1" "$2" "$(compile "$compiler" -DLTT_USE_KERNEL ${4:+"$4"} \
			-fsyntax-only mistake.c 2>&1 | grep -m 1 'error:')"
	done
}

# in_function CODE
in_function()
{
	echo "void f(struct point *p, long *l) { $1; }"
}

wrong_type='incompatible|cannot convert|invalid conversion|no matching function|makes pointer'
mistake 'too few arguments' 'too few arg|no matching.*net___sent' "$(in_function 'ltt_trace(net, sent, p)')"
mistake 'too many' 'too many arg|no matching.*net___idle' "$(in_function 'ltt_trace(net, idle, 1)')"
mistake 'another pointer' "$wrong_type" "$(in_function 'ltt_trace(net, sent, l, 1)')"
mistake 'a number for a pointer' "$wrong_type" "$(in_function 'ltt_trace(net, sent, 1, 1)')"
mistake 'the same with USDT' "$wrong_type|no match for call" \
	"$(in_function 'ltt_trace(net, sent, l, 1)')" -DLTT_USE_USDT
mistake 'no such event' "LTT_EVENT_net___snet" "$(in_function 'ltt_trace(net, snet, p, 1)')"
mistake 'a struct in a mark' 'numbers, strings and pointers.*\*p' "$(in_function 'ltt_mark(a, b, *p)')"
mistake 'a wrong format' 'format' "$(in_function 'ltt_printf(a, "%s", 1)')" -Werror=format
mistake '33 arguments' 'at most 32' "$(in_function "ltt_mark(a, b, $(seq -s, 33))")"
mistake '13 for USDT' 'at most 12' "$(in_function "ltt_mark(a, b, $(seq -s, 13))")" -DLTT_USE_USDT
mistake 'a number for a string' "$wrong_type" 'LTT_EVENT(a, b, LTT_ARGS(int n), ltt_string(s, n))'
mistake 'elements of another type' "$wrong_type|static_cast" \
	'LTT_EVENT(a, b, LTT_ARGS(long *l), ltt_array(v, short, l, 2))'
mistake 'an array over 64 KiB' 'array v is larger' \
	'LTT_EVENT(a, b, LTT_ARGS(int *i), ltt_array(v, int, i, 20000))'
mistake 'arrays that together are' 'arrays of a:b do not fit' \
	'LTT_EVENT(a, b, LTT_ARGS(int *i), ltt_array(v, int, i, 10000), ltt_array(w, int, i, 10000))'
mistake "an array that leaves no room for a string's mark" 'arrays of a:b do not fit' \
	'LTT_EVENT(a, b, LTT_ARGS(char *s), ltt_array(v, char, s, 65531), ltt_string(s, s))'
mistake 'a field twice' 'ltt__field_size' 'LTT_EVENT(a, b, LTT_ARGS(), ltt_u8(size, 1), ltt_u8(size, 2))'
mistake 'no such level' 'loud is no level' 'LTT_EVENT(a, b, LTT_ARGS(), ltt_level(loud))'

library=$LTT_BUILD/lib/libltt-user.so
text=$(size "$library" | awk 'NR == 2 { print $1 }')
tap_note "text of libltt-user.so: $text bytes"
check "the library's text is at most 16 KiB" test "$text" -le 16384
check_eq 'it needs only libc' libc.so.6 "$(objdump -p "$library" | awk '$1 == "NEEDED" { print $2 }')"
tap_done
