# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash disable=SC1091,SC2034 # bash-completion, and the variables that it reads

BASH_COMPLETION_COMPAT_DIR=/dev/null BASH_COMPLETION_USER_FILE=/dev/null
. /usr/share/bash-completion/bash_completion
. "$LTT_SRC/tools/completion/ltt.bash"

# As readline does
split_words()
{
	local line=${1//:/ : }

	read -ra COMP_WORDS <<<"${line//=/ = }"
}

# offers LINE: what the Tab key offers, sorted, at the line's @ or else its end
offers()
{
	local COMP_LINE=${1/@/} COMP_POINT COMP_WORDS COMP_CWORD COMPREPLY=() typed=${1%@*}

	COMP_POINT=${#typed}
	split_words "${typed}x"
	COMP_CWORD=$((${#COMP_WORDS[@]} - 1))
	[[ $typed != *[:=] ]] || COMP_CWORD=$((COMP_CWORD - 1))
	split_words "$COMP_LINE"
	[[ $typed != *' ' ]] ||
		COMP_WORDS=("${COMP_WORDS[@]:0:COMP_CWORD}" '' "${COMP_WORDS[@]:COMP_CWORD}")
	_ltt 2>/dev/null
	printf '%s\n' "${COMPREPLY[@]}" | LC_ALL=C sort -u | paste -sd ' '
}

# check_offers LINE EXPECTED
check_offers()
{
	check_eq "'$1' completes" "$2" "$(offers "$1")"
}
