// SPDX-License-Identifier: MIT
//! Makes the C strings that the library takes, from strings and from whatever can be formatted.

use std::cell::Cell;
use std::fmt::{self, Display, Write};
use std::mem::{self, ManuallyDrop, MaybeUninit};
use std::ptr;

use crate::sys;

/// More than an event holds, even less a character, so the library still marks the text as cut.
const LENGTH_MAX: usize = sys::PAYLOAD_MAX + 4;

/// A `Display` may record its own value, and would then recur only while it is traced.
const DEPTH_MAX: u8 = 4;

thread_local! {
    static DEPTH: Cell<u8> = const { Cell::new(0) };
}

/// Keeps an event's long strings until it is written. Only inlined code sees its address, so it
/// stays in a register, and is gone from an event that has no text.
#[derive(Default)]
pub struct Heap(ManuallyDrop<Blocks>);

type Blocks = Option<Box<Block>>;

struct Block {
    string: String,
    _older: Blocks,
}

impl Heap {
    #[inline(always)]
    pub fn copy(&mut self, string: &str) -> *const u8 {
        self.keep(copy(string))
    }

    #[inline(always)]
    pub fn format(&mut self, value: &dyn Display) -> *const u8 {
        self.keep(format(value))
    }

    #[inline(always)]
    fn keep(&mut self, string: String) -> *const u8 {
        let block = Block::new(string, self.0.take());
        self.0.insert(block).string.as_ptr()
    }
}

impl Drop for Heap {
    #[inline(always)]
    fn drop(&mut self) {
        #[inline(never)]
        fn free(_: Box<Block>) {}

        if let Some(block) = self.0.take() {
            free(block);
        }
    }
}

impl Block {
    /// A NUL would end the string, so one that holds any is quoted and escaped, as by `{:?}`.
    fn new(mut string: String, _older: Blocks) -> Box<Self> {
        if has_nul(&string) {
            string = format!("{string:?}");
        }
        string.push('\0');
        Box::new(Self { string, _older })
    }
}

/// Takes the copy's room from `room`. `None` if it does not fit, or holds a NUL.
#[inline(always)]
pub fn copy_to_room(string: &str, room: &mut &mut [MaybeUninit<u8>]) -> Option<*const u8> {
    if string.len() >= room.len() {
        return None;
    }
    let (copy, rest) = mem::take(room).split_at_mut(string.len() + 1);
    let start = copy.as_mut_ptr().cast::<u8>();
    *room = rest;
    // SAFETY: `copy` is one byte longer than the string, and is borrowed exclusively.
    unsafe {
        start.add(string.len()).write(0);
        copy_without_nul(string, start).then_some(start as _)
    }
}

/// Returns false if the string holds a NUL.
///
/// # Safety
///
/// `to` has room for the string, and does not overlap it.
#[inline(always)]
unsafe fn copy_without_nul(string: &str, to: *mut u8) -> bool {
    let (from, length) = (string.as_ptr(), string.len());

    // One pass takes half the instructions of the two calls below.
    #[cfg(all(target_arch = "x86_64", target_feature = "sse2"))]
    if let Some(mut at) = length.checked_sub(16) {
        use std::arch::x86_64::*;

        // SAFETY: each block begins at least 16 bytes before the string's end.
        return unsafe {
            let copy_block = |at| {
                let block = _mm_loadu_si128(from.add(at).cast());
                _mm_storeu_si128(to.add(at).cast(), block);
                block
            };
            let mut least = copy_block(0);
            loop {
                least = _mm_min_epu8(least, copy_block(at));
                if at <= 16 {
                    break _mm_movemask_epi8(_mm_cmpeq_epi8(least, _mm_setzero_si128())) == 0;
                }
                at -= 16;
            }
        };
    }
    // SAFETY: the caller has promised it.
    unsafe { ptr::copy_nonoverlapping(from, to, length) };
    !has_nul(string)
}

#[cold]
fn copy(string: &str) -> String {
    let mut copy = Bounded(String::with_capacity(string.len().min(LENGTH_MAX) + 1));
    copy.push(string);
    copy.0
}

/// Unlike `to_string()`, this does not panic if the value returns an error.
pub fn format(value: &dyn Display) -> String {
    let depth = Depth::enter();
    let mut text = Bounded(String::with_capacity(64));

    if depth.outer >= DEPTH_MAX {
        text.push("[recursion]");
    } else if write!(text, "{value}").is_err() {
        text.push("[error]");
    }
    text.0
}

/// libc's search takes a fraction of the instructions of `str::contains`.
#[inline(always)]
fn has_nul(string: &str) -> bool {
    // SAFETY: the string's bytes can be read. An empty one may have no address that C accepts.
    !string.is_empty() && unsafe { !sys::memchr(string.as_ptr().cast(), 0, string.len()).is_null() }
}

/// Drops what no event has room for.
struct Bounded(String);

impl Bounded {
    fn push(&mut self, text: &str) {
        let mut end = LENGTH_MAX.saturating_sub(self.0.len()).min(text.len());
        while !text.is_char_boundary(end) {
            end += 1;
        }
        self.0.push_str(&text[..end]);
    }
}

impl Write for Bounded {
    fn write_str(&mut self, text: &str) -> fmt::Result {
        self.push(text);
        Ok(())
    }
}

/// Counts the calls of `format` on this thread's stack, also if one of them unwinds.
struct Depth {
    outer: u8,
}

impl Depth {
    fn enter() -> Self {
        let outer = DEPTH.with(|depth| depth.replace(depth.get().saturating_add(1)));
        Self { outer }
    }
}

impl Drop for Depth {
    fn drop(&mut self) {
        DEPTH.with(|depth| depth.set(self.outer));
    }
}
