//! Which file an entry is about, and how each result is reported.

use serde_json::json;

use super::{CONTENT, release, verify};
use crate::expect::{Exits, sha256};
use crate::support::Scratch;

/// A release whose manifest gives each of `names` the digest of `app.zip`.
fn listing(names: &[&str]) -> Scratch {
    let line = |name| format!("{}  {name}\n", sha256(CONTENT));
    release(names.iter().map(line).collect::<String>())
}

#[test]
fn each_entry_has_a_line_and_the_summary_counts_them() {
    let scratch = listing(&["app.zip", "changed", "gone", "app.zip/inside"]);
    scratch.write("changed", "x");
    let findings = "changed: FAILED\ngone: MISSING\napp.zip/inside: MISSING\n";
    verify(&scratch, "list", 1)
        .prints(format!("app.zip: OK\n{findings}"))
        .says_only(&format!(
            "hashkit: changed: SHA-256 mismatch\n  expected {}\n  actual   {}\n\
         hashkit: 1 ok, 1 failed, 2 missing, 0 added, 0 errors\n",
            sha256(CONTENT),
            sha256("x")
        ));
    verify(&scratch, "list --quiet", 1).prints(findings);
}

#[test]
fn json_has_an_object_for_every_status() {
    let scratch = listing(&["app.zip", "d/changed", "gone", "d"]);
    scratch.write("d/changed", "x");
    scratch.write("d/new", "");
    let (right, wrong) = (sha256(CONTENT), sha256("x"));
    assert_eq!(
        verify(&scratch, "list --json --tree d", 2).objects(),
        [
            json!({"path": "app.zip", "status": "ok", "algorithm": "sha256", "expected": right, "actual": right}),
            json!({"path": "d/changed", "status": "failed", "algorithm": "sha256", "expected": right, "actual": wrong}),
            json!({"path": "gone", "status": "missing", "algorithm": "sha256", "expected": right, "actual": null}),
            json!({"path": "d", "status": "error", "algorithm": "sha256", "expected": right, "actual": null, "error": "Is a directory"}),
            json!({"path": "d/new", "status": "added", "algorithm": null, "expected": null, "actual": null}),
        ]
    );
}

#[test]
fn a_named_file_matches_by_path_before_base_name() {
    let scratch = listing(&["./app.zip", "linux/app.zip", "gone"]);
    scratch.write("linux/app.zip", "x");
    for file in ["app.zip", "./app.zip", "$PWD/app.zip", "linux/../app.zip"] {
        verify(&scratch, &format!("list {file}"), 0).never_shows("base name");
    }
    verify(&scratch, "list app.zip linux//app.zip", 1);
    verify(&scratch, "list gone", 1).prints("gone: MISSING\n");
    verify(&scratch, "list app.zip list", 2)
        .prints("app.zip: OK\n")
        .says("list: not listed");
}

#[test]
fn a_base_name_must_be_unique() {
    for listed in ["dist/app.zip", "/build/app.zip", r"C:\out\app.zip"] {
        let scratch = listing(&[listed, listed]);
        verify(&scratch, "list app.zip", 0).says("matched by base name");
        verify(&scratch, "list", 1).says("name it after the manifest");
    }
    verify(&listing(&["a/app.zip", "b/app.zip"]), "list app.zip", 2)
        .prints("")
        .says("ambiguous");
}

#[test]
fn entries_that_disagree_are_each_checked() {
    for second in ["app.zip", "./app.zip"] {
        let scratch = release(format!(
            "{}  app.zip\n{}  {second}\n",
            sha256(CONTENT),
            sha256("x")
        ));
        verify(&scratch, "list", 1).prints(format!("app.zip: OK\n{second}: FAILED\n"));
        verify(&scratch, "list app.zip", 1).prints("app.zip: OK\napp.zip: FAILED\n");
    }
}

#[test]
fn a_file_may_be_named_after_its_own_digest() {
    let name = sha256(CONTENT);
    let scratch = listing(&[&name]);
    scratch.write(&name, CONTENT);
    verify(&scratch, "list", 0);
}

