//! The ledger as a file: kills, damage, locking, growth, and the format that was released.

use std::fs::{self, File};
use std::os::unix::ffi::OsStrExt;
use std::time::{Duration, UNIX_EPOCH};

use super::{archive, records, resealed, run};
use crate::support::{HASHKIT, Scratch, names_in, text};

#[test]
fn results_behind_a_slow_file_outlast_a_kill_and_a_second_run_is_refused() {
    let scratch = archive();
    let has_the_small_files = || text(&scratch.read("L")).matches("\"path\"").count() == 4;
    for command in ["update SUMS --create", "verify LIST"] {
        let setting =
            "truncate -s 4T t/0; (printf '%064d  0\\n' 0; hashkit sha256 -C t a bb d/1 d/22) >LIST";
        run(&scratch, &format!("rm -f SUMS; : >L; {setting}"), 0);
        let mut first = scratch.program(HASHKIT);
        let mut first = first
            .args(command.split(' '))
            .args(["-Ct", "--ledger=L", "-j2"])
            .spawn()
            .unwrap();
        while !has_the_small_files() {
            assert_eq!(first.try_wait().unwrap(), None);
            std::thread::sleep(Duration::from_millis(20));
        }
        run(&scratch, "hashkit verify LIST -C t --ledger L", 2).says("another run is using it");
        first.kill().unwrap();
        first.wait().unwrap();
        run(
            &scratch,
            "hashkit verify LIST -C t --ledger L --due 1d a bb d",
            0,
        )
        .says("4 not due");
    }
}

#[test]
fn any_damage_only_makes_files_due() {
    let scratch = archive();
    let intact = scratch.read("L");
    let header_len = text(&intact).find('\n').unwrap();
    for at in (0..intact.len()).step_by(23) {
        let mut flipped = intact.clone();
        flipped[at] ^= 2;
        scratch.write("L", flipped);
        if intact[at] != b'1' || at > header_len {
            assert!(
                !run(&scratch, "verify --due 30d", 0).stdout().is_empty(),
                "{at}"
            );
            assert_eq!(records(&scratch).len(), 4);
        }
        scratch.write("L", &intact[..at]);
        run(&scratch, "verify --due 30d", 0).never_shows("damaged lines");
        run(&scratch, "verify --due 30d", 0).prints("");
    }
    for loss in ["rm L", "truncate -s 0 L; truncate -s 3M L", "sed -i 1d L"] {
        run(&scratch, &format!("{loss}; verify --due 30d"), 0).says("4 ok");
    }
}

#[test]
fn a_ledger_that_an_editor_saved_is_read() {
    let scratch = archive();
    let ledger = text(&scratch.read("L")).replace('\n', "\r\n\r\n");
    scratch.write("L", format!("\u{feff}{}", ledger.trim_end()));
    run(&scratch, "verify --due 30d", 0)
        .prints("")
        .never_shows("note");
    assert_eq!(records(&scratch).len(), 4);
}

