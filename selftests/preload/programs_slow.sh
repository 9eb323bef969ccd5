#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
#
# --with changes no program's result: Debian's, and those that a preloaded library may not suit.

# shellcheck source=selftests/preload/lib.sh
. "$LTT_SRC/selftests/preload/lib.sh"

# same NAME EXPECTED SCRIPT: alone, with the libraries, and with those that have LTTng's names
same()
{
	plain=$(outcome sh -ec "$3")
	check_match "$1 runs" "$2" "$plain"
	for lttng in '' --lttng; do
		# shellcheck disable=SC2016 # for that shell
		ltt record -o "$1$lttng" --mode block --wait 10 --with $all $lttng -- \
			sh -c 'sh -ec "$0" >output 2>&1' "$3"
		check_eq "... and does the same with --with $lttng" "$plain" \
			"$(echo "$? $(cat output)" | tr '\n' ' ')"
		check '... and its allocations are recorded' \
			test "$(count "$1$lttng" '*libc:malloc')" -gt 500
	done
}

seq 40000 >numbers
same xz '^0 [0-9a-f]{32}  - $' \
	'sort -r --parallel=2 -S 200k --compress-program=xz numbers | xz -0 -T3 --block-size=32k | md5sum'

export GIT_CONFIG_GLOBAL=/dev/null GIT_CONFIG_NOSYSTEM=1 GIT_AUTHOR_DATE='1000000000 +0000' \
	GIT_COMMITTER_DATE='1000000000 +0000'
same git '^0 [0-9a-f]{40} 40 $' 'rm -rf work clone; git init -q -b main work; cd work
	split -l 1000 ../numbers; git add .; git -c user.name=a -c user.email=a@ltt.example commit -qm a
	git -c pack.threads=3 clone -q --no-local . ../clone; cd ../clone
	git fsck --no-progress; git rev-parse HEAD; git grep --threads=3 -l 77 | wc -l'

cat >pool.py <<'EOT'
import concurrent.futures, os, subprocess

def work(n):
    child = os.fork()
    if not child:
        os._exit(len([bytes(1000) for _ in range(n)]))
    return os.wait4(child, 0)[1] >> 8, int(subprocess.check_output(["echo", str(n)]))

print(sum(a * b for a, b in concurrent.futures.ThreadPoolExecutor(4).map(work, range(8))))
EOT
same python '^0 140 $' '/usr/bin/python3 -I -W ignore pool.py'

# Debian's redis-server is a link to this file, which has threads and jemalloc, and forks to save.
ln -s /usr/bin/redis-check-rdb redis-server
cat >redis.sh <<'EOT'
ask() { redis-cli -s socket "$@"; }
rm -f dump.rdb
./redis-server --port 0 --unixsocket socket --enable-debug-command yes --logfile log &
until ask ping >/dev/null 2>&1; do sleep 0.2; done
ask info memory | grep -o 'mem_allocator:jemalloc'
ask debug populate 2000
ask bgsave
until [ -e dump.rdb ]; do sleep 0.2; done
ask flushall async
ask debug populate 3000
ask debug digest
ask shutdown nosave
wait $!
EOT
same redis '^0 mem_allocator:jemalloc OK Background saving started OK OK [0-9a-f]{40} $' '. ./redis.sh'
check "redis-server's own are among them" test "$(fields redis redis-server libc:malloc | wc -l)" -gt 5000

check_match 'a program that defines malloc is told of, and runs' \
	'^3 ltt record: own defines malloc itself.* own allocator ltt record: ' \
	"$(outcome ltt record -o own --with $all own)"
check_eq "... and its calls are recorded, but not ltt's of its strnlen()" \
	"$(printf '%s\n' main '  malloc' '    take' '  malloc' '    take' '  free')" "$(calls own own | sed -n '/^main/,$p')"

check 'threads, signals, forks and plugins run together' \
	ltt record -o storm --mode block --wait 10 --with $all -- sh -c "storm '$programs/one.so' >storm.out"
read -r steps ticks <storm.out
check_eq '... and each call is a finished span' "27003 $steps $ticks" "$(ltt stats storm | tr -d , |
	awk '$1 == "function:call" && !($2 in n) { n[$2] = $3 } END { print n["descend"], n["step"], n["tick"] }')"
check_eq '... with as many ends as beginnings' "$(count storm function:call_begin)" \
	"$(count storm function:call_end)"

