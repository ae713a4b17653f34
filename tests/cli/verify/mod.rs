//! `hashkit verify`.

mod algorithms;
mod bare_digests;
mod choosing;
mod damage;
mod expect;
mod format_list;
mod forms;
mod github;
mod gpg;
mod mutation;
mod names;
mod other_name;
mod published;
mod search;
mod short_checksums;
pub mod signatures;
mod specifications;
mod structured;
mod tree;
mod writers;

use crate::expect::{Exits, Ran, digest, hex};
use crate::support::{Scratch, shared};

/// What `app.zip` holds, unless it has been corrupted.
const CONTENT: &str = "the release\n";

/// A folder with `app.zip` and a manifest named `list`.
fn release(manifest: impl AsRef<[u8]>) -> Scratch {
    let scratch = Scratch::new();
    scratch.write("app.zip", CONTENT);
    scratch.write("list", manifest);
    scratch
}

#[track_caller]
fn verify(scratch: &Scratch, arguments: &str, code: i32) -> Ran {
    scratch
        .shell(&format!("hashkit verify {arguments}"))
        .exits(code)
}

/// The digest of [`CONTENT`] in hex.
fn right(algorithm: &str) -> String {
    hex(&digest(algorithm, CONTENT))
}

/// `verify ARGUMENTS` must pass, and then fail while `app.zip` is corrupted.
#[track_caller]
fn tells_apart(scratch: &Scratch, arguments: &str) {
    verify(scratch, arguments, 0);
    scratch.write("app.zip", "the re1ease\n");
    verify(scratch, arguments, 1);
    scratch.write("app.zip", CONTENT);
}

#[test]
#[ignore = "needs the published cases"]
fn published_cases_have_their_stated_status() {
    let cases = shared("cases");
    let read = |name: &str| std::fs::read(cases.join(name)).unwrap();
    let table = String::from_utf8(read("README.md")).unwrap();
    let rows: Vec<&str> = table.lines().filter(|row| row.starts_with("| `")).collect();
    assert_eq!(rows.len(), 24);
    for row in rows {
        let cells: Vec<&str> = row
            .split('|')
            .map(|cell| cell.trim_matches([' ', '`']))
            .collect();
        let (manifest, status) = (cells[1], cells[2].parse().unwrap());
        let scratch = Scratch::new();
        for name in [manifest, "app.zip", "other.zip", "sub/app.zip"] {
            scratch.write(name, read(name));
        }
        verify(&scratch, &format!("{manifest} app.zip"), status);
        scratch.write("app.zip", "corrupted");
        verify(&scratch, &format!("{manifest} app.zip"), status.max(1));
    }
}
