// SPDX-License-Identifier: GPL-2.0
//! Values at their limits, and those that cannot be recorded as they are.

use std::borrow::Cow;
use std::ffi::{CString, OsStr};
use std::fmt::{self, Display};
use std::os::unix::ffi::OsStrExt;
use std::path::Path;
use std::sync::Arc;

struct Failing;

impl Display for Failing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("half")?;
        Err(fmt::Error)
    }
}

struct Tracing;

impl Display for Tracing {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        ltt::mark!("value:inner", text = %"inner");
        out.write_str("outer")
    }
}

struct Recurring;

impl Display for Recurring {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        ltt::mark!("value:recurring", text = %self);
        out.write_str("again")
    }
}

#[derive(Debug)]
struct Outer(fmt::Error);

impl Display for Outer {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        out.write_str("outer")
    }
}

impl std::error::Error for Outer {
    fn source(&self) -> Option<&(dyn std::error::Error + 'static)> {
        Some(&self.0)
    }
}

/// What the macros and `tracing` can both say, in the same words
macro_rules! common {
    ($mark:ident) => {
        $mark!("unsigned", a = u8::MAX, b = u16::MAX, c = u32::MAX, d = u64::MAX, e = 0_usize);
        $mark!("least", a = i8::MIN, b = i16::MIN, c = i32::MIN, d = i64::MIN, e = -1_isize);
        $mark!("greatest", a = i8::MAX, b = i16::MAX, c = i32::MAX, d = i64::MAX);
        let (least, greatest) = (i128::from(i64::MIN), i128::from(u64::MAX));
        for wide in [i128::MIN, least - 1, least, greatest, greatest + 1] {
            $mark!("i128", wide);
        }
        for wide in [u64::MAX.into(), u128::MAX] {
            $mark!("u128", wide);
        }
        $mark!("bool", yes = true, no = false);
        for real in [0.1, -0.0, f64::MAX, 5e-324, f64::NAN, f64::NEG_INFINITY] {
            $mark!("f64", real);
        }
        for text in ["", "größe 日本語 🦀", "a\0\"b\""] {
            $mark!("text", text, after = 1);
        }
        $mark!("formatted", shown = %'é', debugged = ?Some("x"), nul = %"\0", failing = %Failing);
        $mark!("tracing", text = %Tracing);
    };
}

fn digits(length: usize) -> String {
    "0123456789".chars().cycle().take(length).collect()
}

pub fn through_macros() {
    macro_rules! mark {
        ($name:literal, $($fields:tt)*) => { ltt::mark!(concat!("value:", $name), $($fields)*) };
    }

    common!(mark);
    for real in [0.5, f32::MAX, f32::NAN] {
        mark!("f32", real);
    }
    mark!("char", wide = '🦀', nul = '\0');
    mark!("bytes", array = b"\0a\xff", empty = [], vector = vec![1]);
    for (number, text) in [(None, Some("a")), (Some(1), None), (Some(2), Some("b"))] {
        mark!("option", number, text);
    }
    mark!("hex", hex = ltt::Hex(u64::MAX), pointer = 16 as *const u32);
    let (cow, shared) = (Cow::from("cow"), Arc::<str>::from("arc"));
    mark!("owned", string = String::from("string"), cow, shared);
    let (path, latin1) = (Path::new("/é"), OsStr::from_bytes(b"\xe9"));
    mark!("system", path, latin1, c = CString::new("c").unwrap());
    mark!("recurring", text = %Recurring);

    // Around the end of the room on the stack, and past what an event holds
    for length in (0..300).chain([60_000, 70_000]) {
        let (a, b) = (digits(length), "é".repeat(length % 100));
        ltt::mark!("length:text", length, a, b);
    }
    // A NUL at each place of a string that is searched in blocks
    for before in 0..50 {
        let a = "a".repeat(before) + "\0" + &"b".repeat(49 - before);
        ltt::mark!("length:nul", a);
    }
    ltt::mark!("length:formatted", a = %"é".repeat(70_000));
}

pub fn through_layer() {
    macro_rules! mark {
        ($name:literal, $($fields:tt)*) => {
            tracing::event!(target: $name, tracing::Level::INFO, $($fields)*)
        };
    }

    common!(mark);
    let error: &dyn std::error::Error = &Outer(fmt::Error);
    mark!("error", error);
}
