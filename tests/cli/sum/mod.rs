//! The sum commands. `gnu` compares them with the real thing; these need nothing installed.

mod check;
mod cksum;
mod faults;
mod print;
mod recursive;
mod tee;
mod weak;

use crate::support::Scratch;

/// A folder with the files `a` and `b`, each holding its own name.
pub fn two_files() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("a", "a");
    scratch.write("b", "b");
    scratch
}