#[test]
fn no_other_file_is_overwritten() {
    let scratch = archive();
    let newer = resealed(r#"{"folder":"/","hashkit_ledger":2,"crc":""}"#);
    for (content, why) in [
        ("my notes\n", "not a ledger"),
        ("{\"path\":\"a\"}", "not a ledger"),
        (&newer, "version 2"),
    ] {
        scratch.write("L", content);
        run(&scratch, "verify", 2).says(why).prints("");
        run(&scratch, "update", 2).says(why);
        assert_eq!(text(&scratch.read("L")), content);
    }
    run(&scratch, "hashkit verify SUMS -C t --ledger SUMS", 2).says("also an input");
    run(&scratch, "hashkit update SUMS -C t --ledger ./SUMS", 2).says("same file");
    run(&scratch, "hashkit verify SUMS -C t --ledger /dev/null", 2).says("not a regular file");
    run(
        &scratch,
        ": >t/e; hashkit update SUMS -C t; hashkit verify SUMS -C t --ledger t/e",
        2,
    )
    .says("lists this file");
    run(&scratch, "rm L; hashkit verify typo --ledger L", 2);
    run(&scratch, "update --dry-run --edited", 0);
    assert_eq!(names_in(scratch.root()), ["SUMS", "t"]);
}

#[test]
fn it_does_not_grow_over_a_hundred_audits() {
    let scratch = archive();
    let len = scratch.read("L").len();
    run(
        &scratch,
        "for i in {1..100}; do verify --due 0s >/dev/null 2>&1; done",
        0,
    );
    assert_eq!(scratch.read("L").len(), len);
    run(
        &scratch,
        "for i in {1..9}; do mv t/a* t/a$i; update --prune; done",
        0,
    );
    assert_eq!(records(&scratch).len(), 4);
}

#[test]
fn it_is_one_of_the_runs_own_files() {
    let scratch = archive();
    let script = "cd t; hashkit update SUMS --create --ledger SUMS.ledger --quiet
        hashkit update SUMS; hashkit sha256 -r -C . >SUMS; cmp SUMS ../SUMS
        hashkit verify SUMS --tree . --quiet; mv SUMS.ledger d/log
        for i in 1 2; do hashkit verify SUMS --tree . --quiet --ledger d/log --summary S; done
        echo no ledger >SUMS.ledger; hashkit verify SUMS --tree . --quiet --ledger d/log --summary S";
    run(&scratch, script, 1).prints("SUMS.ledger: ADDED\n");
}

#[test]
fn names_stay_data() {
    let scratch = archive();
    let forged = "x\"}\n{\"path\":\"a\",\u{2028}\\";
    scratch.write(format!("t/{forged}"), "1");
    if cfg!(target_os = "linux") {
        scratch.write(std::ffi::OsStr::from_bytes(b"t/\xff"), "2");
    }
    run(&scratch, "update --quiet; verify --due 1d", 0).prints("");
    assert_eq!(records(&scratch)[4]["path"], forged);
}

/// A failure here is a broken promise, never a file to update.
#[test]
fn a_ledger_of_version_1_opens_whole() {
    let scratch = Scratch::new();
    for (name, content, seconds) in [
        ("ok", "abc", 0),
        ("rotten", "abd", 9),
        ("edited", "abcd", 9),
        ("two", "abc", 0),
    ] {
        let file = File::options()
            .write(true)
            .open(scratch.write(format!("t/{name}"), content));
        let time = UNIX_EPOCH + Duration::new(1_700_000_000 + seconds, 500_000_000);
        file.unwrap().set_modified(time).unwrap();
    }
    let folder = fs::canonicalize(scratch.path("t")).unwrap();
    let (header, rest) = include_str!("version-1.ledger").split_once('\n').unwrap();
    assert_eq!(resealed(header), header);
    let header = resealed(&header.replace("/srv/archive", folder.to_str().unwrap()));
    scratch.write("L", format!("{header}\n{rest}"));
    let list = "for name in ok rotten edited two; do printf abc | hashkit sha256 | sed s/-/$name/; done >SUMS";
    run(
        &scratch,
        &format!("{list}; hashkit sha512 -C t two >>SUMS; verify --due 1000y"),
        1,
    )
    .says("0 ok, 2 failed, 0 missing, 0 added, 0 errors, 3 not due; 1 damaged, 1 edited")
    .never_shows("note");
}

#[test]
fn a_few_changes_to_a_large_ledger_are_appended_and_the_last_line_counts() {
    let scratch = Scratch::new();
    run(
        &scratch,
        "mkdir t; for i in {100..499}; do echo $i >t/$i; done; update --create",
        0,
    );
    run(&scratch, "rot t/200; verify 200", 1);
    assert_eq!(records(&scratch).len(), 401);
    run(&scratch, "verify --due 1d", 1)
        .prints("200: FAILED\n")
        .says("399 not due; 1 damaged");
    run(
        &scratch,
        "rot t/200 2; verify 200 300 301; verify --due 1d",
        0,
    )
    .says("400 not due");
    assert_eq!(records(&scratch).len(), 400);
}
