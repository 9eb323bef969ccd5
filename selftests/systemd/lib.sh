# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# A test that sources this starts on the host, and goes on in a guest whose process 1 is systemd.

if [ "${1-}" != guest ]; then
	SYSTEMD=1 KERNEL=debian-6.1 exec "$LTT_SRC/selftests/qemu/boot.sh" \
		"cd \$(mktemp -d) && \$LTT_SRC/selftests/systemd/${0##*/} guest"
fi

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

# define NAME SETTING...: a service that runs server.c
define()
{
	name=$1
	shift
	printf '%s\n' '[Unit]' StartLimitIntervalSec=0 '[Service]' Type=notify \
		"ExecStart=$LTT_BUILD/selftests/systemd/server" "$@" >"/etc/systemd/system/$name.service"
}

# verbatim FILE: the lines of a doctor's report that are there to be copied, on one line
verbatim()
{
	sed -n 's/^ \{4,\}//p' "$1" | paste -s -d '|'
}

# follow_cure FILE: does what a doctor's report says, to the letter
follow_cure()
{
	destination=
	while IFS= read -r line; do
		case $line in
		'cure '*'Add these lines to '*)
			destination=${line##* }
			destination=${destination%:}
			mkdir -p "${destination%/*}"
			;;
		'cure '*) destination= ;;
		' '*)
			if [ -n "$destination" ]; then
				printf '%s\n' "$line" >>"$destination"
			else
				sh -c "$line" || return
			fi
			;;
		esac
	done <"$1"
}

# runs DIR: for each process in turn, how many events it wrote with no gap from its first
runs()
{
	ltt print "$1" | awk '{ seq = substr($NF, 5) + 0 }
		$4 != process { if (process) print count; process = $4; count = 0 }
		seq != count++ { print "a gap: " $0; exit }
		END { print count + 0 }' | xargs
}
