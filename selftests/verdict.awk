# SPDX-License-Identifier: GPL-2.0
#
# Judges one test's TAP output. A skip, a missing or wrong plan, and a bad exit
# status all count as failures.

function fail(why)
{
	failed++
	shown[lines++] = why
}

/^1\.\.[0-9]+/ { plan = substr($1, 4) + 0; next }
/^(not )?ok( |$)/ { seen++ }
/^not ok( |$)/ || /^ok.*# *([Ss][Kk][Ii][Pp]|TODO|XFAIL)/ { fail($0); next }
/^ok( |$)/ { passed++ }
verbose || !/^(ok( |$)|TAP version|# +(RUN|OK) )/ { shown[lines++] = $0 }

END {
	if (status == 124)
		fail("ran out of time")
	else if (!plan)
		fail("no plan, or an empty one; exit status " status)
	else if (plan != seen)
		fail("planned " plan " results, gave " seen + 0 "; exit status " status)
	else if (status && !failed)
		fail("exit status " status)

	printf "%-5s %-48s %4d ok, %d not, %d s\n", failed ? "FAIL" : "ok", name, passed, failed, seconds
	for (i = 0; i < lines && (failed || verbose); i++)
		print "      " shown[i]
	print passed + 0, failed + 0 > verdict
	exit failed > 0
}
