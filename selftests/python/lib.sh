# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# What the tests of the Python package share. PYTHON names another interpreter, for which
# `make PYTHON=...` has built the package.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

here=$LTT_SRC/selftests/python
python=${PYTHON:-/usr/bin/python3}
PATH=$LTT_BUILD/bin:/usr/bin:$PATH
export PYTHONPATH="$LTT_BUILD/python" PYTHONDONTWRITEBYTECODE=1

# relay COMMAND...: make its lines of "ok NAME" and "not ok NAME" our results
relay()
{
	"$@" >results
	relayed=$?
	while IFS= read -r line; do
		case $line in
		'ok '*) tap_result 0 "${line#ok }" ;;
		'not ok '*) tap_result 1 "${line#not ok }" ;;
		*) tap_note "$line" ;;
		esac
	done <results
	check_eq 'the checks ran to their end' 0 $relayed
}

# record NAME ARGUMENT...: run NAME.py's writers, and keep the trace for verify on the host.
# The arguments are those of `ltt record`, up to the interpreter and its options.
record()
{
	name=$1
	shift
	check "$name.py runs under a trace" \
		ltt record -o "$name" "$@" "$here/$name.py" write "$name.notes"
	tar -cf "$LTT_SHARED/python-$name.tar" "$name" "$name.notes"
}

# verify NAME: run NAME.py's checks on what record kept
verify()
{
	tar -xf "$LTT_SHARED/python-$1.tar"
	relay "$python" "$here/$1.py" check "$1.notes" "$1"
}