ltt record -o throws --with functions throws-g++
check_eq "g++'s exceptions end their spans once" \
	"$(printf '%s\n' main '  shop::cart<int>::add(int)' '  f')" "$(calls throws throws-g++)"

check_eq "a profiler that the user has preloaded gets the same calls" '(()())' \
	"$(LD_PRELOAD=$programs/profiler.so ltt record -o profiler --with functions throws-g++)"

for kind in asan tsan; do
	check_match "a program with $kind runs" '^3 ltt record: [^:]*instrument[^:]* hello ltt record: [0-9,]* events' \
		"$(outcome setarch -R ltt record -o $kind --with $all hello-$kind)"
	check_match '... and is recorded' '^malloc size=4321 ' "$(fields $kind hello-$kind libc:malloc)"
done
for kind in static 32 musl; do
	check_match "hello-$kind gets a message, and runs with no other" \
		"^3 ltt record: hello-$kind [^:]*\\. hello ltt record: nothing was recorded" \
		"$(outcome ltt record -o $kind --with malloc hello-$kind)"
done
check_match 'an empty trace gets the advice that fits' \
	'^3 hello .*nothing was recorded from hello. ltt record: --with mutex needs a thread that has to wait[^:]*: 0 events' \
	"$(outcome ltt record -o empty --with mutex hello)"

# Another user must reach these, on a file system that honours their modes.
mkdir /tmp/rights && mount -t tmpfs -o mode=777 rights /tmp/rights
mkdir -p '/tmp/rights/a prefix/bin' '/tmp/rights/a prefix/lib'
cp "$LTT_BUILD/bin/ltt" '/tmp/rights/a prefix/bin'
cp -R "$LTT_BUILD/lib/ltt" '/tmp/rights/a prefix/lib'
for name in plain setuid capable; do
	cp "$programs/hello" /tmp/rights/$name
done
chmod 4711 /tmp/rights/setuid
/sbin/setcap cap_net_bind_service=ep /tmp/rights/capable

as_stranger()
{
	outcome as_user 1000 '/tmp/rights/a prefix/bin/ltt' tail --with malloc "/tmp/rights/$1"
}

check_match 'it works without privilege, from a folder with a space' 'libc:malloc +size=4321 ' \
	"$(as_stranger plain)"
for name in setuid capable; do
	check_match "a $name program gets a message, and runs with no other" \
		"^3 ltt tail: /tmp/rights/$name is setuid or setgid, or has file capabilities[^:]*\\. hello ltt tail: nothing" \
		"$(as_stranger $name)"
done
check_match "one that is setuid to ourselves is recorded" 'libc:malloc +size=4321 ' \
	"$(ltt tail --with malloc /tmp/rights/setuid)"
printf '#!/bin/sh\nexec /tmp/rights/plain\n' >/tmp/rights/script
chmod 4755 /tmp/rights/script
check_match 'so is a script, whatever its mode' 'libc:malloc +size=4321 ' "$(as_stranger script)"
umount /tmp/rights && rmdir /tmp/rights

libraries=$(realpath "$LTT_BUILD/lib/ltt")
check_eq "the user's own settings stay, after ours" \
	"$libraries/libltt-mutex-lttng.so:$programs/libearly.so $libraries/lttng:/mine" \
	"$(LD_PRELOAD=$programs/libearly.so LD_LIBRARY_PATH=/mine ltt record -o own-settings --sched --lttng \
		--with mutex printenv LD_PRELOAD LD_LIBRARY_PATH | xargs)"
check_eq 'an empty one does not become the current folder' "$libraries/lttng" \
	"$(LD_LIBRARY_PATH='' ltt record -o empty-setting --lttng printenv LD_LIBRARY_PATH)"

check 'the commands of the manual run' "$LTT_SRC/selftests/run-page.sh" "$LTT_SRC/Documentation/preload.rst"
check_match '... and name a static function' '^function:call fibonacci +177 ' "$(ltt stats fibonacci-trace)"

ltt start service -e 'libc:*'
LD_PRELOAD=$libraries/libltt-malloc.so hello >&2
ltt snapshot service -o service
ltt stop service
check_match 'LD_PRELOAD alone gives a service the same events' '^malloc size=4321 ' \
	"$(fields service hello libc:malloc)"
tap_done
