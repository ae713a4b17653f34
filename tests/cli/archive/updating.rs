//! `update --create`, `--edited`, and going on after a kill.

use super::{archive, records, resealed, run};
use crate::expect::sha256;
use crate::support::{Scratch, text};
use crate::tree::tree;

#[test]
fn create_starts_a_manifest_as_a_listing_would() {
    let scratch = tree(&["t/a", "t/d/b"]);
    for (name, flags, listing) in [
        ("SUMS", "", "sha256"),
        ("list", "-a sha512", "sha512"),
        ("B2SUMS", "", "b2sum"),
        ("other", "-a sha3-256", "cksum -a sha3-256"),
    ] {
        let create = format!("hashkit update {name} -C t --create {flags}");
        run(&scratch, &create, 0).prints("a: ADDED\nd/b: ADDED\n");
        run(
            &scratch,
            &format!("{create}; hashkit {listing} -r -C t | cmp - {name}"),
            0,
        )
        .prints("");
    }
    run(&scratch, "mkdir e; hashkit update NEW -C e --create", 2).says("no file to list");
    run(&scratch, "hashkit update SUMS -C e --create --prune", 2).says("no listed file matches");
    assert!(!scratch.path("NEW").exists());
}

#[test]
fn edited_takes_edits_and_no_damage() {
    let scratch = archive();
    run(
        &scratch,
        "edit t/a; rot t/bb; touch -d tomorrow t/d/1; update --edited",
        0,
    )
    .prints("a: CHANGED\n");
    run(&scratch, "verify --due 1d", 0).prints("");
    run(&scratch, "verify --quiet", 1).prints("bb: FAILED\n");
    run(&scratch, "edit t/bb; update --edited", 1)
        .prints("bb: FAILED\n")
        .says("damaged: ");
    assert!(text(&scratch.read("SUMS")).contains(&sha256("t/bb")));
    run(&scratch, "update --rehash bb; verify --due 1d", 0).prints("bb: CHANGED\n");
    assert!(records(&scratch).iter().all(|it| it["status"] == "ok"));
}

#[test]
fn edited_keeps_to_its_operands_and_works_when_every_file_has_changed() {
    let scratch = archive();
    let script = "for file in t/a t/bb t/d/*; do edit $file; done; update --edited d";
    run(&scratch, script, 0).prints("d/1: CHANGED\nd/22: CHANGED\n");
    run(&scratch, "update --edited bb", 0).prints("bb: CHANGED\n");
    run(&scratch, "update", 0).prints("");
}

#[test]
fn every_line_of_an_edited_file_changes() {
    for listing in [
        "hashkit cksum -a md5,sha256 -r -C t",
        "for a in md5 sha256; do hashkit $a -r -C t; done",
    ] {
        let scratch = archive();
        run(
            &scratch,
            &format!("{listing} >SUMS; verify; edit t/a; update --edited"),
            0,
        );
        run(
            &scratch,
            &format!("{listing} | cmp - SUMS; verify --due 1d"),
            0,
        )
        .prints("");
    }
}

#[test]
fn a_damaged_file_is_not_accepted_under_another_name() {
    for (change, name) in [
        ("rot t/a; mv t/a t/d/z", "d/z"),
        (
            "rot t/a; verify || true; mv t/a t/z; touch -d tomorrow t/z",
            "z",
        ),
        (
            "rot t/a; mv t/a t/a.1; echo new >t/a; touch -d tomorrow t/a",
            "a.1",
        ),
        ("touch -d tomorrow t/a; verify; rot t/a; mv t/a t/bb", "bb"),
        ("rot t/d/1; mv t/d t/e", "e/1"),
        (
            "touch -d '2020-01-01 0:00:00.5' t/a; verify; touch -r t/a time; : >t/a; touch -r time t/a; mv t/a t/z",
            "z",
        ),
    ] {
        let scratch = archive();
        run(&scratch, &format!("{change}; update --edited --prune"), 1)
            .says("keeps the old digest");
        run(
            &scratch,
            "update --edited --prune || true; verify --quiet --due 1d",
            1,
        )
        .says("1 damaged");
        run(&scratch, "hashkit verify SUMS -C t --quiet", 1).prints(format!("{name}: FAILED\n"));
    }
    let script = "touch -d tomorrow t/a; verify; mv t/a t/x; mv t/bb t/a; mv t/x t/bb; update --edited; verify";
    run(&archive(), script, 0);
}

/// Leaves the state of a run that was killed just before it replaced the manifest. The ledger's old
/// file, which the link keeps, has all that was appended. The digest read for `a` is then forged, so
/// that the next run shows whether it reads that file again.
fn kill_with_forged_digest(scratch: &Scratch, command: &str) {
    let script =
        format!("touch SUMS; cp SUMS old; ln L journal; {command}; mv old SUMS; mv journal L");
    run(scratch, &script, 0);
    let real = sha256(scratch.read("t/a"));
    let forge = |line: &str| match line.split_once("latest") {
        Some((start, read)) => {
            resealed(&format!(
                "{start}latest{}",
                read.replace(&real, &sha256("forged"))
            )) + "\n"
        }
        None => format!("{line}\n"),
    };
    scratch.write(
        "L",
        text(&scratch.read("L"))
            .lines()
            .map(forge)
            .collect::<String>(),
    );
}

#[test]
fn a_killed_update_reads_again_only_what_has_changed() {
    for (setting, command) in [
        ("rm SUMS", "update --create"),
        ("edit t/a", "update --edited"),
        (":", "update --rehash"),
    ] {
        for (change, is_read_again) in [
            (":", false),
            ("sleep 0.02; cp -p t/a copy; cp -p copy t/a", true),
        ] {
            let scratch = archive();
            run(&scratch, setting, 0);
            kill_with_forged_digest(&scratch, command);
            run(&scratch, &format!("{change}; {command} || true"), 0);
            let has_forgery = text(&scratch.read("SUMS")).contains(&sha256("forged"));
            assert_eq!(has_forgery, !is_read_again, "{command} after {change}");
        }
    }
}

#[test]
fn rehash_reads_a_file_that_only_verify_has_seen() {
    let scratch = archive();
    run(&scratch, "rot t/a; verify", 1);
    run(&scratch, "rot t/a t; update --rehash", 0).prints("");
}

#[test]
fn damage_is_known_from_outside_the_operands_and_after_the_manifest_is_lost() {
    let script =
        "touch -d tomorrow t/a; verify >/dev/null; rot t/a; mv t/a t/d/z; update d --prune";
    run(&archive(), script, 1).prints("d/z: FAILED\n");

    let scratch = archive();
    run(
        &scratch,
        "mv SUMS lost; rot t/a; update --create --quiet",
        1,
    )
    .prints("a: FAILED\n");
    assert_eq!(scratch.read("SUMS"), scratch.read("lost"));
}
