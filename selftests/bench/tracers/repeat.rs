// SPDX-License-Identifier: GPL-2.0
//! What tracer.h says, for the tracers in Rust.

use std::{slice, str};

pub const STRING_LENGTH: usize = 64;
pub const STRING_PAYLOAD: usize = 16 + STRING_LENGTH + 1;

/// The loop of `REPEAT`. An `asm!` may change any memory unless it says otherwise.
#[inline(always)]
pub fn repeat(mut count: u64, statement: impl Fn(u64)) {
    while count != 0 {
        statement(count);
        // SAFETY: there is no instruction.
        unsafe { std::arch::asm!("", options(nostack, preserves_flags)) };
        count -= 1;
    }
}

/// The string in `payload`. The compiler is not told its length, just as C's is not.
///
/// # Safety
///
/// `payload` is the one that `tracer_write` gets.
pub unsafe fn string(payload: *const u8) -> &'static str {
    let length = std::ptr::read_volatile(&STRING_LENGTH);
    str::from_utf8(slice::from_raw_parts(payload, length)).unwrap()
}
