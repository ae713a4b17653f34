//! `--lines`.

use serde_json::json;

use super::hmac_sha256;
use crate::expect::{Exits, Ran, hex};
use crate::sum::two_files;

#[track_caller]
fn hash_lines(flags: &str, input: impl AsRef<[u8]>, code: i32) -> Ran {
    let scratch = two_files();
    scratch.write("input", input);
    scratch
        .shell(&format!("hashkit hmac --key k --lines {flags} input"))
        .exits(code)
}

fn tag(line: impl AsRef<[u8]>) -> String {
    hex(&hmac_sha256("k", line))
}

fn listed(lines: &[&str]) -> String {
    lines
        .iter()
        .map(|line| format!("{}  {line}\n", tag(line)))
        .collect()
}

#[test]
fn line_ends_and_a_byte_order_mark_are_not_hashed() {
    for input in ["x\n\ny\\z\n", "x\r\n\r\ny\\z", "\u{feff}x\r\n\ny\\z\r\n"] {
        hash_lines("", input, 0).prints(listed(&["x", "", "y\\z"]));
    }
    hash_lines("", "", 0).prints("");
    hash_lines("", b"\xff\xfex\0", 0).says("UTF-16");
}

#[test]
fn lines_may_span_chunks_but_not_files() {
    // With this length the CR ends one read, and its LF begins the next.
    let long = "x".repeat((256 << 10) - 1);
    let ran = hash_lines("a gone", format!("{long}\r\ny\n"), 2).says("gone: No such file");
    assert!(ran.stdout() == listed(&["a", &long, "y"]).as_bytes());
}

#[test]
fn the_output_flags_apply() {
    hash_lines("--no-names", "x\n", 0).prints(tag("x") + "\n");
    hash_lines("-z", "x\r\n\0", 0).prints(tag("x\r\n") + "  x\r\n\0");
    assert_eq!(
        hash_lines("--format json", b"x\n\xff\n", 0).objects(),
        [
            json!({"line": "x", "algorithm": "hmac-sha256", "digest": tag("x")}),
            json!({"line_base64": "/w==", "algorithm": "hmac-sha256", "digest": tag(b"\xff")}),
        ]
    );
}

#[test]
fn a_line_over_the_limit_is_refused() {
    hash_lines("--max-record 3", "abc\r\nabcd\n", 2)
        .prints(listed(&["abc"]))
        .says("input: line 2");
    hash_lines("--max-record 1M /dev/zero", "", 2).says("--max-record");
}

#[test]
fn each_hash_is_written_before_the_next_line_is_awaited() {
    two_files()
        .shell(
            "mkfifo in out; hashkit hmac --key k --lines < in > out &
             exec 3> in 4< out; echo x >&3; head -1 <&4",
        )
        .exits(0)
        .prints(listed(&["x"]));
}
