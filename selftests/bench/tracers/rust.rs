// SPDX-License-Identifier: GPL-2.0
//! `ltt::mark!`, with the events of typed.c that have two numbers, and those and a string.

mod repeat;

use repeat::{repeat, string, STRING_PAYLOAD};

#[no_mangle]
extern "C" fn tracer_open(size: usize) {
    assert!(size == 16 || size == STRING_PAYLOAD);
}

#[no_mangle]
unsafe extern "C" fn tracer_write(payload: *const u8, size: usize, count: u64) {
    if size == 16 {
        repeat(count, |a| ltt::mark!("bench:size16", a, b = size));
    } else {
        let text = string(payload);
        repeat(count, |a| ltt::mark!("bench:string", a, b = size, text));
    }
}
