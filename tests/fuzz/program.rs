//! The fuzz targets, one for each parser, in one program so that the engine is compiled once.
//! `scripts/fuzz` builds and runs it, and `HASHKIT_FUZZ_TARGET` names the target.

#![no_main]

#[allow(dead_code, unused_imports, reason = "only the parsers are used")]
#[path = "../../src/engine/mod.rs"]
mod engine;

mod checkpoints;
mod ledgers;
mod manifests;
mod records;
mod signatures;
mod states;

use std::sync::LazyLock;

static TARGET: LazyLock<fn(&[u8])> =
    LazyLock::new(|| match std::env::var("HASHKIT_FUZZ_TARGET").as_deref() {
        Ok("checkpoints") => checkpoints::check,
        Ok("ledgers") => ledgers::check,
        Ok("manifests") => manifests::check,
        Ok("records") => records::check,
        Ok("signatures") => signatures::check,
        Ok("states") => states::check,
        other => panic!("HASHKIT_FUZZ_TARGET names no target: {other:?}"),
    });

libfuzzer_sys::fuzz_target!(|input: &[u8]| TARGET(input));
