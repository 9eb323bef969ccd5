// SPDX-License-Identifier: GPL-2.0
//! Usage: cases CASE...
//!
//! Runs each case in turn. One that can tell that it has failed panics.

// Clippy 1.63 finds this in every `thread_local!`.
#![allow(clippy::declare_interior_mutable_const)]

mod control;
mod fork;
mod layer;
mod limits;
mod macros;
mod values;

fn main() {
    for case in std::env::args().skip(1) {
        match case.as_str() {
            "values" => values::through_macros(),
            "syntax" => macros::syntax(),
            "generic" => macros::generic(),
            "spans" => macros::spans(),
            "flow" => macros::flow(),
            "late" => macros::late(),
            "quiet" => macros::quiet(),
            "fork" => fork::while_registering(),
            "allocator" => fork::allocator(),
            "layer" => layer::beside_another(),
            "layer-values" => values::through_layer(),
            "layer-names" => layer::names(),
            "layer-spans" => layer::spans(),
            "layer-late" => layer::late(),
            "layer-alone" => layer::alone(),
            "many" => limits::many_events(),
            "many-names" => limits::many_names(),
            "list" => control::list(),
            "error" => println!("{}", ltt::last_error().expect("no error")),
            _ => panic!("there is no case {case}"),
        }
    }
}
