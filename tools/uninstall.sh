#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: uninstall.sh STAGE DESTDIR PREFIX
#
# Removes from DESTDIR each file that `make install` has put into STAGE, and the
# folders below PREFIX that this leaves empty.
set -euo pipefail

stage=$1 destdir=$2 prefix=${3%/}

# The system's own folders, such as /usr/local/bin, are there even when they are empty.
may_remove()
{
	[[ $1 = "$prefix"/* && ! $1 =~ ^(/usr(/local)?)?/([^/]*|share/man|lib/.*/dist-packages)$ ]]
}

# Python writes it beside a module when that is first imported.
remove_bytecode()
{
	local cache=${1%/*}/__pycache__

	rm -fv "$cache/$(basename "$1" .py)".*.pyc
	[ ! -d "$cache" ] || rmdir --ignore-fail-on-non-empty "$cache"
}

find "$stage" -mindepth 1 -depth -printf '%y /%P\0' | while read -r -d '' type path; do
	if [ "$type" != d ]; then
		rm -fv "$destdir$path"
		[[ $path != *.py ]] || remove_bytecode "$destdir$path"
	elif [[ -d $destdir$path && ! -L $destdir$path ]] && may_remove "$path"; then
		rmdir --ignore-fail-on-non-empty "$destdir$path"
	fi
done
