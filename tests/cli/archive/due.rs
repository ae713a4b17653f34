//! `--due`, `--duration` and `--summary`.

use serde_json::Value;

use super::{archive, records, run, step_clock};
use crate::support::Scratch;

const ALL: &str = "a: OK\nbb: OK\nd/1: OK\nd/22: OK\n";

fn summary(scratch: &Scratch) -> Value {
    serde_json::from_slice(&scratch.read("S")).unwrap()
}

#[test]
fn only_what_is_due_is_read_and_the_rest_is_not_called_ok() {
    let scratch = archive();
    let audit = || run(&scratch, "verify --due 30d", 0);
    audit()
        .prints("")
        .says("0 ok, 0 failed, 0 missing, 0 added, 0 errors, 4 not due");
    run(&scratch, "verify", 0).prints(ALL);
    step_clock(&scratch, 29);
    audit().prints("");
    step_clock(&scratch, 1);
    audit().prints(ALL);
    step_clock(&scratch, -1);
    audit().prints(ALL);
    audit().prints("");
}

#[test]
fn a_change_of_size_time_or_digest_is_due_and_so_is_a_failure() {
    for change in [
        "rot t/a XXXXXX",
        "edit t/a",
        "sed -i '1s/^......../00000000/' SUMS",
        "rot t/a; verify >/dev/null || true",
        "rot t/a; verify $PWD/t/d/../a >/dev/null || true",
    ] {
        let scratch = archive();
        run(&scratch, &format!("{change}; verify --due 30d"), 1).prints("a: FAILED\n");
        run(&scratch, "verify --due 30d", 1)
            .prints("a: FAILED\n")
            .says("3 not due");
    }
    run(&archive(), "touch -d tomorrow t/a; verify --due 30d", 0).prints("a: OK\n");
}

#[test]
fn missing_and_added_files_are_found_even_with_no_time() {
    let scratch = archive();
    let script = "mv t/d/22 away; touch t/new; verify --tree . --due 0s --duration 0s";
    run(&scratch, script, 1)
        .prints("d/22: MISSING\na: OK\nnew: ADDED\n")
        .says("2 still due");
    run(&scratch, "mv away t/d/22; verify --due 30d", 0).prints("d/22: OK\n");
}

#[test]
fn each_run_goes_on_with_the_longest_unchecked() {
    let scratch = archive();
    run(&scratch, "verify bb; verify a", 0);
    step_clock(&scratch, 40);
    run(&scratch, "echo 1 >t/z; hashkit update SUMS -C t", 0);
    for (name, status) in [("z", 3), ("d/1", 3), ("d/22", 3), ("bb", 3), ("a", 0)] {
        run(&scratch, "verify --due 30d --duration 0s", status).prints(format!("{name}: OK\n"));
    }
    run(&scratch, "verify --due 0s --duration 1h", 0).says("5 ok");
}

#[test]
fn the_time_limit_holds_for_files_that_are_already_queued() {
    let scratch = Scratch::new();
    let script = "mkdir t; truncate -s 256M t/{100..999}; printf '%064d  %d\\n' $(printf '0 %d ' {100..999}) >SUMS
        verify --due 1d --duration 300ms --summary S -j2";
    run(&scratch, script, 1);
    let count = |key: &str| summary(&scratch)[key].as_u64().unwrap();
    assert_eq!(count("failed") + count("still_due"), 900);
    assert!(count("failed") < 200 && count("never_checked") == count("still_due"));
}

#[test]
fn a_file_with_several_digests_is_due_if_any_is_new() {
    let scratch = archive();
    run(
        &scratch,
        "hashkit sha512 -C t a >>SUMS; verify --due 30d",
        0,
    )
    .prints("a: OK\na: OK\n");
    run(&scratch, "verify --due 30d", 0)
        .prints("")
        .says("5 not due");
}

#[test]
fn another_copy_is_due_and_a_wrong_folder_changes_nothing() {
    let scratch = archive();
    let before = scratch.read("L");
    run(&scratch, "hashkit verify SUMS --ledger L --due 30d", 1).says("4 missing");
    assert_eq!(scratch.read("L"), before);
    let audit = "hashkit verify SUMS -C copy --ledger L --due 30d";
    run(
        &scratch,
        &format!("cp -a t copy; rot copy/d/1; {audit} --duration 0s"),
        3,
    )
    .says("every file in it is due");
    run(&scratch, audit, 1).prints("bb: OK\nd/1: FAILED\nd/22: OK\n");
}

#[test]
fn the_ways_of_naming_one_folder_share_the_records() {
    let scratch = archive();
    run(&scratch, "mv SUMS t", 0);
    for audit in [
        "hashkit verify --beside t/SUMS --ledger L",
        "cd t; hashkit verify SUMS ./a d/ --ledger ../L",
    ] {
        run(&scratch, &format!("{audit} --due 30d"), 0).prints("");
    }
    assert_eq!(records(&scratch).len(), 4);
}

#[test]
fn the_summary_has_times_counts_and_the_oldest_check() {
    let scratch = archive();
    step_clock(&scratch, 10);
    let oldest = records(&scratch)[1]["matched"].as_str().unwrap()[..19].to_owned() + "Z";
    run(&scratch, "edit t/a; verify --due 30d --summary S", 1);
    let found = summary(&scratch);
    for (key, value) in [
        ("exit_status", 1),
        ("failed", 1),
        ("edited", 1),
        ("not_due", 3),
        ("bytes_read", 8),
    ] {
        assert_eq!(found[key], value, "{key}");
    }
    assert_eq!(found["oldest_check"], oldest);
    assert!(found["oldest_check"].as_str() < found["started"].as_str());
    assert!(found["started"].as_str() <= found["finished"].as_str());

    run(&scratch, "hashkit verify nowhere --summary S", 2);
    assert_eq!(summary(&scratch)["exit_status"], 2);
    assert_eq!(
        summary(&scratch)["error"],
        "nowhere: No such file or directory"
    );
    run(&scratch, "verify --summary SUMS", 2).says("also an input");
    run(&scratch, "verify --summary L", 2).says("same file");
    run(&scratch, "verify --summary t/bb", 2).says("not a summary");
    run(&scratch, "verify --due 30d d bb", 0).says("3 not due");
}

#[test]
fn flags_that_need_others_are_refused_alone() {
    let scratch = archive();
    run(&scratch, "hashkit verify SUMS --due 1d", 2).says("--ledger");
    run(&scratch, "verify --duration 1h", 2).says("--due");
    run(&scratch, "hashkit update SUMS --edited", 2).says("--ledger");
    run(&scratch, "verify a --pass", 2).says("cannot be used with");
    run(
        &scratch,
        "hashkit sha256 --part-size 1M -C t a >SUMS; verify",
        2,
    )
    .says("a part digest");
}
