//! Trees: choosing files, links, tree digests, moves and `update`.

mod against_git;
mod audit;
mod choosing;
mod digest;
mod hosts;
mod leaving;
mod links;
mod no_wrong_ok;
mod random;
mod roots;
mod update;
mod update_algorithms;
mod update_moves;
mod update_refusals;

use crate::expect::{Exits, Ran, sha256};
use crate::support::Scratch;

/// A scratch folder in which each of `names` holds its own name.
pub fn tree(names: &[&str]) -> Scratch {
    let scratch = Scratch::new();
    for name in names {
        scratch.write(name, name);
    }
    scratch
}

/// Runs `script`, in which every command but the last must succeed.
#[track_caller]
pub fn run(scratch: &Scratch, script: &str, code: i32) -> Ran {
    let strict =
        format!("trap 'echo \"failed: $BASH_COMMAND\" >&2; exit 99' ERR\n{script} || exit");
    scratch.shell(&strict).exits(code)
}

/// The names that `hashkit sha256 FLAGS` lists, parted by blanks.
#[track_caller]
fn listed(scratch: &Scratch, flags: &str) -> String {
    let ran = run(scratch, &format!("hashkit sha256 {flags}"), 0);
    let lines = str::from_utf8(ran.stdout()).unwrap().lines();
    lines.map(|line| &line[66..]).collect::<Vec<_>>().join(" ")
}

/// The line of a file that [`tree`] made.
fn line(name: &str) -> String {
    format!("{}  {name}\n", sha256(name))
}
