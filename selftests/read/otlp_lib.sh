# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=sh
#
# What the tests of ltt export --otlp share.

# shellcheck source=selftests/read/lib.sh
. "$LTT_SRC/selftests/read/lib.sh"

# Debian 12 has no such package. Protobuf falls back to pure Python here.
OTLP_CLASSES=$("$LTT_SRC/selftests/qemu/fetch.sh" packages trixie python3-opentelemetry-proto \
	python3-protobuf)/usr/lib/python3/dist-packages || exit

# parse FILE: its spans, as otlp.py describes
parse()
{
	PYTHONPATH=$OTLP_CLASSES "$HERE/otlp.py" "$1"
}

# export_spans [OPTION...]: exports to out.jsonl, with the messages in stderr, and parses that
export_spans()
{
	: >spans.json
	if ltt export --otlp -f -o out.jsonl "$@" 2>stderr; then
		parse out.jsonl >spans.json
	else
		cat stderr >&2
		false
	fi
}

# spans FILTER: of each span of the last export
spans()
{
	jq -c ".[] | $1" spans.json | words
}

# The last export's spans as "NAME TRACE", with "<PARENT" and "~LINK" if they have them.
tree()
{
	jq -r '. as $all | def name: $all[.].name | sub("^t:"; "");
		[keys[] | "\(name) \($all[.].trace)\($all[.].parent | if . then " <" + name else "" end)\(
			$all[.].links | map(" ~" + name) | add // "")"] | join(", ")' spans.json
}
