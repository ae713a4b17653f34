//! What each release promised to scripts: its output, its exit statuses, its seeded results, and
//! that what it stored still opens.
//!
//! A release has a folder of transcripts, recorded from its own binary. In one, `$ ` starts a
//! command, `#` a comment, and the other lines are the command's standard output and any status
//! but 0. Messages are not recorded, since their wording is free to change.
//!
//! A failure here is a broken promise, never a transcript to update. Where CHANGELOG.md lists a
//! deliberate break, the release's `breaks.txt` holds what that command gives today.

use std::fmt::Write;
use std::fs;
use std::path::{Path, PathBuf};

use crate::support::{HASHKIT, Scratch, released};

const RELEASES: [(&str, &[&str]); 2] = [
    (
        "0.1.0",
        &["sums", "verify", "keyed", "random", "sample", "states"],
    ),
    (
        "0.2.0",
        &["sums", "verify", "keyed", "sample", "states", "stored"],
    ),
];

fn release_folder(release: &str) -> PathBuf {
    let releases = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/cli/release");
    releases.join(release)
}

/// Runs the commands of `transcript` with the `hashkit` in `bin`, and writes it afresh.
fn replay(release: &str, transcript: &str, bin: &Path) -> String {
    let scratch = Scratch::new();
    let run = |command: &str| {
        let script = format!("PATH=$BIN:$PATH; set -o pipefail; {command}");
        let mut shell = scratch.shell(&script);
        shell.env("BIN", bin).env("STORED", release_folder(release));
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
                // `cmp` names the stored file, whose path depends on the checkout.
                let text = text.replace(release_folder(release).to_str().unwrap(), "$STORED");
                writeln!(replayed, "| {text}{end}").unwrap();
            }
            if !output.status.success() {
                writeln!(replayed, "{}", output.status).unwrap();
            }
        }
    }
    replayed
}

/// Each command of a transcript, with its output below it.
fn commands(transcript: &str) -> Vec<String> {
    let mut commands: Vec<String> = Vec::new();
    for line in transcript.lines() {
        match commands.last_mut() {
            _ if line.is_empty() || line.starts_with('#') => {}
            Some(command) if !line.starts_with("$ ") => writeln!(command, "{line}").unwrap(),
            _ => commands.push(format!("{line}\n")),
        }
    }
    commands
}

fn read(release: &str, name: &str) -> String {
    fs::read_to_string(release_folder(release).join(name).with_extension("txt")).unwrap()
}

fn assert_replays(release: &str, name: &str, binary: &Path, breaks: &[String]) {
    let recorded = read(release, name);
    let replayed = replay(release, &recorded, binary.parent().unwrap());
    let broken: Vec<String> = std::iter::zip(commands(&recorded), commands(&replayed))
        .filter(|(then, now)| {
            let is_same_command = |it: &&String| it.lines().next() == then.lines().next();
            now != breaks.iter().find(is_same_command).unwrap_or(then)
        })
        .map(|(then, now)| format!("{release}:\n{then}now:\n{now}"))
        .collect();
    assert!(broken.is_empty(), "{}", broken.join("\n"));
}

/// Replays the transcript `name` of every release that has one.
fn assert_holds(name: &str) {
    let mut releases = RELEASES
        .iter()
        .filter(|(_, names)| names.contains(&name))
        .peekable();
    assert!(releases.peek().is_some());
    for (release, _) in releases {
        let breaks = commands(&read(release, "breaks"));
        assert_replays(release, name, Path::new(HASHKIT), &breaks);
    }
}

#[test]
fn sum_commands() {
    assert_holds("sums");
}

#[test]
fn verify_and_update() {
    assert_holds("verify");
}

#[test]
fn keyed_commands() {
    assert_holds("keyed");
}

#[test]
fn draw_and_drbg() {
    assert_holds("random");
}

#[test]
fn seeded_samples() {
    assert_holds("sample");
}

#[test]
fn saved_states() {
    assert_holds("states");
}

#[test]
fn stored_link_lines_and_checkpoints() {
    assert_holds("stored");
}

#[test]
#[ignore = "needs the binary of each release"]
fn the_transcripts_are_those_of_the_releases() {
    for (release, names) in RELEASES {
        for name in names {
            assert_replays(release, name, &released(release), &[]);
        }
    }
}
