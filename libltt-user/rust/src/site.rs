// SPDX-License-Identifier: MIT
//! A call site, and the events that it has registered.
//!
//! One site may write several sets of types: a generic function has one static for all of its
//! instances, and an `Option` or an `i128` chooses its type at run time. So each write finds its
//! definition by the signature of what it has packed. A trace chooses events by name and level,
//! which all of a site's definitions share, so the first one's enable byte speaks for them all.

use std::cell::Cell;
use std::marker::PhantomData;
use std::mem::MaybeUninit;
use std::ptr;
use std::sync::atomic::{AtomicPtr, Ordering};

use crate::description::Description;
use crate::error::Error;
use crate::packer::{Packer, Values, TEXT_ROOM};
use crate::signature::Signature;
use crate::text::Heap;
use crate::tree::Tree;
use crate::{provider, sys};

/// The enable byte of a site that has yet to register. If the kernel were to use this value too,
/// that would only cost time.
const UNREGISTERED: u8 = 0xff;

thread_local! {
    static IS_REGISTERING: Cell<bool> = const { Cell::new(false) };
}

pub struct Site {
    /// A byte that can be read for ever: a constant, or that of the first definition.
    enable: AtomicPtr<u8>,
    definitions: Tree<Signature, Definition>,
    description: Description,
}

struct Definition {
    /// `Signature::short`, or -1
    short: i64,
    /// Null if registering failed
    event: *const sys::Event,
}

// SAFETY: any thread may test and write an event once it is registered.
unsafe impl Sync for Definition {}

/// Permission to write one event, whose values have the types `V`.
pub struct Writer<V> {
    site: &'static Site,
    values: PhantomData<fn(V)>,
}

impl Site {
    pub const fn new(description: Description) -> Self {
        Self {
            enable: AtomicPtr::new(&UNREGISTERED as *const u8 as *mut u8),
            definitions: Tree::new(),
            description,
        }
    }

    /// `None` unless a trace wants the event. The compiler infers `V` from the later call of
    /// `Writer::write`, which is how a site learns its types without evaluating an argument.
    #[inline(always)]
    pub fn writer<V: Values>(&'static self) -> Option<Writer<V>> {
        self.writer_as(|| V::USUAL)
    }

    /// The same, where the types to register at first are known only at run time.
    #[inline(always)]
    pub(crate) fn writer_as<V>(
        &'static self,
        usual: impl FnOnce() -> Signature,
    ) -> Option<Writer<V>> {
        let enable = self.enable.load(Ordering::Acquire);

        // The second read lets the first be part of a comparison, which saves a disabled site
        // one of its four instructions.
        // SAFETY: see the field. The kernel changes the byte, so the reads are volatile.
        let is_enabled = unsafe {
            enable.read_volatile() != 0
                && (enable.read_volatile() != UNREGISTERED || self.register(usual()))
        };
        is_enabled.then_some(Writer {
            site: self,
            values: PhantomData,
        })
    }

    /// Is it registered, and does no trace want it?
    #[cfg(feature = "tracing")]
    #[inline]
    pub(crate) fn is_disabled(&self) -> bool {
        // SAFETY: see the field.
        unsafe { self.enable.load(Ordering::Acquire).read_volatile() == 0 }
    }

    /// Returns whether the event is enabled.
    #[cold]
    fn register(&'static self, signature: Signature) -> bool {
        match self.definition(signature).and(self.definitions.first()) {
            Some(first) => {
                self.enable.store(first.enable() as _, Ordering::Release);
                first.is_enabled()
            }
            None => false,
        }
    }

    /// `None` if this thread is registering already, as when the global allocator has a mark.
    fn definition(&'static self, signature: Signature) -> Option<&'static Definition> {
        if let Some(definition) = self.definitions.get(signature) {
            return Some(definition);
        }
        if IS_REGISTERING.with(|flag| flag.replace(true)) {
            return None;
        }
        // Threads that race here all register, and the tree keeps one of their definitions.
        let event = provider::register(&self.description, signature).unwrap_or_else(|number| {
            let event = &self.description;
            Box::leak(Box::new(Error { event, number })).keep();
            ptr::null()
        });
        let short = signature.short().unwrap_or(-1);
        let definition = self.definitions.add(signature, Definition { short, event });
        IS_REGISTERING.with(|flag| flag.set(false));
        Some(definition)
    }

    /// The event that has these types, or null if it is disabled.
    #[cold]
    fn find_event(&'static self, signature: Signature) -> *const sys::Event {
        self.definition(signature)
            .filter(|definition| definition.is_enabled())
            .map_or(ptr::null(), |definition| definition.event)
    }
}

impl Definition {
    fn enable(&self) -> *const u8 {
        if self.event.is_null() {
            return &0;
        }
        // SAFETY: the event is registered, and its provider is never freed.
        unsafe { sys::ltt_provider_enable_byte(self.event) }
    }

    fn is_enabled(&self) -> bool {
        // SAFETY: an enable byte can be read until exit or exec.
        unsafe { self.enable().read_volatile() != 0 }
    }
}

impl<V: Values> Writer<V> {
    #[inline(always)]
    pub fn write(self, values: V) {
        let mut room = MaybeUninit::<V::Room>::uninit();
        let mut text_room = [MaybeUninit::uninit(); TEXT_ROOM];
        let mut heap = Heap::default();
        let mut packer = Packer::new(&mut room, &mut text_room, &mut heap);

        values.pack(&mut packer);
        let (signature, packed) = packer.finish();

        // SAFETY: a writer is made only once the first definition's enable byte was seen to be
        // set. So there is such a definition, and its event is not null.
        let first = unsafe { self.site.definitions.first().unwrap_unchecked() };
        let mut event = first.event;
        if signature.short() != Some(first.short) {
            event = self.site.find_event(signature);
            if event.is_null() {
                return;
            }
        }
        // A trace counts its own losses, so the result is of no use.
        // SAFETY: the event was seen to be enabled, and was defined from the signature of what
        // is packed. That points only into `values`, `text_room` and `heap`, which still live.
        unsafe { sys::ltt_provider_write_packed(event, packed.cast()) };
    }
}
