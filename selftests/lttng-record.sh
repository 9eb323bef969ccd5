#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# Usage: lttng-record.sh [-e GLOB] [-f FILTER] [-t CONTEXTS] [-c OPTIONS] DIR COMMAND...
#
# Records COMMAND with real LTTng into the new folder DIR, and exits as COMMAND
# did, or with 125. The session daemon is private, so several can run at once
# and the machine's own is left alone. COMMAND runs as the caller, keeps stdin,
# stdout and stderr, and loses no event.
#
#   -e GLOB      the events, with commas between several; all by default
#   -f FILTER    an expression that events must match
#   -t CONTEXTS  instead of 'vpid vtid procname'
#   -c OPTIONS   for `lttng enable-channel`, instead of those that make writers wait
set -u

events='*'
contexts='vpid vtid procname'
channel='--blocking-timeout=inf --subbuf-size=1M --num-subbuf=4'
filter=
daemon=

fail()
{
	echo "lttng-record.sh: $*" >&2
	cat "${LTTNG_HOME:-/nonexistent}/log" >&2 2>/dev/null
	exit 125
}

# Root's daemon would be the system's, whatever LTTNG_HOME says.
unprivileged=
[ "$(id -u)" -ne 0 ] || unprivileged='--reuid=65534 --regid=65534 --clear-groups'

# Members of the group "tracing" would be sent to the system's daemon, so name another group.
client()
{
	# shellcheck disable=SC2086
	(cd / && setpriv $unprivileged lttng --no-sessiond --group=root "$@") \
		</dev/null >>"$LTTNG_HOME/log" 2>&1
}

# The daemon answers clients before it listens for programs.
is_ready()
{
	grep -q " 00010000 .* $LTTNG_HOME/.lttng/lttng-ust-sock" /proc/net/unix && client list
}

start_daemon()
{
	# By default it drops a program that takes five seconds to answer.
	# shellcheck disable=SC2086
	env -C / LTTNG_APP_SOCKET_TIMEOUT=600 setpriv $unprivileged --pdeathsig=TERM \
		lttng-sessiond --no-kernel </dev/null >>"$LTTNG_HOME/log" 2>&1 &
	daemon=$!
	tries=0
	until is_ready; do
		kill -0 "$daemon" 2>/dev/null || fail "lttng-sessiond did not start"
		[ $((tries += 1)) -lt 1200 ] || fail "lttng-sessiond does not answer"
		sleep 0.1
	done
}

start_session()
{
	client create test --output="$LTTNG_HOME/trace" || return
	# shellcheck disable=SC2086
	client enable-channel --userspace $channel channel || return
	for context in $contexts; do
		client add-context --userspace --type="$context" || return
	done
	client enable-event --userspace --channel=channel ${filter:+--filter="$filter"} "$events" &&
		client start
}

# shellcheck disable=SC2317
clean_up()
{
	if [ -n "$daemon" ]; then
		kill "$daemon" 2>/dev/null
		wait "$daemon"
	fi
	rm -rf "$LTTNG_HOME"
}

while getopts e:f:t:c: option; do
	case $option in
	e) events=$OPTARG ;;
	f) filter=$OPTARG ;;
	t) contexts=$OPTARG ;;
	c) channel=$OPTARG ;;
	*) exit 125 ;;
	esac
done
shift $((OPTIND - 1))
[ $# -ge 2 ] || fail "give a folder and a command"
out=$1
shift
[ ! -e "$out" ] || fail "$out exists"

# Not under TMPDIR: the daemon's user must reach it, and a socket's path must be short.
LTTNG_HOME=$(mktemp -d /tmp/ltt-lttng.XXXXXX) || exit 125
export LTTNG_HOME
trap clean_up EXIT
trap 'exit 125' HUP INT TERM
[ -z "$unprivileged" ] || chown 65534:65534 "$LTTNG_HOME"

start_daemon
start_session || fail "cannot start a session"
LTTNG_UST_ALLOW_BLOCKING=1 LTTNG_UST_REGISTER_TIMEOUT=120000 "$@"
status=$?
client destroy || fail "cannot end the session"

# A program that never spoke to the daemon leaves no folder.
mkdir -p "$LTTNG_HOME/trace"
cp -R "$LTTNG_HOME/trace" "$out" || fail "cannot write $out"
exit "$status"