#[test]
fn a_digest_with_no_name_is_for_the_named_file_or_the_namesake() {
    let right = sha256(CONTENT);
    for manifest in [
        right.clone(),
        format!("{right}  -\n"),
        format!("SHA2-256(stdin)= {right}\n"),
    ] {
        let scratch = release(&manifest);
        scratch.write("d/copy.zip", CONTENT);
        scratch.write("d/copy.zip.sha256", &manifest);
        verify(&scratch, "d/copy.zip.sha256", 0).prints("d/copy.zip: OK\n");
        verify(&scratch, "d/copy.zip.sha256 -C /", 0);
        verify(&scratch, "list app.zip", 0).prints("app.zip: OK\n");
        verify(&scratch, "list - < app.zip", 0).prints("-: OK\n");
        verify(&scratch, "list list", 1);
        verify(&scratch, "list", 2).says("names no file");
        verify(&scratch, "- < list", 2).says("names no file");
        verify(&scratch, "list app.zip d/copy.zip", 2).says("ambiguous");
    }
}

#[test]
fn a_backslash_is_a_separator_only_when_no_file_has_it() {
    let scratch = listing(&[r"d\x"]);
    scratch.write("d/x", CONTENT);
    verify(&scratch, "list --tree d", 0).prints("d/x: OK\n");
    scratch.write(r"d\x", "other");
    verify(&scratch, "list", 1).prints("'d\\x': FAILED\n");
}

#[test]
fn a_loose_reading_does_not_hide_a_deletion() {
    let scratch = listing(&["app.zip", "app.zip ", r".\app.zip"]);
    verify(&scratch, "list --quiet", 1).prints("'app.zip ': MISSING\n'.\\app.zip': MISSING\n");
}

#[test]
fn names_resolve_from_the_chosen_folder() {
    let scratch = Scratch::new();
    scratch.write("dist/app.zip", CONTENT);
    scratch.write("dist/list", format!("{}  app.zip\n", sha256(CONTENT)));
    verify(&scratch, "dist/list", 1).says("beside the manifest; try -C dist");
    scratch.write("app.zip", "a decoy");
    for rest in ["", "app.zip", "dist/app.zip", "--tree .", "--tree ./dist/"] {
        verify(&scratch, &format!("-C dist dist/list {rest}"), 0).prints("app.zip: OK\n");
    }
    verify(&scratch, "-C gone dist/list", 2).says("-C gone: No such file");
}

#[test]
fn ignore_missing_must_leave_something_to_check() {
    verify(&listing(&["gone", "app.zip"]), "list --ignore-missing", 0).prints("app.zip: OK\n");
    verify(&listing(&["gone"]), "list --ignore-missing", 2).says("nothing was checked");
}

#[test]
fn an_entry_for_a_fifo_or_a_device_is_an_error() {
    let scratch = listing(&["pipe", "/dev/zero", "app.zip"]);
    scratch.fifo("pipe");
    verify(&scratch, "list", 2)
        .prints("app.zip: OK\n")
        .says("/dev/zero: not a regular file");
    for arguments in ["list", "list pipe", "list pipe --pass"] {
        verify(&scratch, arguments, 2).says("pipe: not a regular file");
    }
}

#[test]
fn control_characters_are_never_shown_raw() {
    let scratch = listing(&["\x1b[2Ja", "\u{9b}b", "x\x1b/app.zip"]);
    scratch.write("\x1b[2Ja", "changed");
    scratch.write("new\n\x1b: OK", "");
    scratch.shell(r"cp list $'\e'; echo junk >> $'\e'").exits(0);
    for rest in ["--tree .", "--tree . --json", r"app.zip $'\e'"] {
        verify(&scratch, &format!(r"$'\e' {rest}"), 2)
            .never_shows("\x1b")
            .never_shows("\u{9b}");
    }
}

#[test]
fn an_unlisted_file_is_shown_the_entry_that_holds_its_name() {
    let right = sha256(CONTENT);
    let scratch = release(format!(" {right}  9 app.zip.asc\n {right}  3 app.zip\n"));
    verify(&scratch, "list ./app.zip", 2)
        .prints("")
        .says("not listed in the manifest, though line 2 names '3 app.zip'");
    verify(&scratch, "list list", 2).says("not listed in the manifest\n");
}

#[test]
fn a_folder_is_called_one_however_it_is_read() {
    let scratch = release(format!("{}  d\n", sha256(CONTENT)));
    scratch.write("d/a", "a");
    for arguments in ["list", "list d", "list d --pass"] {
        verify(&scratch, arguments, 2)
            .prints("")
            .says("d: Is a directory");
    }
}
