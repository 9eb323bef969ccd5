// SPDX-License-Identifier: MIT
//! Collects the fields of one of `tracing`'s events or spans.

use std::error::Error;
use std::fmt::{Debug, Write};

use tracing_core::field::{Field, FieldSet, Visit};
use tracing_core::Metadata;

use crate::packer::{Packer, Reference, Values};
use crate::signature::{Signature, Type};
use crate::sys::FIELDS_MAX;
use crate::text;
use crate::value::Value;

/// The last field of an event that has too many. It holds the rest, as text.
const MORE: &str = "ltt_more";

/// What has been recorded for each of a call site's fields, in their order.
#[derive(Default)]
pub struct Fields(Vec<Option<Entry>>);

struct Entry {
    name: &'static str,
    value: Owned,
}

enum Owned {
    U64(u64),
    I64(i64),
    F64(f64),
    Bool(bool),
    Str(String),
}

pub struct Visitor {
    set: &'static FieldSet,
    fields: Fields,
    /// Only the types are wanted, so none of the program's code may run.
    is_dry: bool,
}

/// All the values of an event: any ids of spans, and then the fields.
pub struct Row<'a> {
    ids: &'a [u64],
    fields: Fields,
}

/// The names for a `Row`. One that is taken gets a number, as in `span_id_2`.
pub fn names(ids: &[&'static str], metadata: &Metadata<'_>) -> &'static [&'static str] {
    let mut names = ids.to_vec();

    for field in metadata.fields() {
        let mut name = field.name();
        let mut number = 1;
        while names.contains(&name) {
            number += 1;
            name = Box::leak(format!("{}_{number}", field.name()).into_boxed_str());
        }
        names.push(name);
    }
    if names.len() > FIELDS_MAX {
        names.truncate(FIELDS_MAX - 1);
        names.push(MORE);
    }
    names.leak()
}

impl Fields {
    pub fn collect(metadata: &'static Metadata<'_>, visit: impl FnOnce(&mut Visitor)) -> Self {
        let mut visitor = Visitor::new(metadata);
        visit(&mut visitor);
        visitor.fields
    }

    /// The types that `collect` and then `after` would give.
    #[cold]
    pub fn signature(
        ids: &[u64],
        metadata: &'static Metadata<'_>,
        visit: impl FnOnce(&mut Visitor),
    ) -> Signature {
        let mut visitor = Visitor::new(metadata);
        visitor.is_dry = true;
        visit(&mut visitor);

        let mut signature = Signature::EMPTY;
        for index in 0..ids.len() {
            signature = signature.with(index, Type::U64);
        }
        for (index, entry) in visitor.fields.after(ids).fields.0.iter().enumerate() {
            if let Some(entry) = entry {
                signature = signature.with(ids.len() + index, entry.value.kind());
            }
        }
        signature
    }

    pub fn update(&mut self, newer: Self) {
        self.0.resize_with(newer.0.len(), || None);
        for (old, new) in self.0.iter_mut().zip(newer.0) {
            if new.is_some() {
                *old = new;
            }
        }
    }

    pub fn after(mut self, ids: &[u64]) -> Row<'_> {
        if ids.len() + self.0.len() > FIELDS_MAX {
            let mut more = String::new();
            for entry in self.0.drain(FIELDS_MAX - 1 - ids.len()..).flatten() {
                let space = if more.is_empty() { "" } else { " " };
                let _ = write!(more, "{space}{}={:?}", entry.name, entry.value.as_debug());
            }
            self.0.push((!more.is_empty()).then_some(Entry {
                name: MORE,
                value: Owned::Str(more),
            }));
        }
        Row { ids, fields: self }
    }
}

impl Values for Row<'_> {
    /// That of a span's end, when nothing was recorded later
    const USUAL: Signature = Signature::EMPTY.after(Type::U64);
    type Room = [Reference; FIELDS_MAX];

    fn pack<'a>(&'a self, packer: &mut Packer<'a>) {
        for id in self.ids {
            id.pack(packer);
        }
        for entry in &self.fields.0 {
            match entry {
                Some(entry) => entry.value.pack(packer),
                None => packer.skip(),
            }
        }
    }
}

impl Owned {
    fn kind(&self) -> Type {
        match self {
            Self::U64(_) => Type::U64,
            Self::I64(_) => Type::I64,
            Self::F64(_) => Type::F64,
            Self::Bool(_) => Type::Bool,
            Self::Str(_) => Type::Str,
        }
    }

    fn pack<'a>(&'a self, packer: &mut Packer<'a>) {
        match self {
            Self::U64(number) => number.pack(packer),
            Self::I64(number) => number.pack(packer),
            Self::F64(number) => number.pack(packer),
            Self::Bool(truth) => truth.pack(packer),
            Self::Str(string) => string.pack(packer),
        }
    }

    fn as_debug(&self) -> &dyn Debug {
        match self {
            Self::U64(number) => number,
            Self::I64(number) => number,
            Self::F64(number) => number,
            Self::Bool(truth) => truth,
            Self::Str(string) => string,
        }
    }
}

impl Visitor {
    fn new(metadata: &'static Metadata<'_>) -> Self {
        let set = metadata.fields();

        Self {
            set,
            fields: Fields((0..set.len()).map(|_| None).collect()),
            is_dry: false,
        }
    }

    fn put(&mut self, field: &Field, value: Owned) {
        if let Some(index) = self.set.iter().position(|known| known == *field) {
            let name = field.name();
            self.fields.0[index] = Some(Entry { name, value });
        }
    }

    fn put_text(&mut self, field: &Field, text: impl FnOnce() -> String) {
        let text = if self.is_dry { String::new() } else { text() };
        self.put(field, Owned::Str(text));
    }
}

impl Visit for Visitor {
    fn record_u64(&mut self, field: &Field, value: u64) {
        self.put(field, Owned::U64(value));
    }

    fn record_i64(&mut self, field: &Field, value: i64) {
        self.put(field, Owned::I64(value));
    }

    fn record_u128(&mut self, field: &Field, value: u128) {
        match u64::try_from(value) {
            Ok(narrow) => self.record_u64(field, narrow),
            Err(_) => self.record_debug(field, &value),
        }
    }

    fn record_i128(&mut self, field: &Field, value: i128) {
        match (i64::try_from(value), u128::try_from(value)) {
            (Ok(narrow), _) => self.record_i64(field, narrow),
            (_, Ok(unsigned)) => self.record_u128(field, unsigned),
            _ => self.record_debug(field, &value),
        }
    }

    fn record_f64(&mut self, field: &Field, value: f64) {
        self.put(field, Owned::F64(value));
    }

    fn record_bool(&mut self, field: &Field, value: bool) {
        self.put(field, Owned::Bool(value));
    }

    fn record_str(&mut self, field: &Field, value: &str) {
        self.put_text(field, || value.into());
    }

    fn record_error(&mut self, field: &Field, error: &(dyn Error + 'static)) {
        /// An error may be its own source.
        const SOURCES_MAX: usize = 32;

        self.put_text(field, || {
            let chain = std::iter::successors(Some(error), |&error| error.source());
            let texts = chain.take(SOURCES_MAX).map(|error| text::format(&error));
            texts.collect::<Vec<_>>().join(": ")
        });
    }

    fn record_debug(&mut self, field: &Field, value: &dyn Debug) {
        self.put_text(field, || text::format(&format_args!("{value:?}")));
    }
}
