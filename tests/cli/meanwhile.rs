//! Another process takes an output's name, or saves to it, while a command is still reading.

#![cfg(target_os = "linux")]

use crate::expect::{Exits, Ran};
use crate::faults::setting;
use crate::support::Scratch;

/// Runs `meddling` once `command` has opened the FIFO `pipe`, and then feeds that with `feed`.
#[track_caller]
fn during(scratch: &Scratch, command: &str, meddling: &str, feed: &str, status: i32) -> Ran {
    let script = format!(
        "rm -f pipe; mkfifo pipe; hashkit {command} & exec 3>pipe
        {{ {meddling}; }} >/dev/null; cat {feed} >&3; exec 3>&-; wait $!"
    );
    scratch.shell(&script).exits(status)
}

const SAVERS: [(&str, i32); 3] = [
    ("sample -n 1 --save out pipe", 2),
    ("sha256 --save-checkpoints out pipe", 1),
    ("split --to 50% kept --to 50% out pipe", 2),
];

#[test]
fn a_folder_link_or_fifo_that_takes_the_name_stays() {
    for (command, status) in SAVERS {
        for (meddling, test) in [("mkdir", "-d"), ("ln -s nowhere", "-L"), ("mkfifo", "-p")] {
            let scratch = setting(100);
            scratch.write("kept", "earlier");
            during(
                &scratch,
                command,
                &format!("{meddling} out"),
                "data",
                status,
            )
            .says("out: not replaced, since it changed");
            let script = format!("[ {test} out ] && ! ls .hashkit-*");
            scratch.shell(&script).exits(0);
            assert_eq!(scratch.read("kept"), b"earlier");
        }
    }
}

#[test]
fn a_file_of_another_kind_that_takes_the_name_stays() {
    for (command, status) in &SAVERS[..2] {
        let scratch = setting(100);
        during(&scratch, command, "echo precious >out", "data", *status).says("out: ");
        assert_eq!(scratch.read("out"), b"precious\n");
    }
}

#[test]
fn a_running_total_never_loses_a_shard() {
    let scratch = setting(100);
    let shards = "for name in total a b; do hashkit sample -n 2 --save $name data; done";
    scratch.shell(shards).exits(0);
    let add = |shard: &str| format!("sample --merge --save total total {shard}");
    let count = "hashkit sample --merge total --stats";
    during(
        &scratch,
        &add("pipe"),
        &format!("hashkit {}", add("b")),
        "a",
        2,
    )
    .says("total: not replaced, since another run has added to it");
    scratch.shell(count).exits(0).says("records read: 200\n");
    scratch.shell(&format!("hashkit {}", add("a"))).exits(0);
    scratch.shell(count).exits(0).says("records read: 300\n");

    // Where neither run builds on the file, the later one has the last word.
    let other = "hashkit sample -n 2 --save out data data";
    during(&scratch, "sample -n 2 --save out pipe", other, "data", 0);
    during(&scratch, "sample --merge --save out pipe", other, "a", 0);
    let count = "hashkit sample --merge out --stats";
    scratch.shell(count).exits(0).says("records read: 100\n");
}

#[test]
fn two_runs_that_save_checkpoints_keep_each_others() {
    let scratch = Scratch::new();
    scratch.shell("truncate -s 9M first second").exits(0);
    let save = "sha256 --save-checkpoints out";
    let meddling = format!("hashkit {save} second");
    during(
        &scratch,
        &format!("{save} first pipe"),
        &meddling,
        "/dev/null",
        0,
    );
    let script = "grep -aq first out && grep -aq second out";
    scratch.shell(script).exits(0);
}
