// SPDX-License-Identifier: MIT
//! The types that a field can have, and what each is recorded as.

use std::borrow::Cow;
use std::ffi::{CStr, CString, OsStr, OsString};
use std::os::unix::ffi::OsStrExt;
use std::path::{Path, PathBuf};
use std::rc::Rc;
use std::sync::Arc;
use std::{fmt, str};

use crate::packer::Packer;
use crate::signature::Type;

/// A type that a field can have: a number, a `bool`, text, bytes, a raw pointer, or an `Option`
/// of one or a reference to one. Record any other by its text, with `%value` or `?value`.
pub trait Value {
    /// The type that `pack` most often gives. If it gives another, that only costs time.
    #[doc(hidden)]
    const USUAL: Type;

    #[doc(hidden)]
    fn pack<'a>(&'a self, packer: &mut Packer<'a>);
}

/// A value that [`counter!`](crate::counter) can plot.
pub trait Number: Value {}

/// A number that is shown in hex.
#[derive(Clone, Copy, Debug)]
pub struct Hex(pub u64);

/// An argument of a macro, on its way to a check of its type. A failed bound would be reported at
/// each later use too, while a missing method is reported once.
pub struct Argument<'a, T: ?Sized>(pub &'a T);

impl<'a, T: Value + ?Sized> Argument<'a, T> {
    #[inline(always)]
    pub fn as_field(&self) -> &'a T {
        self.0
    }
}

impl<'a, T: Number + ?Sized> Argument<'a, T> {
    #[inline(always)]
    pub fn as_counter(&self) -> &'a T {
        self.0
    }
}

macro_rules! values {
    ($([$($generics:tt)*] $type:ty: $usual:expr, |$value:ident, $to:ident| $pack:expr;)*) => {$(
        impl<$($generics)*> Value for $type {
            const USUAL: Type = $usual;

            #[inline(always)]
            fn pack<'a>(&'a self, $to: &mut Packer<'a>) {
                let $value = self;
                $pack
            }
        }
    )*};
}

macro_rules! numbers {
    ($($type:ty: $kind:ident),*) => {$(
        values! { [] $type: Type::$kind, |number, to| to.number(Type::$kind, *number); }
        impl Number for $type {}
    )*};
}

numbers!(u8: U8, u16: U16, u32: U32, u64: U64, f32: F32);
numbers!(i8: I8, i16: I16, i32: I32, i64: I64, f64: F64);
impl Number for usize {}
impl Number for isize {}
impl Number for u128 {}
impl Number for i128 {}
impl<T: Number + ?Sized> Number for &T {}

values! {
    [] usize: Type::U64, |number, to| to.number(Type::U64, *number as u64);
    [] isize: Type::I64, |number, to| to.number(Type::I64, *number as i64);
    [] u128: Type::U64, |wide, to| match u64::try_from(*wide) {
        Ok(unsigned) => to.number(Type::U64, unsigned),
        _ => to.display(wide),
    };
    [] i128: Type::I64, |wide, to| match (i64::try_from(*wide), u64::try_from(*wide)) {
        (Ok(signed), _) => to.number(Type::I64, signed),
        (_, Ok(unsigned)) => to.number(Type::U64, unsigned),
        _ => to.display(wide),
    };
    [] bool: Type::Bool, |truth, to| to.number(Type::Bool, *truth);
    [] Hex: Type::Hex, |hex, to| to.number(Type::Hex, hex.0);
    [T: ?Sized] *const T: Type::Hex, |pointer, to| to.number(Type::Hex, address(*pointer));
    [T: ?Sized] *mut T: Type::Hex, |pointer, to| to.number(Type::Hex, address(*pointer));

    [] str: Type::Str, |text, to| to.string(text);
    [] String: Type::Str, |text, to| to.string(text);
    [] char: Type::Str, |character, to| to.string(character.encode_utf8(&mut [0; 4]));
    [] fmt::Arguments<'_>: Type::Str, |arguments, to| to.display(arguments);
    [] CStr: Type::Str, |text, to| text_or_bytes(text.to_bytes(), to);
    [] CString: Type::Str, |text, to| text_or_bytes(text.to_bytes(), to);
    [] OsStr: Type::Str, |text, to| text_or_bytes(text.as_bytes(), to);
    [] OsString: Type::Str, |text, to| text_or_bytes(text.as_bytes(), to);
    [] Path: Type::Str, |path, to| path.as_os_str().pack(to);
    [] PathBuf: Type::Str, |path, to| path.as_os_str().pack(to);

    [] [u8]: Type::Bytes, |bytes, to| to.bytes(bytes);
    [const N: usize] [u8; N]: Type::Bytes, |bytes, to| to.bytes(bytes);
    [] Vec<u8>: Type::Bytes, |bytes, to| to.bytes(bytes);

    [T: Value] Option<T>: T::USUAL, |option, to| match option {
        Some(value) => value.pack(to),
        None => to.number(Type::Null, 0_u8),
    };
    [T: Value + ?Sized] &T: T::USUAL, |value, to| T::pack(value, to);
    [T: Value + ?Sized] &mut T: T::USUAL, |value, to| T::pack(value, to);
    [T: Value + ?Sized] Box<T>: T::USUAL, |value, to| T::pack(value, to);
    [T: Value + ?Sized] Rc<T>: T::USUAL, |value, to| T::pack(value, to);
    [T: Value + ?Sized] Arc<T>: T::USUAL, |value, to| T::pack(value, to);
    [T: Value + ToOwned + ?Sized] Cow<'_, T>: T::USUAL, |value, to| T::pack(value, to);
}

#[inline(always)]
fn address<T: ?Sized>(pointer: *const T) -> u64 {
    pointer.cast::<u8>() as usize as u64
}

fn text_or_bytes<'a>(bytes: &'a [u8], to: &mut Packer<'a>) {
    match str::from_utf8(bytes) {
        Ok(text) => to.string(text),
        Err(_) => to.bytes(bytes),
    }
}
