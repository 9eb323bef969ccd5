# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh disable=SC2034

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

bin=$LTT_BUILD/selftests/lib
here=$LTT_SRC/selftests/lib
traces=${LTT_SHARED:-.}/lib

# compile COMPILER ARGUMENT...: with our headers, in the language that it is for
compile()
{
	case $1 in
	*++) language='-std=c++17 -x c++' ;;
	*) language=-std=c11 ;;
	esac
	compiler=$1
	shift
	# shellcheck disable=SC2086
	LC_ALL=C $compiler $language -I"$LTT_SRC/libltt-user/include" -I"$LTT_SRC/uapi" \
		-DLTT__CHECK_HEADERS "$@"
}

# record NAME ARGUMENT...: in a guest, into a trace that the host will read
record()
{
	mkdir -p "$(dirname "$traces/$1")"
	name=$1
	shift
	ltt record -o "$traces/$name" --mode block --wait 10 "$@"
}

# events TRACE: "name: { fields }" lines, and whatever else babeltrace2 has to say
events()
{
	babeltrace2 "$1" 2>&1 | names_and_fields
}

# paired_events TRACE: the same, with ID for the automatic id of web:request while it is open
paired_events()
{
	events "$1" | awk '/^web:request_begin/ { id = $5 + 0 ? $5 : ""; sub(/,/, "", id) }
		/^web:request/ && id != "" { sub(id, "ID") } 1'
}

names_and_fields()
{
	LC_ALL=C sed 's/^\[[^]]*\] ([^)]*) [^ ]* //; s/{ cpu_id[^}]*}, {[^}]*}, //'
}

# same FILE COMMAND...: COMMAND prints exactly what is in FILE
same()
{
	expected=$1
	shift
	"$@" | diff "$expected" -
}

# refuses NAME STATUS PATTERN COMMAND...
refuses()
{
	name=$1 status=$2 pattern=$3
	shift 3
	said=$("$@" 2>&1)
	check_match "$name" "^$status .*$pattern" "$? $said"
}
