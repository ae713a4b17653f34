//! Why a file differs: edited, damaged or unknown.

use super::{archive, records, run};
use crate::support::Scratch;

/// The failures of `verify`, as `NAME CAUSE`.
#[track_caller]
fn causes(scratch: &Scratch, script: &str) -> Vec<String> {
    let objects = run(scratch, &format!("{script} --json --quiet"), 1).objects();
    let describe =
        |it: &serde_json::Value| format!("{} {}", it["path"], it["cause"]).replace('"', "");
    objects.iter().map(describe).collect()
}

#[test]
fn each_failure_has_a_cause() {
    let scratch = archive();
    let script =
        "rot t/a; edit t/bb; echo 1 >t/new; hashkit sha256 -C t new >>SUMS; rot t/new; verify";
    assert_eq!(
        causes(&scratch, script),
        ["a damaged", "bb edited", "new unknown"]
    );
    run(&scratch, "verify --quiet", 1)
        .prints("a: FAILED\nbb: FAILED\nnew: FAILED\n")
        .says("a: damaged: ")
        .says("bb: edited: ")
        .says("new: cause unknown")
        .says("; 1 damaged, 1 edited, 1 of unknown cause");
    run(&scratch, "hashkit verify SUMS -C t --json", 1).never_shows("cause");
}

#[test]
fn damage_stays_damage_until_the_file_matches() {
    let scratch = archive();
    assert_eq!(causes(&scratch, "rot t/a; verify"), ["a damaged"]);
    assert_eq!(
        causes(&scratch, "touch -d tomorrow t/a; verify"),
        ["a damaged"]
    );
    run(&scratch, "mv t/a away; verify", 1).says("1 missing");
    assert_eq!(causes(&scratch, "mv away t/a; verify"), ["a damaged"]);
    run(&scratch, "printf t/a >t/a; verify", 0);
    assert_eq!(causes(&scratch, "edit t/a; verify"), ["a edited"]);
}

#[test]
fn an_edit_that_was_seen_and_then_rots_is_damage() {
    let scratch = archive();
    assert_eq!(causes(&scratch, "edit t/a; verify"), ["a edited"]);
    run(&scratch, "rot t/a; update --edited", 1).prints("a: FAILED\n");
    assert_eq!(causes(&scratch, "verify"), ["a damaged"]);
}

#[test]
fn a_record_of_a_digest_that_is_no_longer_listed_shows_no_edit() {
    let scratch = archive();
    let script = "edit t/a; hashkit update SUMS -C t --rehash >/dev/null; rot t/a";
    run(&scratch, &format!("{script}; update --edited"), 0)
        .prints("")
        .says("1 not in the ledger");
    assert_eq!(causes(&scratch, "verify"), ["a unknown"]);
}

#[test]
fn a_copy_shows_no_edits_by_its_new_times() {
    let scratch = archive();
    run(
        &scratch,
        "rot t/a; rot t/bb; cp -a t copy; touch -d tomorrow copy/a",
        0,
    );
    let in_copy = "SUMS -C copy --ledger L";
    run(&scratch, &format!("hashkit update {in_copy} --edited"), 1).prints("a: FAILED\n");
    assert_eq!(
        causes(&scratch, &format!("hashkit verify {in_copy}")),
        ["a unknown", "bb damaged"]
    );
}

#[test]
fn the_records_can_be_reported_on() {
    let scratch = archive();
    run(&scratch, "rot t/a; rm t/bb; verify", 1);
    let found = records(&scratch);
    let statuses: Vec<_> = found
        .iter()
        .map(|it| it["status"].as_str().unwrap())
        .collect();
    assert_eq!(statuses, ["failed", "missing", "ok", "ok"]);
    assert_eq!(found[0]["cause"], "damaged");
    assert_eq!(
        found[0]["digest"],
        format!("sha256:{}", crate::expect::sha256("t/a"))
    );
    assert_eq!(found[0]["size"], 3);
    assert!(found[0]["failed"].as_str() > found[0]["matched"].as_str());
}
