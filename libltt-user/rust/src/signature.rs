// SPDX-License-Identifier: MIT
//! The types of an event's fields, as one number that is cheap to compare.

/// Each is its `enum ltt_type`.
#[derive(Clone, Copy)]
pub enum Type {
    U8 = 0,
    U16 = 1,
    U32 = 2,
    U64 = 3,
    I8 = 4,
    I16 = 5,
    I32 = 6,
    I64 = 7,
    Hex = 8,
    F32 = 9,
    F64 = 10,
    Bool = 11,
    Str = 12,
    Bytes = 14,
    Null = 15,
}

/// `LTT_TYPE_TEXT`, which is never used, so that its number can stand for an absent field.
const ABSENT: u32 = 13;

/// Four bits for each field, from the lowest. They are 0 for a field that the event goes without.
#[derive(Clone, Copy, PartialEq, Eq)]
pub struct Signature(u128);

impl From<Signature> for u128 {
    fn from(signature: Signature) -> Self {
        signature.0
    }
}

impl Signature {
    pub const EMPTY: Self = Self(0);

    /// Adds the field at `index`, which must be absent so far.
    #[inline(always)]
    pub const fn with(self, index: usize, kind: Type) -> Self {
        assert!(index < crate::sys::FIELDS_MAX);
        Self(self.0 | ((kind as u32 ^ ABSENT) as u128) << (4 * index))
    }

    /// Moves the fields up, to put another before them.
    pub const fn after(self, first: Type) -> Self {
        Self(self.0 << 4).with(0, first)
    }

    /// The same in one word, for up to 15 fields.
    #[inline(always)]
    pub fn short(self) -> Option<i64> {
        i64::try_from(self.0).ok()
    }

    /// The index and the `enum ltt_type` of each field that is present.
    pub fn fields(self) -> impl Iterator<Item = (usize, u32)> {
        (0..crate::sys::FIELDS_MAX)
            .map(move |index| (index, ((self.0 >> (4 * index)) as u32 & 0xf) ^ ABSENT))
            .filter(|&(_, kind)| kind != ABSENT)
    }
}
