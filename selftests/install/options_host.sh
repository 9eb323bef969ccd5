#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
# Each --help, the parser, ltt(1) and the completion agree on the options.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"
# shellcheck source=selftests/install/complete.sh
. "$LTT_SRC/selftests/install/complete.sh"

readonly MANUAL=$LTT_SRC/Documentation/man/ltt.1

# The tags in a command's subsection, and in those that its synopsis names
in_manual()
{
	awk '
	{ gsub(/\\-/, "-") }
	/^\.S[HS]/ { part = $NF }
	/^\.SS ltt / { options[part] = "-h --help"; uses[part] = part }
	/^\.RI \[ [a-z]* \]$/ && part in uses { uses[part] = uses[part] " " $3 }
	tag { for (i = 2; i <= NF; i++) if ($i ~ /^-/) options[part] = options[part] " " $i }
	{ tag = $0 == ".TP" }
	END {
		for (command in uses)
			for (i = split(uses[command], parts); i; i--)
				for (j = split(options[parts[i]], names); j; j--)
					print command, names[j]
	}' "$MANUAL"
}

in_completion()
{
	local command option

	for command in $(offers 'ltt '); do
		for option in $(offers "ltt $command -"); do
			echo "$command $option"
		done
	done
}

# Every letter and every long option in the source, on every command. An option
# with a value takes the first --help, and the second keeps the command from running.
in_parser()
{
	local command option longs

	longs=$(grep -rhoE '"[a-z-]+", (no|required|optional)_argument|\.option = "[a-z-]+"' \
		"$LTT_SRC/tools/ltt" | cut -d '"' -f 2 | sed 's/^/--/' | sort -u)
	for command in $commands; do
		for option in -{a..z} --help $longs; do
			[[ $(ltt "$command" "$option" --help --help 2>&1) = *'is not an option'* ]] ||
				echo "$command $option"
		done
	done
}

"$LTT_SRC/selftests/install/options.sh" >help
commands=$(cut -d ' ' -f 1 help | uniq)
check_match 'the options are found in --help' '^record --output$' "$(cat help)"
for place in manual completion parser; do
	check_eq "the $place has the same" '' "$("in_$place" | LC_ALL=C sort -u | diff help -)"
done
for command in $commands; do
	check_match "$command's --help has an example" "ltt $command" \
		"$(ltt "$command" --help | sed -n '/^Example/,$p')"
done
check_eq 'ltt(1) formats with no warning' '' "$(groff -man -ww -z "$MANUAL" 2>&1)"
tap_done
