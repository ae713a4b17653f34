//! Tests that span the engine's layers. Each runs on every backend that this CPU has.
//!
//! Kernels are checked against the portable code, and whole functions against independent crates
//! and published answers.

mod input;
mod kernels;
mod large_files;
mod layers;
mod oracles;
mod output;
mod schedule;
mod vectors;

use std::io::Write;

use proptest::test_runner::{Config, RngSeed};

use super::dispatch::Dispatch;
use super::kernel;

/// Every usable backend. Kernels that this CPU lacks are reported as not run.
fn backends() -> Vec<Dispatch> {
    static REPORT: std::sync::Once = std::sync::Once::new();
    REPORT.call_once(|| {
        for kernel in kernel::catalogue().filter(|kernel| !kernel.usable) {
            let (algorithm, backend, lanes) =
                (kernel.algorithm, kernel.backend.name(), kernel.lanes);
            // Straight to the stream, since the harness hides what passing tests print.
            let note = format!("NOT RUN on this CPU: {algorithm} on {backend}, {lanes} lane(s)\n");
            std::io::stderr().write_all(note.as_bytes()).unwrap();
        }
    });
    Dispatch::each_usable()
        .map(|(_, dispatch)| dispatch)
        .collect()
}

/// Bytes with period 251, so that no two blocks or lanes nearby are alike.
fn pattern(start: usize, len: usize) -> Vec<u8> {
    (start..start + len).map(|i| (i % 251) as u8).collect()
}

fn seeded(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}
