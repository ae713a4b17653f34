//! `hashkit sample`. The exact laws of the samplers are tested in the engine.

mod archives;
mod defaults;
pub mod distribution;
#[cfg(unix)]
mod faults;
mod fixed;
mod flags;
mod formats;
mod keep;
#[cfg(unix)]
mod live;
mod pinned;
mod rate;
mod seek;
mod shapes;
mod states;
mod weights;
mod windows;

use std::io::Write;
use std::process::Output;

use crate::support::{Scratch, text};

/// Runs `hashkit sample` with `flags`, which are split at spaces.
fn run(scratch: &Scratch, flags: &str, stdin: impl AsRef<[u8]>) -> Output {
    let mut command = scratch.hashkit(["sample"].into_iter().chain(flags.split_whitespace()));
    command.write_stdin(stdin.as_ref()).output().unwrap()
}

/// The output of a run that must succeed in silence.
#[track_caller]
fn sample_in(scratch: &Scratch, flags: &str, stdin: impl AsRef<[u8]>) -> String {
    scratch.output_of(&format!("sample {flags}"), stdin)
}

#[track_caller]
pub fn sample(flags: &str, stdin: impl AsRef<[u8]>) -> String {
    sample_in(&Scratch::new(), flags, stdin)
}

/// Asserts that a run prints no record, exits 2, and says `expected`.
#[track_caller]
fn assert_refused_in(scratch: &Scratch, flags: &str, stdin: impl AsRef<[u8]>, expected: &str) {
    let output = run(scratch, flags, stdin);
    let message = text(&output.stderr);
    assert!(message.contains(expected), "{flags}: {message}");
    assert_eq!(
        (output.status.code(), text(&output.stdout)),
        (Some(2), ""),
        "{flags}"
    );
}

#[track_caller]
fn assert_refused(flags: &str, stdin: impl AsRef<[u8]>, expected: &str) {
    assert_refused_in(&Scratch::new(), flags, stdin, expected);
}

/// One line for each number from 1 to `count`.
pub fn lines(count: u32, line: impl Fn(u32) -> String) -> String {
    (1..=count).map(|number| line(number) + "\n").collect()
}

pub fn seq(count: u32) -> String {
    lines(count, |number| number.to_string())
}

/// The number that each line starts with.
pub fn numbers(output: &str) -> Vec<u32> {
    let first = |line: &str| {
        line.split(['\t', ' ', ','])
            .next()
            .unwrap()
            .parse()
            .unwrap()
    };
    output.lines().map(first).collect()
}

pub fn gzip(bytes: impl AsRef<[u8]>) -> Vec<u8> {
    let mut encoder = flate2::write::GzEncoder::new(Vec::new(), flate2::Compression::fast());
    encoder.write_all(bytes.as_ref()).unwrap();
    encoder.finish().unwrap()
}
