//! `hashkit split`.

mod balance;
#[cfg(unix)]
mod faults;
mod folds;
mod parts;

use std::process::Output;

use crate::support::{Scratch, text};

/// Runs `hashkit split` with `flags`, which are split at spaces.
fn run(scratch: &Scratch, flags: &str, stdin: impl AsRef<[u8]>) -> Output {
    let mut command = scratch.hashkit(["split"].into_iter().chain(flags.split_whitespace()));
    command.write_stdin(stdin.as_ref()).output().unwrap()
}

/// The parts of a run that must succeed in silence.
#[track_caller]
fn split_in<const N: usize>(
    scratch: &Scratch,
    flags: &str,
    shares: [&str; N],
    stdin: impl AsRef<[u8]>,
) -> [String; N] {
    let to: String = (0..N)
        .map(|part| format!(" --to {} part{part}", shares[part]))
        .collect();
    scratch.output_of(&format!("split {flags}{to}"), stdin);
    std::array::from_fn(|part| text(&scratch.read(format!("part{part}"))).to_owned())
}

#[track_caller]
fn split<const N: usize>(flags: &str, shares: [&str; N], stdin: impl AsRef<[u8]>) -> [String; N] {
    split_in(&Scratch::new(), flags, shares, stdin)
}
