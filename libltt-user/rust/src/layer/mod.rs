// SPDX-License-Identifier: MIT
//! Records what a program gives to the crate `tracing`.

mod callsite;
mod fields;

use tracing_core::dispatcher::{self, Dispatch, SetGlobalDefaultError};
use tracing_core::span::{Attributes, Id, Record};
use tracing_core::{Event, Interest, Metadata, Subscriber};
use tracing_subscriber::layer::{Context, SubscriberExt};
use tracing_subscriber::registry::{LookupSpan, Registry, SpanRef};

use crate::span_id::new_span_id;
use callsite::Callsite;
use fields::{Fields, Visitor};

/// Records the events and spans of `tracing`, whenever a trace wants them.
///
/// ```
/// use tracing_subscriber::prelude::*;
///
/// tracing_subscriber::registry().with(ltt::Layer::new()).init();
/// ```
///
/// An event is named by its target and its level, as in `shop::cart:warn`. A span is named by its
/// target and its name, as in `shop::cart:checkout`, and lasts from its creation until it closes.
/// A name that holds a colon stands alone. Fields that are recorded later are in the span's end.
#[derive(Clone, Debug, Default)]
pub struct Layer {
    /// What one layer disables, no other sees. So it may do that only if there is no other.
    is_alone: bool,
}

/// What a recorded span keeps until it closes.
struct Open {
    /// Our own, since `tracing` uses its ids again, and each process has the same ones.
    span_id: u64,
    later: Fields,
}

impl Layer {
    /// A layer that leaves every event and span enabled for the other layers.
    pub fn new() -> Self {
        Self::default()
    }

    /// Makes this layer, alone, the global subscriber, unless there is one already. What no trace
    /// wants is then disabled, so `tracing` evaluates none of its fields after the first time.
    pub fn install() -> Result<(), SetGlobalDefaultError> {
        let subscriber = Registry::default().with(Self { is_alone: true });
        dispatcher::set_global_default(Dispatch::new(subscriber))
    }
}

impl<S> tracing_subscriber::Layer<S> for Layer
where
    S: Subscriber + for<'a> LookupSpan<'a>,
{
    // The answer is kept, and a trace may start at any time, so it is never "never".
    fn register_callsite(&self, _: &'static Metadata<'static>) -> Interest {
        if self.is_alone {
            Interest::sometimes()
        } else {
            Interest::always()
        }
    }

    fn enabled(&self, metadata: &Metadata<'_>, _: Context<'_, S>) -> bool {
        !(self.is_alone && Callsite::is_disabled(metadata))
    }

    fn on_event(&self, event: &Event<'_>, _: Context<'_, S>) {
        let metadata = event.metadata();
        let visit = |visitor: &mut Visitor| event.record(visitor);
        let site = &Callsite::of(metadata).first;

        if let Some(writer) = site.writer_as(|| Fields::signature(&[], metadata, visit)) {
            writer.write(Fields::collect(metadata, visit).after(&[]));
        }
    }

    fn on_new_span(&self, attributes: &Attributes<'_>, id: &Id, context: Context<'_, S>) {
        let metadata = attributes.metadata();
        let visit = |visitor: &mut Visitor| attributes.record(visitor);
        let callsite = Callsite::of(metadata);
        let usual = || Fields::signature(&[0, 0], metadata, visit);
        let writer = match callsite.first.writer_as(usual) {
            Some(writer) => writer,
            None => return,
        };
        // A subscriber that has this layer twice still records a span once.
        let span = match context.span(id) {
            Some(span) if span_id_of(&span).is_none() => span,
            _ => return,
        };

        // The parent is the nearest span that was recorded.
        let parent_id = span.scope().find_map(|outer| span_id_of(&outer));
        let span_id = new_span_id();
        let later = Fields::default();
        span.extensions_mut().replace(Open { span_id, later });

        // Registering the end only later would make the first span longer than the others.
        callsite.end.writer::<(&u64, ())>();
        writer.write(Fields::collect(metadata, visit).after(&[span_id, parent_id.unwrap_or(0)]));
    }

    fn on_record(&self, id: &Id, values: &Record<'_>, context: Context<'_, S>) {
        if let Some(span) = context.span(id).filter(|span| span_id_of(span).is_some()) {
            // Formatting runs the program's code, which may use the span, so no lock is held.
            let fields = Fields::collect(span.metadata(), |visitor| values.record(visitor));
            if let Some(open) = span.extensions_mut().get_mut::<Open>() {
                open.later.update(fields);
            }
        }
    }

    fn on_close(&self, id: Id, context: Context<'_, S>) {
        if let Some(span) = context.span(&id) {
            let open = span.extensions_mut().remove::<Open>();
            if let Some(Open { span_id, later }) = open {
                if let Some(writer) = Callsite::of(span.metadata()).end.writer() {
                    writer.write(later.after(&[span_id]));
                }
            }
        }
    }
}

/// `None` unless the span's beginning was recorded.
fn span_id_of<'a, S: LookupSpan<'a>>(span: &SpanRef<'a, S>) -> Option<u64> {
    span.extensions().get::<Open>().map(|open| open.span_id)
}
