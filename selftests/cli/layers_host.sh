#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# The structure that Documentation/architecture-command.rst describes.

# shellcheck source=selftests/cli/lib.sh
. "$LTT_SRC/selftests/cli/lib.sh"

source=$LTT_SRC/tools/ltt objects=$LTT_BUILD/tools/ltt

# Each folder, and then those that it may use
cat >allowed <<'EOF2'
main.c   commands base
commands doctor source sink control raw event base
doctor   control raw event base
source   control raw event base
sink     raw event base
control  raw event base
raw      event base
event    base
base
EOF2

# forbidden <USES: those of the lines "FILE FILE" in which the first may not use the second
forbidden()
{
	awk 'NR == FNR { for (i = 1; i <= NF; i++) may[$1, $i]; next }
		{ split($1, user, "/"); split($2, used, "/"); uses++ }
		!((user[1], used[1]) in may) { print }
		END { exit uses < 100 }' allowed -
}

# The library's encoder is the one header from outside.
includes()
{
	(cd "$source" && grep -r '^#include "' --include='*.[ch]' .) |
		sed '/"src\/encode.h"/d; s/^\.\///; s/:#include "/ /; s/".*//' | forbidden
}

# Lines "FILE SYMBOL TYPE", from the objects of the files that there are now
list_symbols()
{
	(cd "$source" && find . -name '*.c' -printf '%P\n') | sed 's/c$/o/' |
		(cd "$objects" && xargs nm -A -P -g) | sed 's/\.o: /.c /'
}

calls()
{
	awk 'NR == FNR { if ($3 != "U") home[$2] = $1; next }
		$3 == "U" && $2 in home { print $1, home[$2], $2 }' symbols symbols | forbidden
}

list_symbols >symbols
check_empty 'includes run one way' includes
check_empty 'so do calls' calls
check_lacks 'no engine prints a message or exits' \
	'^(control|doctor|event|raw|sink|source)/[^ ]* (message[a-z_]*|progress|die(_error|_errno|_usage|_unwritten)?|exit|stdout|stderr|printf|puts) U' \
	cat symbols
check_lacks 'only source/babeltrace/ uses libbabeltrace2' ' bt_' grep -v ^source/babeltrace/ symbols

cat >lines.c <<'EOF2'
#include "sink/sink.h"

static void write_span(struct sink *sink, const struct span *span)
{
	put_format(sink->out, "%s %d\n", span->kind->name, (int)span->first.fields.items[0].u + 1);
}

const struct sink_format sink_lines = {
	.user = SINK_EXPORT, .option = "lines", .help = "a line for each span", .span = write_span,
};
EOF2
sed 's/^\tFORMAT(text).*/&\n\tFORMAT(lines) \\/' "$source/sink/formats.c" >formats.c
# shellcheck disable=SC2046 # lists
check 'a new format is one file, and one line in the table' cc -I"$source" -I"$LTT_SRC/uapi" \
	-o new-ltt lines.c formats.c \
	$(sed '/^sink\/formats/d; s/\.c .*/.o/' symbols | sort -u | sed "s|^|$objects/|") \
	"$LTT_BUILD/lib/libltt-user.a" -lm -pthread $(pkg-config --libs babeltrace2 libelf libseccomp)
printf '%s\n' '1 0 a/1/1 t:job_begin n=41' '2 0 a/1/1 t:job_end' |
	"$LTT_SRC/selftests/read/raw_trace.py" raw
check_eq '... and gets an option, and spans with typed values' 't:job 42' \
	"$(./new-ltt export --lines raw -o -)"
check_match '... and a line of help' '^      --lines +a line for each span$' "$(./new-ltt export --help)"

check 'one process writes several traces at once' two-outputs raw one two
for trace in one two; do
	check_prints "... and trace $trace is whole" "$(ltt print --json raw)" ltt print --json $trace
done
tap_done
