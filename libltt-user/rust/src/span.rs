// SPDX-License-Identifier: MIT
//! The guards that end spans.

use std::marker::PhantomData;

use crate::site::Site;

/// Ends the span of [`span!`](crate::span) when it is dropped. Readers pair its events by their
/// thread, so it cannot be sent to another.
#[must_use = "the span ends when this is dropped: write `let _span = ...`"]
pub struct Span {
    end: &'static Site,
    _thread: PhantomData<*const UseAsyncSpanAcrossThreads>,
}

/// The compiler shows this name when a `Span` would have to be `Send`.
struct UseAsyncSpanAcrossThreads;

/// Ends the span of [`async_span!`](crate::async_span) when it is dropped, in any thread.
#[must_use = "the span ends when this is dropped: write `let _span = ...`"]
pub struct AsyncSpan {
    end: &'static Site,
    id: u64,
}

#[inline(always)]
pub fn span(end: &'static Site) -> Span {
    Span {
        end,
        _thread: PhantomData,
    }
}

#[inline(always)]
pub fn async_span(end: &'static Site, id: u64) -> AsyncSpan {
    AsyncSpan { end, id }
}

impl AsyncSpan {
    /// Its `span_id`, for an inner span to give as `parent_span_id`. It is 0 if no trace wanted
    /// the beginning.
    pub fn id(&self) -> u64 {
        self.id
    }
}

impl Drop for Span {
    #[inline(always)]
    fn drop(&mut self) {
        if let Some(writer) = self.end.writer() {
            writer.write(());
        }
    }
}

impl Drop for AsyncSpan {
    #[inline(always)]
    fn drop(&mut self) {
        if self.id != 0 {
            if let Some(writer) = self.end.writer() {
                writer.write((&self.id, ()));
            }
        }
    }
}
