// SPDX-License-Identifier: GPL-2.0
//! Runs the ltt command on this process.

use std::process::{self, Command};

fn ltt(arguments: &[&str]) {
    let status = Command::new("ltt").args(arguments).status().unwrap();
    assert!(status.success(), "ltt {arguments:?}: {status}");
}

pub fn list() {
    ltt(&["list", "-p", &process::id().to_string()]);
}

/// Records what `work` does, as far as it matches `glob`, into the folder `name`.
pub fn record<T>(name: &str, glob: &str, work: impl FnOnce() -> T) -> T {
    ltt(&["start", name, "-e", glob, "-p", &process::id().to_string()]);
    let result = work();
    ltt(&["snapshot", name, "-o", name]);
    ltt(&["stop", name]);
    result
}
