//! What each release promised to scripts: its output, its exit statuses, its seeded results, and
//! that what it stored still opens.
//!
//! A release has a folder of transcripts, recorded from its own binary. In one, `$ ` starts a
//! command, `#` a comment, and the other lines are the command's standard output and any status
//! but 0. Messages are not recorded, since their wording is free to change.
//!
//! A failure here is a broken promise, never a transcript to update.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{HASHKIT, Scratch};

const TRANSCRIPTS: [&str; 6] = ["sums", "verify", "keyed", "random", "sample", "states"];

fn release_folder() -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/release/0.1.0")
}

/// Runs the commands of `transcript` with the `hashkit` in `bin`, and writes it afresh.
fn replay(transcript: &str, bin: &Path) -> String {
    let scratch = Scratch::new();
    let run = |command: &str| {
        let script = format!("PATH=$BIN:$PATH; set -o pipefail; {command}");
        let mut shell = scratch.shell(&script);
        shell.env("BIN", bin).env("STORED", release_folder());
        shell.write_stdin("").output().unwrap()
    };
    assert!(run("source \"$STORED/inputs.sh\"").status.success());

    let mut replayed = String::new();
    for line in transcript.lines() {
        if line.starts_with('#') || line.is_empty() {
            writeln!(replayed, "{line}").unwrap();
        } else if let Some(command) = line.strip_prefix("$ ") {
            writeln!(replayed, "{line}").unwrap();
            let output = run(command);
            for printed in output.stdout.split_inclusive(|&byte| byte == b'\n') {
                let (text, end) = match printed.strip_suffix(b"\n") {
                    Some(text) => (text, ""),
                    None => (printed, " (no line end)"),
                };
                let text = text.escape_ascii().to_string();
                let text = text.replace("\\\"", "\"").replace("\\'", "'");
                writeln!(replayed, "| {text}{end}").unwrap();
            }
            if !output.status.success() {
                writeln!(replayed, "{}", output.status).unwrap();
            }
        }
    }
    replayed
}

fn assert_holds(name: &str, binary: &Path) {
    let recorded = fs::read_to_string(release_folder().join(name).with_extension("txt")).unwrap();
    let replayed = replay(&recorded, binary.parent().unwrap());
    let broken: Vec<String> = std::iter::zip(recorded.split("\n$ "), replayed.split("\n$ "))
        .filter(|(then, now)| then != now)
        .map(|(then, now)| format!("released:\n$ {then}\nnow:\n$ {now}\n"))
        .collect();
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

#[test]
fn sum_commands() {
    assert_holds("sums", Path::new(HASHKIT));
}

#[test]
fn verify() {
    assert_holds("verify", Path::new(HASHKIT));
}

#[test]
fn keyed_commands() {
    assert_holds("keyed", Path::new(HASHKIT));
}

#[test]
fn draw_and_drbg() {
    assert_holds("random", Path::new(HASHKIT));
}

#[test]
fn seeded_samples() {
    assert_holds("sample", Path::new(HASHKIT));
}

#[test]
fn saved_states() {
    assert_holds("states", Path::new(HASHKIT));
}

#[test]
#[ignore = "needs the binary of release 0.1.0"]
fn the_transcripts_are_those_of_the_release() {
    let released = std::env::var_os("HASHKIT_RELEASED").expect("HASHKIT_RELEASED must be set");
    assert!(Path::new(&released).is_file());
    for name in TRANSCRIPTS {
        assert_holds(name, Path::new(&released));
    }
}
