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
    check("", format!("{a}  a\n{b} b\n"), 1).prints("a: OK\n");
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

#[test]
fn a_damaged_entry_fails_the_check_though_gnu_only_warns() {
    let (a, b) = (sha256("a"), sha256("b"));
    for line in [
        format!("{}  b", &b[1..]),
        format!("{}  b", &b[2..]),
        format!("{b}00  b"),
        format!("{}g{}  b", &b[..30], &b[31..]),
        format!("{b}b"),
        format!("b: {b}"),
        format!("\\{b}  b\\x"),
        format!("SHA256 (b) = {}", &b[9..]),
        format!("SHA25 (b) = {b}"),
        format!("SHA256 (b) {}", &b[9..]),
        "SHA256 (b) = ".into(),
        "SHA256 (b".into(),
        "  b".into(),
        " *b".into(),
        "#hashkit-link \"b\"".into(),
        "#hashkit-mode 644 b".into(),
    ] {
        let manifest = format!("{a}  a\n{line}\n");
        check("", &manifest, 1)
            .prints("a: OK\n")
            .says("list: 2: this entry is damaged");
        check("--status", &manifest, 1).says_only("");
    }
}

#[test]
fn prose_armour_and_other_algorithms_pass_as_in_gnu() {
    let (a, b) = (sha256("a"), sha256("b"));
    for line in [
        "Check these with sha256sum.".into(),
        "SHA256 (recommended)".into(),
        "  no such file".into(),
        "-----BEGIN PGP SIGNATURE-----".into(),
        "iQIzBAEBCAAdFiEE3q2+7wAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAAA".into(),
        format!("{}  b", &b[..40]),
        format!("{}  blobs/{b}", &b[..32]),
        format!("{b}{b}  b"),
        format!("SHA3-256 (b) = {b}"),
        format!("SHA512/256 (b) = {b}"),
        format!("SKEIN256 (b) = {b}"),
        format!("blake3:{b}  b"),
        format!("; {b}  b"),
    ] {
        check("", format!("{a}  a\n{line}\n"), 0)
            .says_only("hashkit: WARNING: 1 line is improperly formatted\n");
    }
}

#[test]
fn link_lines_are_checked_but_do_not_vouch_for_a_list_that_cannot_be_read() {
    let scratch = super::two_files();
    let run = |script: &str, code| scratch.shell(script).exits(code);
    run(
        "ln -s a link; hashkit sha256 -r --links a link > SUMS; hashkit sha256 -c SUMS",
        0,
    )
    .prints("a: OK\nlink: OK\n");
    run("tail -n 1 SUMS | hashkit sha256 -c", 1).says("hashkit update");
    run("hashkit sha512 -c SUMS", 1).says("no properly formatted");
    run("mv a c; hashkit sha256 -c --ignore-missing SUMS", 1).says("no file was verified");
    run(
        "mv c a; { hashkit hmac --key k a; tail -n 1 SUMS; } | hashkit hmac --key k -c",
        2,
    );
    for change in ["ln -sf b link", "rm link; cp a link", "rm link"] {
        run(
            &format!("{change}; hashkit sha256 -c --quiet SUMS | cut -c -12; exit $PIPESTATUS"),
            1,
        )
        .prints("link: FAILED\n");
    }
}

#[test]
fn usage_errors_have_gnus_words() {
    for (arguments, words) in [
        (
            "--strict",
            "the --strict option is meaningful only when verifying checksums",
        ),
        (
            "-c --tag",
            "the --tag option is meaningless when verifying checksums",
        ),
        ("-/", "invalid option -- '/'"),
        ("--no=1", "unrecognized option '--no=1'"),
        ("$'--a\\nb'", "unrecognized option '--a\\nb'"),
        (
            "--t",
            "option '--t' is ambiguous; possibilities: '--tag' '--text'",
        ),
        ("--format", "option '--format' requires an argument"),
        (
            "-j 0",
            "invalid argument '0' for '--threads': expected a whole number, 1 or more",
        ),
        (
            "--tag --no-names",
            "--tag cannot be combined with --no-names",
        ),
    ] {
        let scratch = super::two_files();
        scratch
            .shell(&format!(
                "ln -s \"$(command -v hashkit)\" md5sum; ./md5sum {arguments}"
            ))
            .exits(1)
            .says_only(&format!(
                "md5sum: {words}\nTry 'md5sum --help' for more information.\n"
            ));
        scratch
            .shell(&format!("hashkit md5 {arguments}"))
            .exits(1)
            .says("Try 'hashkit md5 --help'");
    }
}
