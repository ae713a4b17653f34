//! `-c`: GNU's results, and the places where we differ on purpose.

use super::two_files;
use crate::expect::{Exits, Ran, sha256, utf16};

#[track_caller]
fn check(flags: &str, manifest: impl AsRef<[u8]>, code: i32) -> Ran {
    let scratch = two_files();
    scratch.write("list", manifest);
    scratch
        .shell(&format!("hashkit sha256sum -c {flags} list"))
        .exits(code)
}

#[test]
fn results_and_warnings_come_in_order() {
    let a = sha256("a");
    check(
        "-w 2>&1",
        format!("{a}  a\njunk\n{a}  gone\n# note\n\n{a}  b\n \n"),
        1,
    )
    .prints(
        "a: OK
hashkit: list: 2: improperly formatted SHA256 checksum line
hashkit: gone: No such file or directory
gone: FAILED open or read
b: FAILED
hashkit: list: 7: improperly formatted SHA256 checksum line
hashkit: WARNING: 2 lines are improperly formatted
hashkit: WARNING: 1 listed file could not be read
hashkit: WARNING: 1 computed checksum did NOT match
",
    );
}

#[test]
fn the_last_verbosity_flag_wins() {
    let manifest = format!("{0}  a\n{0}  b\n", sha256("a"));
    check("--status --quiet", &manifest, 1).prints("b: FAILED\n");
    check("-w --status", &manifest, 1).prints("").says_only("");
    check("--quiet -w", &manifest, 1).prints("a: OK\nb: FAILED\n");
}

#[test]
fn a_malformed_line_fails_only_when_strict_or_alone() {
    let manifest = format!("{}  a\njunk\n", sha256("a"));
    check("", &manifest, 0).says("1 line is improperly formatted");
    check("--strict", &manifest, 1).prints("a: OK\n");
    check("", "junk\n", 1).says("list: no properly formatted checksum lines found");
    check("--status", "", 1).says("no properly formatted");
}

#[test]
fn ignore_missing_passes_over_only_what_does_not_exist() {
    let a = sha256("a");
    check("--ignore-missing", format!("{a}  gone\n{a}  a\n"), 0).prints("a: OK\n");
    check("--ignore-missing", format!("{a}  gone\n"), 1).says("no file was verified");
    check("--ignore-missing", format!("{a}  a\n{a}  .\n"), 1).says("Is a directory");
}

#[test]
fn the_first_untagged_line_fixes_the_style() {
    let (a, b) = (sha256("a"), sha256("b"));
    check("", format!("{a} a\n{b}\tb\n"), 0).prints("a: OK\nb: OK\n");
    check("", format!("{a}  a\n{b} b\n"), 0).prints("a: OK\n");
    check("", format!("{a} a\n{b}  b\n"), 1).prints("a: OK\n' b': FAILED open or read\n");
}

#[test]
fn a_byte_order_mark_does_not_hide_the_first_line() {
    let text = format!("{0}  b\r\n{0}  a\r\n", sha256("a"));
    let utf8 = format!("\u{feff}{text}").into_bytes();
    for manifest in [
        utf8,
        utf16(&text, u16::to_le_bytes),
        utf16(&text, u16::to_be_bytes),
    ] {
        check("", manifest, 1).prints("b: FAILED\na: OK\n");
    }
}

#[test]
fn openssl_3_labels_are_read() {
    check("", format!("SHA2-256(a)= {}\n", sha256("a")), 0).prints("a: OK\n");
}

#[test]
fn a_nul_does_not_hide_later_entries() {
    check("", format!("{0}  a\0{0}  b\0", sha256("a")), 1).prints("");
}

#[test]
fn a_line_may_hold_one_mebibyte() {
    let manifest = |len| format!("{}\r\n{}  a\n", "#".repeat(len), sha256("a"));
    check("", manifest(1 << 20), 0).prints("a: OK\n");
    check("", manifest((1 << 20) + 1), 1)
        .says("list: 1: the line is longer than the limit of 1 MiB");
    two_files()
        .shell("hashkit sha256 -c /dev/zero")
        .exits(1)
        .says("1 MiB");
}

#[test]
fn a_hyphen_is_standard_input_unless_the_manifest_is() {
    let manifest = format!("{}  -\n", sha256("a"));
    check("< a", &manifest, 0).prints("-: OK\n");
    two_files()
        .hashkit(["sha256", "-c"])
        .write_stdin(manifest)
        .exits(1)
        .says("no properly formatted");
}

#[test]
fn a_bad_manifest_does_not_stop_the_next() {
    check("gone .", format!("{}  a\n", sha256("a")), 1)
        .prints("a: OK\n")
        .says_only("hashkit: gone: No such file or directory\nhashkit: .: read error\n");
}
