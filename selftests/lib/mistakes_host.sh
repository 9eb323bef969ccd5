#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A wrong use of a mark or a span gives a short error, which first names the cause.

# shellcheck source=selftests/lib/common.sh
. "$LTT_SRC/selftests/lib/common.sh"

# mistake PATTERN STATEMENT [LINES [ERRORS]]: with no -Werror, and the headers as a user has them
mistake()
{
	printf '%s\n' '#include <ltt/trace.h>' 'struct point { int x; };' "$declarations" \
		'void f(struct point *p, int n) {' "$2; }" >mistake.c
	for each in gcc clang g++ clang++; do
		compile $each -ULTT__CHECK_HEADERS -DLTT_USE_KERNEL -fsyntax-only mistake.c 2>said
		lines=$(wc -l <said) errors=$(grep -c error: said)
		check_match "$each: $(echo "$2$declarations" | cut -c-70)" "^short .*($1)" \
			"$(test "$lines" -le "${3:-30}" -a "$errors" -le "${4:-1}" && echo short ||
				echo "$errors errors in $lines lines") $(grep -m 1 error: said)"
	done
}

declarations=
mistake 'loud is no level' 'ltt_span(a, b, n, ltt_level(loud))'
mistake 'level_given_twice' 'ltt_span(a, b, ltt_level(info), ltt_level(err))'
mistake 'field_n_given_twice' 'ltt_mark(a, b, ltt_int(n, 1), ltt_u8(n, 2))'
mistake 'span_id_given_twice' 'ltt_async_span(a, b, ltt_u64(span_id, n))'
mistake 'field n needs a value' 'ltt_mark(a, b, ltt_int(n))' 70 4
mistake 'span id .*must be an integer or a pointer' 'ltt_begin(a, b, *p)'
mistake 'flow must be an integer or a pointer' 'ltt_mark(a, b, ltt_flow(0.5))'
mistake 'and no string' 'ltt_begin(a, b, "request")'
mistake 'need an id' 'ltt_begin(a, b, ltt_int(n, n))'
mistake 'need an id' 'ltt_end(a, b)'
mistake 'at most 32' "ltt_async_span(a, b, $(seq -s, 32))"
mistake 'at most 32' "ltt_end(a, b, $(seq -s, 60))"
mistake 'counter must be a number' 'ltt_counter(a, b, "text")'
mistake 'takes one number' 'ltt_counter(a, b, n, n)'
mistake 'takes one number' 'ltt_counter(a, b, ltt_int(n, n))'
mistake 'ltt__string|integer to pointer' 'ltt_span(a, b, ltt_name(n))' 40 3

declarations='LTT_EVENT(a, b, LTT_ARGS(int n), n)'
mistake 'takes fields such as ltt_int' ''
declarations='LTT_EVENT(a, b_begin, LTT_ARGS()) LTT_EVENT(a, b_end, LTT_ARGS(int n))'
mistake 'takes no field or level' 'ltt_trace(a, b_end, ltt_int(n, n))'
mistake 'its end none|too few arguments.*b_end' 'ltt_span(a, b)'
declarations='LTT_EVENT(a, b_begin, LTT_ARGS(struct point *p)) LTT_EVENT(a, b_end, LTT_ARGS())'
mistake 'must take these arguments|b_begin. makes pointer|integer to pointer' 'ltt_span(a, b, n)' 40
mistake 'b_begin is declared with LTT_EVENT' 'ltt_span(a, b, p, ltt_level(info))'
mistake 'b_end is declared with LTT_EVENT' 'ltt_end(a, b, p)'
tap_done
