//! An archive over years: the ledger, audits that are spread over many runs, parts of a tree, and bags.

mod bags;
mod causes;
mod due;
mod ledger_file;
mod model;
mod parts;
mod updating;

use jiff::{SignedDuration, Timestamp};
use regex::{Captures, Regex};
use serde_json::Value;

use crate::expect::{Ran, digest, hex};
use crate::support::{Scratch, text};
use crate::tree::tree;

/// `rot` changes a byte and puts the time back, and `edit` gives a file new content and a later time.
const COMMANDS: &str = r#"
    verify() { hashkit verify SUMS -C t --ledger L "$@"; }
    update() { hashkit update SUMS -C t --ledger L "$@"; }
    rot() { touch -r "$1" time; printf "${2-X}" 1<>"$1"; touch -r time "$1"; rm time; }
    edit() { touch -r "$1" -d '+1 hour' time; echo more >>"$1"; touch -r time "$1"; rm time; }
"#;

/// Four files in `t`, with the manifest `SUMS` and the ledger `L`.
fn archive() -> Scratch {
    let scratch = tree(&["t/a", "t/bb", "t/d/1", "t/d/22"]);
    run(&scratch, "update --create", 0);
    scratch
}

#[track_caller]
fn run(scratch: &Scratch, script: &str, code: i32) -> Ran {
    crate::tree::run(scratch, &format!("{COMMANDS}{script}"), code)
}

/// The records of the ledger, without its header.
fn records(scratch: &Scratch) -> Vec<Value> {
    let ledger = scratch.read("L");
    let lines = text(&ledger).lines().skip(1);
    lines
        .map(|line| serde_json::from_str(line).unwrap())
        .collect()
}

/// Gives a line of the ledger the CRC that it should have.
fn resealed(line: &str) -> String {
    let body = line.rsplit_once(r#","crc":"#).unwrap().0;
    format!(r#"{body},"crc":"{}"}}"#, hex(&digest("crc32", body)))
}

/// Does what moving the clock on by `days` would, by making the checks in the ledger that much older.
fn step_clock(scratch: &Scratch, days: i64) {
    let times = Regex::new(r#""(matched|failed|read)":"([^"]+)""#).unwrap();
    let earlier = |found: &Captures| {
        let time = found[2].parse::<Timestamp>().unwrap() - SignedDuration::from_hours(24 * days);
        format!(r#""{}":"{time:.9}""#, &found[1])
    };
    let ledger = scratch.read("L");
    let lines = text(&ledger)
        .split_inclusive('\n')
        .map(|line| match line.ends_with("}\n") {
            true => resealed(&times.replace_all(line, earlier)) + "\n",
            false => line.into(),
        });
    scratch.write("L", lines.collect::<String>());
}
