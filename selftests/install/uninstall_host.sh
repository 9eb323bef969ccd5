#!/bin/bash
# SPDX-License-Identifier: GPL-2.0

# shellcheck source=selftests/install/lib.sh
. "$LTT_SRC/selftests/install/lib.sh"

run_make()
{
	make -s -C "$LTT_SRC" O="$LTT_BUILD" "$@" >/dev/null
}

contents()
{
	find "$1" -mindepth 1 -printf '%P\n' | LC_ALL=C sort
}

# misses LTT: what it says of libraries that it does not find. No trace starts, as there is no such process.
misses()
{
	"$1" tail -p 2147483647 --lttng --with malloc,mutex true 2>&1 | grep -F "there is no $PWD"
}

prefix="$PWD/a prefix"
(umask 077 && run_make install PREFIX="$prefix")
check_eq 'make install succeeds' 0 $?
for file in bin/ltt include/{ltt/trace.h,linux/ltt.h} lib/libltt-user.{a,so,so.1} \
	lib/ltt/libltt-{{malloc,mutex}{,-lttng},functions}.so lib/ltt/lttng/liblttng-ust.so.1 \
	lib/pkgconfig/ltt-{user,lttng}.pc lib/cmake/ltt-user/ltt-user-config.cmake \
	lib/systemd/system/ltt-{flight-recorder,watch}.service share/bash-completion/completions/ltt \
	share/man/man{1/ltt.1,2/ltt_trace_generic.2,3/ltt_trace.3}; do
	check "it installs $file" test -s "$prefix/$file"
done
check_eq 'everyone can read it, whatever the umask' '' "$(find "$prefix" ! -perm -444)"
check_eq 'the installed ltt finds its libraries' '' "$(misses "$prefix/bin/ltt")"
check 'the unit starts the installed ltt' grep -F "ExecStart=\"$prefix/bin/ltt\" start" \
	"$prefix/lib/systemd/system/ltt-flight-recorder.service"
check 'Python imports the package from there, and keeps its bytecode' \
	env -C "$prefix"/lib/*/site-packages sh -c '/usr/bin/python3 -Ec "import ltt" && ls ltt/__pycache__'
check 'make uninstall succeeds' run_make uninstall PREFIX="$prefix"
check_eq 'it leaves nothing' '' "$(contents "$prefix")"
check 'a second time is harmless' run_make uninstall PREFIX="$prefix"

python_folder=root$(/usr/bin/python3 -I -c 'import sys; print(*sys.path, sep="\n")' | grep ^/usr/local/)
mkdir -p root/usr/local/{bin,include/ltt,lib/pkgconfig,share/man} "$python_folder"
touch root/usr/local/{include/ltt/mine.h,lib/pkgconfig/other.pc}
before=$(contents root)
check 'make install takes DESTDIR and LIBDIR' run_make install DESTDIR="$PWD/root" LIBDIR=/usr/local/lib/x
check 'the Python package is where python3 looks' ls "$python_folder"/ltt/{py.typed,_ltt.pyi,_ltt.*.so}
check_eq 'no file names DESTDIR' '' "$(grep -rlF "$PWD/root" root; find root -lname '/*')"
check_eq 'ltt finds its libraries there' '' "$(misses root/usr/local/bin/ltt)"
rm root/usr/local/lib/x/ltt/libltt-mutex-lttng.so
check_match 'and misses one that is gone' "no $PWD/root/usr/local/lib/x/ltt/libltt-mutex-lttng.so" \
	"$(misses root/usr/local/bin/ltt)"
check 'make uninstall takes them too' run_make uninstall DESTDIR="$PWD/root" LIBDIR=/usr/local/lib/x
check_eq "it keeps others' files, and the system's empty folders" "$before" "$(contents root)"

check_match "the packages have the Makefile's version" \
	"^ltt \\($(ltt --version | cut -d ' ' -f 2)\\) " "$(head -n 1 "$LTT_SRC/debian/changelog")"
tap_done
