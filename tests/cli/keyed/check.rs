//! `--verify` and the strict `-c`.

use super::hmac_sha256;
use crate::expect::{Exits, Ran, base64, hex};
use crate::sum::two_files;
use crate::support::Scratch;

#[track_caller]
fn verify(tag: &str, code: i32) -> Ran {
    Scratch::new()
        .hashkit(["hmac", "--key", "k", "--verify", tag])
        .write_stdin("body")
        .exits(code)
}

#[test]
fn a_tag_is_read_as_headers_write_it() {
    let tag = hmac_sha256("k", "body");
    for text in [
        hex(&tag),
        hex(&tag).to_uppercase(),
        base64(&tag),
        hex(&tag) + "\r",
    ] {
        for prefix in ["", "sha256=", "SHA-256=", "hmac-sha256:", "v0=", "v1,"] {
            verify(&format!("{prefix}{text}"), 0).prints("-: OK\n");
        }
    }
}

#[test]
fn every_single_bit_change_fails_without_showing_the_right_tag() {
    let right = hmac_sha256("k", "body");
    for bit in 0..256 {
        let mut tag = right.clone();
        tag[bit / 8] ^= 1 << (bit % 8);
        verify(&hex(&tag), 1)
            .prints("-: FAILED\n")
            .never_shows(&hex(&right));
    }
}

#[test]
fn every_truncation_is_refused() {
    let right = hmac_sha256("k", "body");
    for text in [format!("sha256={}", hex(&right)), base64(&right)] {
        for len in 0..text.len() {
            verify(&text[..len], 2)
                .prints("")
                .says("needs a tag of 256 bits");
        }
    }
}

#[test]
fn a_bad_tag_is_explained() {
    let right = hex(&hmac_sha256("k", "body"));
    verify("", 2).says("is empty");
    verify("sha256=", 2).says("is empty");
    verify(&format!("{right}00"), 2).says("has 264 bits");
    verify(&format!("sha1={right}"), 2).says("prefix");
    verify("--help", 2).prints("");
}

#[test]
fn verify_takes_one_readable_input() {
    let tag = hex(&hmac_sha256("k", "a"));
    let scratch = two_files();
    let run = |rest: &str| scratch.shell(&format!("hashkit hmac --key k --verify {tag} {rest}"));
    run("a a").exits(2).says("one input");
    run("gone").exits(2).says("No such file");
    run("--quiet a").exits(0).prints("");
    run("--status b").exits(1).prints("");
}

#[test]
fn check_is_always_strict() {
    let scratch = two_files();
    let (a, empty) = (hex(&hmac_sha256("k", "a")), hex(&hmac_sha256("k", "")));
    let run = |flags: &str, second_line: String, code| {
        scratch.write("list", format!("{a}  a\n{second_line}\n"));
        scratch
            .shell(&format!(
                "printf k | hashkit hmac --key-file - -c {flags} list"
            ))
            .exits(code)
    };
    run("", String::new(), 0).prints("a: OK\n");
    run("", format!("{a}  b"), 1).prints("a: OK\nb: FAILED\n");
    run("", format!("{a}  gone"), 1).says("No such file");
    run("--ignore-missing", format!("{a}  gone"), 0);
    run("", format!("{a}  ."), 2).says("Is a directory");
    run("", format!("{}  b", &a[1..]), 2).says("list: 2: improperly formatted HMAC-SHA256");
    run("--status", format!("{}  b", &a[2..]), 2).says_only("");
    run("", format!("SHA256 (a) = {a}"), 2);
    run("", format!("{empty}  -"), 2);
}
