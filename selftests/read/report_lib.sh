# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# What the tests of ltt report share.

# shellcheck source=selftests/read/why_lib.sh
. "$LTT_SRC/selftests/read/why_lib.sh"

# Prints a script of 1,000 requests, 2 ms apart. Most take 20 to 23 us. Every 50th is held
# up for longer than the last was: request 925 for 925 us, by the disk.
requests()
{
	awk 'BEGIN {
		for (id = 0; id < 1000; id++) {
			at = id * 2000000
			who = "0 web/10/11"
			print at, who, "http:request_begin id=" id
			print at + 1000, who, "db:query_begin key=" id
			print at + 2000, who, "db:miss"
			if (id % 50 == 25) {
				print at + 3000, who, "!off_cpu reason=disk call=74 arg=7"
				at += id * 1000
				print at + 3000, who, "!wakeup"
				print at + 5000, who, "!on_cpu prev=hog/812/812"
			}
			print at + 10000, who, "db:query_end rows=1"
			print at + 20000 + id % 4 * 1000, who, "http:request_end"
			print at + 30000, who, "pool:busy counter=" id % 7
		}
	}'
}

# Prints a script with markup in every place that a traced program can fill.
markup()
{
	cat <<'EOF2'
100 0 <i>a<!--/1/1 <b>x:</script>_begin text='<u></script><script>document.title="run"</script><!--'
110 0 <i>a<!--/1/1 <b>x:<img>_begin span_name='<img\x20src=x\x20onerror=alert(1)>' flow='<hr>'
120 0 <i>a<!--/1/1 <b>x:<br> text='&amp;\u202e'
130 0 <i>a<!--/1/1 !off_cpu call=0
140 0 <i>a<!--/1/1 !wakeup waker=<s>waker/2/2
150 0 <i>a<!--/1/1 !on_cpu
160 0 <i>a<!--/1/1 <b>x:<img>_end
170 0 <i>a<!--/1/1 <b>x:<svg> counter=1
900 0 <i>a<!--/1/1 <b>x:</script>_end
910 0 <i>a<!--/1/1 !exit signal=11
EOF2
}

# Prints a script of one span with 5,000 steps, marks and waits. Step 1,234 is the longest.
huge_span()
{
	awk 'BEGIN {
		print at = 0, who = "0 a/1/1", "t:all_begin"
		for (n = 0; n < 5000; n++) {
			print at += 10, who, "t:step_begin n=" n
			print at += 10, who, "t:mark n=" n
			print at += 10, who, "!off_cpu call=0"
			print at += n == 1234 ? 90000 : 100 + n % 100, who, "!wakeup"
			print at, who, "!on_cpu"
			print at += 10, who, "t:step_end"
		}
		print at + 10, who, "t:all_end"
	}'
}
