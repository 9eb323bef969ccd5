// SPDX-License-Identifier: MIT
//! Marks, spans and counters for ltt, the userspace tracer in the Linux kernel.
//!
//! ```
//! let (key, size) = ("colour", 64);
//! let _span = ltt::span!("http:request", id = 7, level: info);
//! ltt::mark!("cache:miss", key, size);
//! ltt::counter!("queue:depth", 3);
//! ```
//!
//! There is nothing to initialise. While no trace wants an event, and where the kernel has no
//! ltt, its macro evaluates no argument. [`mark!`] has the syntax of fields.
//!
//! With the feature `tracing`, `Layer` records the events and spans of the crate of that name.

#![warn(unsafe_op_in_unsafe_fn, clippy::undocumented_unsafe_blocks)]
// Clippy 1.63 finds this in every `thread_local!`.
#![allow(clippy::declare_interior_mutable_const)]

mod description;
mod error;
#[cfg(feature = "tracing")]
mod layer;
mod macros;
mod packer;
mod provider;
mod signature;
mod site;
mod span;
mod span_id;
mod sys;
mod text;
mod tree;
mod value;

pub use error::{last_error, Error};
#[cfg(feature = "tracing")]
pub use layer::Layer;
pub use span::{AsyncSpan, Span};
pub use span_id::new_span_id;
pub use value::{Hex, Number, Value};

/// What the macros expand to. It may change in any release.
#[doc(hidden)]
pub mod __private {
    pub use crate::description::{Description, Level};
    pub use crate::site::Site;
    pub use crate::span::{async_span, span};
    pub use crate::value::Argument;
    pub use Option::Some;
}
