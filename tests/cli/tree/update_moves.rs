//! That `update` gives up no digest of a file that is still there, under any name.

use super::{line, run, tree};
use crate::expect::sha256;
use crate::support::Scratch;

const AUDIT: &str = "hashkit verify SUMS -C t --tree . --quiet";

fn archive() -> Scratch {
    let scratch = tree(&[
        "t/keep",
        "t/inbox/1",
        "t/inbox/2",
        "t/inbox/raw/3",
        "t/single/x",
    ]);
    run(&scratch, "hashkit sha256 -r -C t > SUMS", 0);
    scratch
}

#[test]
fn an_entry_follows_its_file() {
    let scratch = archive();
    let script =
        "mv t/inbox t/2025; mv t/single/x t/renamed; hashkit update SUMS -C t --prune --quiet";
    run(&scratch, script, 0)
        .prints("2025/: MOVED from inbox/\nrenamed: MOVED from single/x\n")
        .says("0 added, 0 changed, 0 pruned, 4 moved");
    run(&scratch, "hashkit sha256 -r -C t | cmp - SUMS", 0);
}

#[test]
fn every_line_of_a_file_follows_it() {
    let scratch = archive();
    let script = "hashkit sha512 -C t single/x >> SUMS; mv t/single/x t/y
        hashkit update SUMS -C t --prune -a sha256; hashkit verify SUMS -C t y";
    run(&scratch, script, 0).prints("y: MOVED from single/x\ny: OK\ny: OK\n");
}

#[test]
fn a_file_that_moved_with_its_folder_and_changed_keeps_its_digest() {
    for (change, name) in [
        ("mv t/inbox t/2025; echo rot >> t/2025/2", "2025/2"),
        ("mv t/inbox t/2025; echo rot >> t/2025/raw/3", "2025/raw/3"),
        ("mv t/inbox t/2025; cp t/2025/1 t/2025/2", "2025/2"),
        (
            "mv t/inbox t/single; : > t/single/inbox/2",
            "single/inbox/2",
        ),
        ("mv t/inbox/* t; echo rot >> t/2", "2"),
        (
            "mv t/single t/other; echo rot >> t/other/x; touch t/other/.DS_Store",
            "other/x",
        ),
        (
            "mv t/inbox t/2025; cp t/2025/2 t/copy; echo rot >> t/2025/2",
            "2025/2",
        ),
        ("mv t/single t/other; echo rot >> t/other/x", "other/x"),
    ] {
        let folder = name.split('/').next().unwrap();
        let in_part = format!("{folder} --prune");
        for first in ["--prune", "", &in_part[..]]
            .into_iter()
            .take(if name == "2" { 2 } else { 3 })
        {
            let scratch = archive();
            run(
                &scratch,
                &format!("{change}; hashkit update SUMS -C t {first} > report"),
                1,
            )
            .says("--rehash");
            run(&scratch, "grep FAILED report", 0).prints(format!("{name}: FAILED\n"));
            run(
                &scratch,
                &format!("hashkit update SUMS -C t --prune > report; {AUDIT}"),
                1,
            )
            .prints(format!("{name}: FAILED\n"));
            run(
                &scratch,
                &format!("hashkit update SUMS -C t --rehash; {AUDIT}"),
                0,
            );
        }
    }
}

#[test]
fn a_changed_file_is_followed_however_its_folder_is_shown_to_have_moved() {
    let moving = "mv t/inbox t/2025; echo rot >> t/2025/2; touch -t 202001010000 SUMS";
    let licences = "for folder in inbox single; do echo MIT > t/$folder/2; done; hashkit update SUMS -C t --rehash";
    for (before, between, flags) in [
        (":", "hashkit update SUMS -C t 2025/1 2025/raw", ""),
        (":", ":", "--include 1"),
        (licences, "mv t/single t/1999", ""),
        (
            r"hashkit sha256 -r -C t --format json | sed 's,/,\\\\,g' > SUMS",
            ":",
            "",
        ),
    ] {
        let scratch = archive();
        run(&scratch, &format!("{before}; {moving}; {between}"), 0);
        run(
            &scratch,
            &format!("hashkit update SUMS -C t --prune {flags}"),
            1,
        );
        run(&scratch, AUDIT, 1).prints("2025/2: FAILED\n");
    }
}

