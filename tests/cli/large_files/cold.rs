//! Files that have to come from the disk, which are opened ahead of their turn.

use std::fs::File;

use rustix::fs::{Advice, fadvise};

use super::{content, run};
use crate::support::Scratch;

const FILES: usize = 300;

/// On the build's disk, since a temporary folder may be in memory.
fn small_files() -> Scratch {
    let scratch = Scratch::in_build_folder();
    for i in 0..FILES {
        scratch.write(format!("d/{i}"), content(i));
    }
    scratch
}

fn evict(scratch: &Scratch) {
    for i in 0..FILES {
        let file = File::open(scratch.path(format!("d/{i}"))).unwrap();
        file.sync_data().unwrap();
        fadvise(file, 0, None, Advice::DontNeed).unwrap();
    }
}

#[test]
fn opening_ahead_changes_no_result_under_any_descriptor_limit() {
    let scratch = small_files();
    let command = "hashkit sha256 -j3 d/1* absent d d/[02-9]*";
    let cached = run(&scratch, command, 1);
    assert_eq!(cached.0.lines().count(), FILES);
    for limit in [10, 70, 1000] {
        evict(&scratch);
        let script = format!("ulimit -n {limit}; {command}");
        assert_eq!(run(&scratch, &script, 1), cached, "{limit} descriptors");
    }
}

#[test]
#[ignore = "needs strace, and a build folder on a disk"]
fn only_files_from_the_disk_are_asked_for_ahead() {
    let scratch = small_files();
    let requests = || {
        let script = "strace -f -e trace=/fadvise hashkit sha256 -r d";
        run(&scratch, script, 0).1.matches("WILLNEED").count()
    };
    // The first run brings the program's own pages into the cache.
    requests();
    assert_eq!(requests(), 0);
    evict(&scratch);
    assert!(requests() > FILES / 10);
}
