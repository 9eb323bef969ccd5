#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# Makes reports for report_page.py, which uses them in Chromium.
set -e

# shellcheck source=selftests/read/report_lib.sh
. "$LTT_SRC/selftests/read/report_lib.sh"

# page NAME [OPTION...] <SCRIPT
page()
{
	page_name=$1
	shift
	raw "$page_name" "$@"
	ltt report "$page_name" -o "$page_name.html"
}

requests | page web --sched
requests | page plain
{
	requests
	printf '%s\n' '3000000000 0 web/10/11 http:request_begin id=1000' \
		'3005000000 0 web/10/11 http:request_end'
} | sed '/db:/d' | page causes --sched
markup | page markup --sched
huge_span | page huge --sched
page flows <"$HERE/flows.txt"
page empty </dev/null
sed 's/_begin/_x/; s/_end/_y/' "$HERE/why.txt" | page threads --sched
printf '%s\n' '10 0 a/1/1 t:s_begin' '20 0 a/1/1 t:s_end' '100 0 a/1/1 t:s_begin' '200 0 lose 7' \
	'900 0 a/1/1 t:s_end' | page lossy
printf '%s\n' '100 0 a/1/1 t:s_begin' '200 0 a/1/1 t:s_end' '300 0 a/1/1 t:s_begin id=2' \
	'400 0 a/1/1 !off_cpu call=202 arg=0x1000' '9000300 0 b/1/2 t:tick' | page hang --sched
printf '5 0 a/1/1 %s\n' t:zero_begin t:zero_end t:zero_begin t:zero_end t:stray_end \
	't:nan counter=nan' 't:inf counter=inf' 't:wide counter=1.7e308' 't:wide counter=-1.7e308' \
	't:low counter=-3' 't:exact counter=18446744073709551615' | page odd
"$HERE/foreign_trace.py" no-clock timeless
ltt report timeless -o timeless.html
"$HERE/many_names.sh" names 1500
ltt report names -o names.html

exec "$HERE/report_page.py"
