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

pub fn tag(line: impl AsRef<[u8]>) -> String {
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
    hash_lines("", b"\xff\xfex\0", 0).prints(listed(&["x"]));
}

#[test]
fn lines_may_span_chunks_but_not_files() {
    // With this length the CR ends one read, and its LF begins the next.
    let long = "x".repeat((256 << 10) - 1);
    let ran = hash_lines("a gone", format!("{long}\r\ny\n"), 2).says("gone: No such file");
    assert!(ran.stdout() == listed(&["a", &long, "y"]).as_bytes());
}

#[test]
fn only_a_first_mark_and_a_cr_before_a_line_feed_are_left_out() {
    hash_lines("", "\u{feff}x\n\u{feff}y\r\r\nz\r", 0).prints(listed(&["x", "\u{feff}y\r", "z\r"]));
    hash_lines("", "\u{feff}x\r", 0).prints(listed(&["x\r"]));
    hash_lines("", "x\ry\rsep=;\n", 0).prints(listed(&["x\ry\rsep=;"]));
    hash_lines("--max-record 3", "abc\r", 2)
        .prints("")
        .says("line 1");
}

#[test]
fn many_lines_keep_their_order_on_any_number_of_threads() {
    let lines: Vec<String> = (0..9000).map(|i| i.to_string().repeat(i % 97)).collect();
    let expected = listed(&lines.iter().map(String::as_str).collect::<Vec<_>>());
    for flags in ["-j1", "-j3"] {
        let ran = hash_lines(flags, lines.join("\n"), 0);
        assert!(ran.stdout() == expected.as_bytes(), "{flags}");
    }
}

/// With this many threads, each composes only 2 MiB ahead.
#[test]
fn a_chunk_may_give_more_output_than_is_composed_ahead() {
    let ran = hash_lines("-j16", "\n".repeat(70_000) + "x", 0);
    assert!(ran.stdout() == (listed(&[""]).repeat(70_000) + &listed(&["x"])).as_bytes());
}

#[test]
fn an_input_that_is_also_the_output_is_refused() {
    for rest in ["--lines a >> a", "--lines < a >> a", "--field 1 b a >> a"] {
        let scratch = two_files();
        scratch
            .shell(&format!("hashkit hmac --key k {rest}"))
            .exits(2)
            .says("input");
        assert_eq!(scratch.read("a"), b"a");
    }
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
