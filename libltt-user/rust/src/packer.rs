// SPDX-License-Identifier: MIT
//! Lays values out for `ltt_provider_write_packed()`, and notes their types meanwhile.
//!
//! All of it is inlined, so that for a macro's numbers only the stores remain.

use std::fmt::Display;
use std::mem::{self, MaybeUninit};
use std::slice;

use crate::signature::{Signature, Type};
use crate::text::{self, Heap};
use crate::value::Value;

/// Strings need a NUL, so they are copied: onto the stack as far as this goes.
pub const TEXT_ROOM: usize = 256;

/// A pointer and a size. No value takes more room.
pub type Reference = [usize; 2];

/// The values of one event. The macros give them as `(&a, (&b, ()))`.
pub trait Values {
    /// The types that they most likely have
    const USUAL: Signature;
    /// A type with the size of a `Reference` for each
    type Room;

    fn pack<'a>(&'a self, packer: &mut Packer<'a>);
}

impl Values for () {
    const USUAL: Signature = Signature::EMPTY;
    type Room = ();

    #[inline(always)]
    fn pack<'a>(&'a self, _: &mut Packer<'a>) {}
}

impl<First: Value + ?Sized, Rest: Values> Values for (&First, Rest) {
    const USUAL: Signature = Rest::USUAL.after(First::USUAL);
    type Room = (Reference, Rest::Room);

    #[inline(always)]
    fn pack<'a>(&'a self, packer: &mut Packer<'a>) {
        self.0.pack(packer);
        self.1.pack(packer);
    }
}

pub struct Packer<'a> {
    room: &'a mut [MaybeUninit<u8>],
    used: usize,
    index: usize,
    signature: Signature,
    /// What is still free of it
    text_room: &'a mut [MaybeUninit<u8>],
    heap: &'a mut Heap,
}

impl<'a> Packer<'a> {
    #[inline(always)]
    pub(crate) fn new<Room>(
        room: &'a mut MaybeUninit<Room>,
        text_room: &'a mut [MaybeUninit<u8>],
        heap: &'a mut Heap,
    ) -> Self {
        let size = mem::size_of::<Room>();

        Self {
            // SAFETY: these are the bytes of `room`, and neither type needs them to be valid.
            room: unsafe { slice::from_raw_parts_mut(room.as_mut_ptr().cast(), size) },
            used: 0,
            index: 0,
            signature: Signature::EMPTY,
            text_room,
            heap,
        }
    }

    /// `value` must have the size of `kind`, which is neither a string nor bytes.
    #[inline(always)]
    pub(crate) fn number<T: Copy>(&mut self, kind: Type, value: T) {
        self.put(kind, value);
    }

    #[inline(always)]
    pub(crate) fn bytes(&mut self, bytes: &'a [u8]) {
        self.put(Type::Bytes, [bytes.as_ptr() as usize, bytes.len()]);
    }

    #[inline(always)]
    pub(crate) fn string(&mut self, string: &str) {
        let copy = match text::copy_to_room(string, &mut self.text_room) {
            Some(copy) => copy,
            None => self.heap.copy(string),
        };
        self.put_string(copy);
    }

    #[inline(always)]
    pub(crate) fn display(&mut self, value: &dyn Display) {
        let copy = self.heap.format(value);
        self.put_string(copy);
    }

    /// Leaves a field out of the event.
    #[cfg(feature = "tracing")]
    pub(crate) fn skip(&mut self) {
        self.index += 1;
    }

    #[inline(always)]
    pub(crate) fn finish(self) -> (Signature, *mut u8) {
        (self.signature, self.room.as_mut_ptr().cast())
    }

    /// The library ignores the size that follows a string's pointer.
    #[inline(always)]
    fn put_string(&mut self, string: *const u8) {
        self.put(Type::Str, string);
        self.used += mem::size_of::<usize>();
    }

    #[inline(always)]
    fn put<T: Copy>(&mut self, kind: Type, value: T) {
        let place = &mut self.room[self.used..][..mem::size_of::<Reference>()];

        assert!(mem::size_of::<T>() <= place.len());
        // SAFETY: the value fits.
        unsafe { place.as_mut_ptr().cast::<T>().write_unaligned(value) };
        self.used += mem::size_of::<T>();
        self.signature = self.signature.with(self.index, kind);
        self.index += 1;
    }
}
