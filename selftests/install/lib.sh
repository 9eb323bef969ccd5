# SPDX-License-Identifier: GPL-2.0
# shellcheck shell=bash
#
# What the tests of installing share: the source as a user gets it, and the pages' commands.

# shellcheck source=selftests/tap.sh
. "$LTT_SRC/selftests/tap.sh"

readonly PAGE=$LTT_SRC/Documentation/getting-started.rst
unset O PREFIX DESTDIR CFLAGS LDFLAGS KDIR ARCH CROSS_COMPILE
# Under a git hook, these would lead git to the caller's repository.
unset "${!GIT_@}"
export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1

# clone_source FOLDER: from a repository of the tree as it stands, committed or not
clone_source()
{
	local origin=$TMPDIR/origin.git

	git init -q --bare "$origin" && mkdir -p "$origin/info" &&
		echo "/${LTT_BUILD#"$LTT_SRC"/}" >"$origin/info/exclude" &&
		git --git-dir="$origin" --work-tree="$LTT_SRC" add -A &&
		git --git-dir="$origin" --work-tree="$LTT_SRC" -c user.name=test \
			-c user.email=test@ltt.example commit -qnm source &&
		git clone -q "file://$origin" "$1"
}

# section TITLE: the commands under that heading of the getting-started page, as a script
section()
{
	awk -v title="$1" '/^=+$/ { wanted = last == title } wanted; { last = $0 }' "$PAGE" \
		>"$TMPDIR/section.rst"
	"$LTT_SRC/selftests/run-page.sh" -n "$TMPDIR/section.rst" || echo 'exit 1'
}

# readme: the README's example as a script, which fails unless it prints the events shown there
readme()
{
	"$LTT_SRC/selftests/run-page.sh" -n "$LTT_SRC/README.md" || echo 'exit 1'
	sed -n 's/^[0-9:.]*  cpu[0-9] .*  \([a-z]*:[a-z]\)/\1/p' "$LTT_SRC/README.md" |
		sed "s/.*/ltt print | grep -F -e '&' || exit 1/" | grep . || echo 'exit 1'
}

# first_trace: likewise
first_trace()
{
	section 'A first trace'
	cat <<-'EOT'
		[ "$(ltt print jobs-trace | grep -o 'jobs:.*' | xargs)" = "$(echo jobs:started queue=nightly \
			jobs:work_begin job=1 jobs:work_end jobs:work_begin job=2 jobs:work_end)" ]
	EOT
}
