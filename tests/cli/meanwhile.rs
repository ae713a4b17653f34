//! Another process takes an output's name, or saves to it, while a command is still reading.

#![cfg(target_os = "linux")]

use crate::expect::{Exits, Ran};
use crate::faults::setting;
use crate::support::{Scratch, text};

/// Runs `meddling` once `command` has opened the FIFO `pipe`, and then writes the file `feed` to
/// the FIFO. Every command in `meddling` must succeed, and `command` must then still be running.
#[track_caller]
fn during(scratch: &Scratch, command: &str, meddling: &str, feed: &str, status: i32) -> Ran {
    let script = format!(
        "rm -f pipe; mkfifo pipe; hashkit {command} & exec 3>pipe
        (set -e; {meddling}; kill -0 $!; cat {feed} >&3; echo meddled >&2) >/dev/null 2>log
        exec 3>&-; wait $!"
    );
    let ran = scratch.shell(&script).exits(status);
    let log = scratch.read("log");
    assert!(log.ends_with(b"meddled\n"), "{meddling}: {}", text(&log));
    ran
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
    let shards = "set -e; for name in total a b; do hashkit sample -n 2 --save $name data; done";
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
fn a_running_total_that_is_changed_in_place_keeps_the_change() {
    for meddling in [
        "cat b >>total",
        "cat b >>total; hashkit sample --merge --save total total",
        "hashkit sample --merge --save newer total b; cp newer total",
    ] {
        let scratch = setting(100);
        let shards =
            "set -e; for name in total a b; do hashkit sample -n 2 --save $name data; done";
        scratch.shell(shards).exits(0);
        let command = "sample --merge --save total total pipe";
        during(&scratch, command, meddling, "a", 2).says("another run has added to it");
        let count = "hashkit sample --merge total a --stats";
        scratch.shell(count).exits(0).says("records read: 300\n");
    }
}

#[test]
fn merges_that_start_together_count_every_shard_that_they_accept() {
    let script = "set -e; hashkit sample -n 2 --save total data; accepted=1
        for round in 1 2 3 4 5; do
            for shard in a b c; do hashkit sample -n 2 --save $shard data; done
            runs=; for shard in a b c; do hashkit sample --merge --save total total $shard & runs+=\" $!\"; done
            for run in $runs; do if wait $run; then accepted=$((accepted + 1)); else [ $? = 2 ]; fi; done
        done
        hashkit sample --merge total --stats 2>&1 | grep -x \"records read: ${accepted}00\" && [ $accepted -gt 5 ]";
    setting(100).shell(script).exits(0);
}

#[test]
fn two_runs_that_save_checkpoints_keep_each_others() {
    let scratch = Scratch::new();
    scratch.shell("truncate -s 9M first second").exits(0);
    let meddling = "hashkit sha512 --save-checkpoints out first";
    let command = "sha256 --save-checkpoints out first pipe";
    during(&scratch, command, meddling, "/dev/null", 0);
    let meddling = "hashkit sha1 --save-checkpoints out second";
    during(&scratch, command, meddling, "/dev/null", 0);
    let script = "grep -ao 'first\\|second\\|sha[0-9]*' out | sort | xargs";
    scratch
        .shell(script)
        .exits(0)
        .prints("first first second sha1 sha256 sha512\n");
}

#[test]
fn files_after_a_stream_are_those_that_its_writer_left() {
    let scratch = Scratch::new();
    let make =
        |content: &str| format!("mkdir d; for n in $(seq 10 49); do echo {content} >d/$n; done");
    scratch.shell(&make("old")).exits(0);
    let script = format!(
        "set -e; hashkit sha256 d/* >before
        mkfifo pipe; hashkit sha256 -j1 d/* pipe d/* >sums & exec 3>pipe
        mv d old; {}; exec 3>&-; wait $!
        hashkit sha256 d/* >after; if cmp -s before after; then exit 1; fi
        head -n 40 sums | cmp - before; tail -n 40 sums | cmp - after",
        make("new")
    );
    scratch.shell(&script).exits(0);
}

#[test]
fn a_name_that_comes_after_its_folder_was_replaced_leads_to_the_new_file() {
    // The directory is replaced only once hashkit has read the files in the old one.
    let script = "set -e -o pipefail
        mkdir d new; head -c 60000 /dev/zero | tee d/1 >d/2; echo new >new/1; touch sums
        {
            for n in {1..3000}; do echo d/2; done
            until [ $(wc -l <sums) = 3000 ]; do sleep 0.01; done
            mv d old; mv new d; echo d/1
        } | hashkit sha512 -j1 --files-from - >sums
        tail -n 1 sums | cmp - <(echo new | hashkit sha512 | sed 's|-$|d/1|')";
    Scratch::new().shell(script).exits(0);
}

#[test]
#[ignore = "needs flock"]
fn a_run_waits_for_its_turn_as_long_as_others_are_taking_theirs() {
    let script = "set -e; truncate -s 9M big; hashkit sha1 --save-checkpoints out big
        exec 3<.; flock 3; hashkit sha256 --save-checkpoints out big 3<&- &
        for turn in $(seq 30); do sleep 0.1; touch out; done
        ! grep -aq sha256 out && flock -u 3 && wait $! && grep -aq sha256 out";
    Scratch::new().shell(script).exits(0);
}
