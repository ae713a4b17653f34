//! Checkpoints and part digests, in every command that has them, and files that are not cached.

mod checkpoints;
#[cfg(target_os = "linux")]
mod cold;
mod parts;

use crate::support::{Scratch, text};

const MIB: usize = 1 << 20;

/// Bytes with period 251, so that no two segments nearby are alike.
fn content(len: usize) -> Vec<u8> {
    let period: Vec<u8> = (0..251).collect();
    let mut bytes = period.repeat(len.div_ceil(251));
    bytes.truncate(len);
    bytes
}

/// Runs a script that must end with `status`, and gives its standard output and standard error.
#[track_caller]
fn run(scratch: &Scratch, script: &str, status: i32) -> (String, String) {
    let output = scratch.shell(script).output().unwrap();
    let [stdout, stderr] = [output.stdout, output.stderr].map(|it| text(&it).to_owned());
    assert_eq!(output.status.code(), Some(status), "{script}: {stderr}");
    (stdout, stderr)
}

#[track_caller]
fn says(scratch: &Scratch, script: &str, status: i32, words: &str) {
    let (_, stderr) = run(scratch, script, status);
    assert!(stderr.contains(words), "{script}: {stderr}");
}
