// SPDX-License-Identifier: MIT
//! Compiles libltt-user into the crate, so that a program needs nothing of ltt's installed.

use std::{fs, io};

// These are links. A packaged copy has what they lead to, but nothing else outside the crate.
const SOURCES: &str = "c/src";
const HEADERS: [&str; 2] = ["c/include", "c/uapi"];

fn main() -> io::Result<()> {
    let mut sources = Vec::new();
    for entry in fs::read_dir(SOURCES)? {
        sources.push(entry?.path());
    }
    sources.retain(|path| path.extension() == Some("c".as_ref()));
    sources.sort();

    for folder in HEADERS.iter().chain(&[SOURCES]) {
        println!("cargo:rerun-if-changed={folder}");
    }
    // Optimised in every profile, like the library that a C program links.
    cc::Build::new()
        .files(sources)
        .includes(HEADERS)
        .opt_level(2)
        .define("_GNU_SOURCE", None)
        .define("_FILE_OFFSET_BITS", "64")
        .define("_TIME_BITS", "64")
        .flag("-std=gnu11")
        .flag("-fno-plt")
        .flag("-fvisibility=hidden")
        .compile("ltt-user-bundled");
    Ok(())
}
