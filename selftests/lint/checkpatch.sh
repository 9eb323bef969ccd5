#!/bin/bash
# SPDX-License-Identifier: GPL-2.0
#
# Usage: checkpatch.sh CHECKPATCH.PL MEMO FILE
#
# checkpatch is slow, so the folder MEMO remembers what it has passed. A file
# may waive kinds of message with a comment: "checkpatch-ignore: TYPE,TYPE".
set -euo pipefail

readonly LAYOUT=SPACING,LEADING_SPACE,CODE_INDENT,SUSPECT_CODE_INDENT,TABSTOP,POINTER_LOCATION,\
OPEN_BRACE,SPLIT_STRING,QUOTED_WHITESPACE_BEFORE_NEWLINE
readonly KERNEL_ONLY=PREFER_DEFINED_ATTRIBUTE_MACRO,PREFER_FALLTHROUGH,PREFER_IS_ENABLED,\
ARRAY_SIZE,CONST_STRUCT,ENOSYS,NEW_TYPEDEFS,STRCPY,STRNCPY,SSCANF_TO_KSTRTO,NAKED_SSCANF,\
USE_NEGATIVE_ERRNO,VOLATILE,AVOID_EXTERNS,GLOBAL_INITIALISERS,INITIALISED_STATIC,PRINTF_L,\
VSPRINTF_POINTER_EXTENSION,WEAK_DECLARATION,SYMBOLIC_PERMS,PREFER_PRINTF,PREFER_ALIGNED,INLINE
readonly MACROS=COMPLEX_MACRO,MACRO_ARG_UNUSED,MACRO_WITH_FLOW_CONTROL,TRAILING_SEMICOLON,\
MULTISTATEMENT_MACRO_USE_DO_WHILE,SINGLE_STATEMENT_DO_WHILE_MACRO

checkpatch=$1 memo=$2 file=$3

# Layout is clang-format's business, and where the two disagree it wins.
ignore=$LAYOUT
case $file in
kernel/compat.h) ignore+=,LINUX_VERSION_CODE,CONSTANT_COMPARISON ;;
kernel/stub.c) ignore+=,ENOSYS ;;
kernel/* | uapi/*) ;;
libltt-user/*.h) ignore+=,$KERNEL_ONLY,$MACROS ;; # They expand to declarations and lists.
*) ignore+=,$KERNEL_ONLY ;;
esac
ignore+=$(sed -n 's/.*checkpatch-ignore: \([A-Z_,]*\).*/,\1/p' "$file" | tr -d '\n')

mark=$memo/$(cat - "$file" <<<"$checkpatch $ignore $file" | sha256sum | cut -c1-32)
[ ! -e "$mark" ] || exit 0
perl "$checkpatch" --no-tree --file --terse --no-summary --show-types --ignore "$ignore" "$file"
mkdir -p "$memo"
touch "$mark"
