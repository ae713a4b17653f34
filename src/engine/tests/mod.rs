//! Tests that span the engine's layers. Those that hash run on every backend that this CPU has.
//!
//! - [`kernels`] checks each kernel against the portable code.
//! - [`oracles`] and [`vectors`] check whole functions against independent crates and published
//!   test vectors.
//! - [`schedule`] and [`large_files`] run the scheduler on real files.
//! - [`input`] and [`output`] test reading and writing.
//! - [`layers`] checks which modules import which.

mod input;
mod kernels;
mod large_files;
mod layers;
mod oracles;
mod output;
mod schedule;
mod vectors;

use std::io::Write;

use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::kernel;

/// Returns a `Dispatch` for each usable backend. The first call reports the kernels that this CPU
/// lacks as not run.
fn backends() -> Vec<Dispatch> {
    static REPORT: std::sync::Once = std::sync::Once::new();
    REPORT.call_once(|| {
        for kernel in kernel::catalogue().filter(|kernel| !kernel.usable) {
            let (algorithm, backend, lanes) =
                (kernel.set.name(), kernel.backend.name(), kernel.lanes);
            // Written directly to stderr, since the harness captures `eprintln!` in passing tests.
            let note = format!("NOT RUN on this CPU: {algorithm} on {backend}, {lanes} lane(s)\n");
            std::io::stderr().write_all(note.as_bytes()).unwrap();
        }
    });
    Dispatch::each_usable()
        .map(|(_, dispatch)| dispatch)
        .collect()
}

/// Returns bytes with period 251, a prime, so that nearby blocks and lanes all differ.
fn pattern(start: usize, len: usize) -> Vec<u8> {
    (start..start + len).map(|i| (i % 251) as u8).collect()
}