#[test]
fn a_renamed_link_keeps_the_digest_of_what_it_led_to() {
    let scratch = archive();
    let script =
        "echo weights > blob; ln -s ../blob t/old; hashkit update SUMS -C t --links --quiet
        mv t/old t/new; echo rot >> blob; hashkit update SUMS -C t --prune";
    run(&scratch, script, 1).prints("new: FAILED\n");
}

#[test]
fn a_new_file_of_an_old_name_is_no_move() {
    let scratch = archive();
    // The folder that it left is still there, and nothing else went the same way.
    let script =
        "rm t/inbox/2; mkdir t/new; echo other > t/new/2; hashkit update SUMS -C t --prune";
    run(&scratch, script, 0).prints("inbox/2: PRUNED\nnew/2: ADDED\n");
    if scratch.path("SUMS").metadata().unwrap().created().is_ok() {
        let script =
            "touch -t 202001010000 SUMS; rm -r t/single; mkdir t/tonight; echo other > t/tonight/x
            hashkit update SUMS -C t --prune";
        run(&scratch, script, 0).prints("single/x: PRUNED\ntonight/x: ADDED\n");
    }
}

#[test]
fn a_file_that_verify_reaches_by_a_loose_name_is_listed() {
    for loose in [
        format!("\\{}  s\\\\b\n", sha256("s/b")),
        format!("{}  s/b \n", sha256("s/b")),
    ] {
        let scratch = tree(&["a", "s/b"]);
        scratch.write("SUMS", line("a") + &loose);
        run(&scratch, "echo rot >> s/b; hashkit update SUMS --prune", 0).prints("");
        run(&scratch, "hashkit verify SUMS --quiet", 1).prints("s/b: FAILED\n");
        run(
            &scratch,
            "hashkit update SUMS --rehash; hashkit verify SUMS",
            0,
        );
    }
}

#[test]
fn an_empty_file_does_not_show_that_the_folder_is_right() {
    let scratch = archive();
    let script = "mkdir wrong; touch {t,wrong}/.gitkeep; hashkit update SUMS -C t; cp SUMS before
        hashkit update SUMS -C wrong --prune";
    run(&scratch, script, 2).says("--force");
    run(&scratch, "cmp SUMS before", 0);
}

#[test]
fn no_line_is_written_that_verify_would_reject() {
    let (md5, other) = ("0".repeat(32), sha256("other"));
    for format in ["", "-z", "--tag", "--format json"] {
        let scratch = tree(&["a"]);
        run(
            &scratch,
            &format!("hashkit sha256 -rC . {format} > SUMS"),
            0,
        );
        for name in [
            format!("x {md5} {other}"),
            format!("x\n{other}  y"),
            "cr\r".into(),
            " ;#".into(),
        ] {
            scratch.write(name, "");
        }
        let script = "hashkit update SUMS --rehash > report 2> log; rm report log; hashkit verify SUMS --tree .";
        run(&scratch, script, 0).says("5 ok");
    }

    let scratch = tree(&["z", "data/x"]);
    let script = "hashkit sha256 z > manifest-sha256.txt; hashkit update manifest-sha256.txt";
    run(&scratch, script, 2).says("another format");
    let script = "hashkit sha256 z > data/SUMS; touch x; hashkit update data/SUMS x";
    run(&scratch, script, 2).says("ambiguous");
    let script = "hashkit sha256 z SUMS > SUMS; cp SUMS data; hashkit update SUMS SUMS --rehash; cmp SUMS data/SUMS";
    run(&scratch, script, 0);
}
