// SPDX-License-Identifier: MIT
//! What a call site says about its event, apart from types, and the checks of that.

use crate::sys::{FIELDS_MAX, NAME_MAX};

/// Each is its `enum ltt_level`.
#[derive(Clone, Copy)]
pub enum Level {
    Emerg = 0,
    Alert = 1,
    Crit = 2,
    Err = 3,
    Warning = 4,
    Notice = 5,
    Info = 6,
    Debug = 14,
}

pub struct Description {
    /// `facility:event`
    pub name: &'static str,
    /// `_begin`, `_end` or nothing
    pub suffix: &'static str,
    pub level: Level,
    pub fields: &'static [&'static str],
}

impl Description {
    /// The end of the span that this event begins.
    pub const fn end(&self, fields: &'static [&'static str]) -> Self {
        Self {
            suffix: "_end",
            fields,
            ..*self
        }
    }

    /// Why the event could not be defined. The macros ask at compile time.
    pub const fn mistake(&self) -> Option<&'static str> {
        let name = self.name.as_bytes();
        let event = after_last(name, b':');

        if event <= 1 || event == name.len() {
            return Some("ltt: a name has the form \"facility:event\"");
        }
        if after_last(name, 0) != 0 {
            return Some("ltt: a name cannot hold a NUL");
        }
        if event - 1 > NAME_MAX || name.len() - event + self.suffix.len() > NAME_MAX {
            return Some("ltt: each part of a name has at most 255 bytes");
        }
        if self.fields.len() > FIELDS_MAX {
            return Some("ltt: an event has at most 32 fields");
        }
        let mut index = 0;
        while index < self.fields.len() {
            if self.fields[index].len() > NAME_MAX {
                return Some("ltt: a field's name has at most 255 bytes");
            }
            if self.repeats_a_field(index) {
                return Some("ltt: two fields have the same name");
            }
            index += 1;
        }
        None
    }

    const fn repeats_a_field(&self, index: usize) -> bool {
        let mut earlier = 0;
        while earlier < index {
            if equal(self.fields[earlier], self.fields[index]) {
                return true;
            }
            earlier += 1;
        }
        false
    }
}

/// The position that follows the last `byte`, or 0 if there is none.
const fn after_last(text: &[u8], byte: u8) -> usize {
    let mut end = text.len();
    while end > 0 && text[end - 1] != byte {
        end -= 1;
    }
    end
}

const fn equal(a: &str, b: &str) -> bool {
    let (a, b) = (a.as_bytes(), b.as_bytes());
    let mut same = 0;
    while same < a.len() && same < b.len() && a[same] == b[same] {
        same += 1;
    }
    same == a.len() && same == b.len()
}
