#!/bin/sh
# SPDX-License-Identifier: GPL-2.0
# A wrong use of a macro gives one short error that names the cause.

# shellcheck source=selftests/rust/lib.sh
. "$LTT_SRC/selftests/rust/lib.sh"

readonly LINES_MAX=40

compile()
{
	echo "#![deny(warnings)] pub fn f(n: u32) { let _ = n; $1 }" >use.rs
	/usr/bin/rustc --edition 2021 --crate-type lib --emit metadata -L "$bin/deps" \
		--extern ltt="$bin/libltt.rlib" use.rs >errors 2>&1
}

# refuses CAUSE CODE
refuses()
{
	! compile "$2" && grep -qF -- "$1" errors && [ "$(wc -l <errors)" -le $LINES_MAX ] &&
		grep -q 'aborting due to previous error' errors
	result=$?
	[ $result -eq 0 ] || tap_note "$(cat errors)"
	tap_result $result "$(echo "$2" | cut -c -70)"
}

fields()
{
	seq -s ', ' -f 'f%g = n' "$1"
}

check 'a right use compiles, also as a future that can be sent' compile "
	ltt::mark!(\"a:b\", $(fields 32));
	fn send(_: impl Send) {}
	send(async move { let _span = ltt::async_span!(\"a:b\", n, text = %n); async {}.await });"

refuses 'the form "facility:event"' 'ltt::mark!("miss");'
refuses 'the form "facility:event"' 'let _span = ltt::span!("cache:");'
refuses 'cannot hold a NUL' 'ltt::mark!("a:b\0");'
refuses 'at most 255 bytes' "ltt::begin!(\"a:$(printf %0250d 0)\", 1);"
refuses 'non-constant value' 'let name = "a:b"; ltt::mark!(name);'
refuses 'two fields have the same name' 'ltt::mark!("a:b", n, n = 2);'
refuses 'two fields have the same name' 'let _span = ltt::async_span!("a:b", span_id = 2);'
refuses 'at most 32 fields' "ltt::mark!(\"a:b\", $(fields 33));"
refuses 'a variable or' 'ltt::mark!("a:b", n + 1);'
refuses 'give one level' 'let _span = ltt::span!("a:b", level: warn);'
refuses 'give one level' 'ltt::mark!("a:b", level: info, level: err);'
refuses 'Duration: Value' 'ltt::mark!("a:b", n, time = std::time::Duration::ZERO);'
refuses '&str: ltt::Number' 'ltt::counter!("a:b", "many");'
refuses 'takes a name and a number' 'ltt::counter!("a:b", n, n);'
refuses 'takes a name and an id' 'ltt::end!("a:b");'
refuses 'let _span' 'ltt::span!("a:b");'
refuses 'UseAsyncSpanAcrossThreads' 'let span = ltt::span!("a:b"); std::thread::spawn(|| drop(span));'
tap_done
