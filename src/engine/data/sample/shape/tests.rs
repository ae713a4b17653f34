//! The shapes of rule 1. Saved states hold shapes, so none of these may change.

use super::*;
use crate::engine::hash::random::Random;

fn shape(text: &[u8]) -> Vec<u8> {
    let mut shape = Vec::new();
    append_shape(text, &mut shape);
    shape
}

#[track_caller]
fn assert_shapes(cases: &[(&str, &str)]) {
    for (text, expected) in cases {
        let found = String::from_utf8(shape(text.as_bytes())).unwrap();
        assert_eq!(found.trim_end(), *expected, "{text}");
    }
}

#[test]
fn variable_parts_are_blanked() {
    assert_shapes(&[
        (
            "Jan  5 12:00:01 sshd[71]: closed by 10.0.0.7",
            "* sshd * closed by *",
        ),
        ("Monday, 3 March 2025 9:15 PM job done", "* job done"),
        (
            "2026-01-01T00:00:00Z took -1.5e3 ms, freed 5.2 KiB",
            "* took * freed *",
        ),
        (
            "block blk_-69 of pod web-7d9f-x2 and deadbeef",
            "block * of pod * and *",
        ),
        ("delete 1, 2, 3 and 4", "delete * and *"),
        ("mac aa:bb:0c:de:ff:ab up", "mac * up"),
        ("from fe80::abcd:ef port 22", "from * port *"),
        (
            "mail to ann@example.de via mx.example.com or a.co.uk",
            "mail to * via * or *",
        ),
        ("open /var/ün/a.log: denied", "open * denied"),
        (r"load C:\Windows\a.dll (src/main.rs)", "load C *"),
        (
            "get https://example.org/a?b=c&d=e failed",
            "get https * failed",
        ),
        ("用户123登录失败", "用户 * 登录失败"),
        ("\x1b[1;31mERROR\x1b[0m disk", "ERROR disk"),
        ("a - - b", "a b"),
    ]);
}

#[test]
fn fixed_words_stay() {
    assert_shapes(&[
        (
            "java.io.IOException in app.py",
            "java.io.IOException in app.py",
        ),
        ("count:5 user=root E_FAIL", "count * user root E_FAIL"),
        ("address space.......0", "address space *"),
        ("add:face may be bad", "add face may be bad"),
        ("Abc::Def::run failed", "Abc Def run failed"),
        ("plan B", "plan B"),
    ]);
}

#[test]
fn quoted_strings_are_variable_unless_they_say_what_happened() {
    assert_shapes(&[
        (
            r#"user "ann \" lee" can't see 'bob's file' now"#,
            "user * can t see * now",
        ),
        (
            r#"open "a b": not found, "unclosed word"#,
            "open * not found unclosed word",
        ),
        (
            r#"{"ts":1.5,"Level":"warn","user":"ann","msg":"no key \"a\"\nin 5","ok":false}"#,
            "ts * Level warn user * msg no key * in * ok false",
        ),
        (
            r#"level=error errorMessage="no disk" name="a b""#,
            "level error errorMessage no disk name *",
        ),
        ("{'event': 'login', 'who': 'ann'}", "event login who *"),
        (
            r#"I0101 a.go:12] "Pod is ready" pod="web""#,
            "* a.go * Pod is ready pod *",
        ),
        (
            r#"[1/Jan/2026] "GET /a HTTP/1.1" 200 "-" "curl x""#,
            "* GET *",
        ),
        (
            r#"{"log":"{\"msg\":\"caf\u00e9 \\\"a\\\"\"}\n"}"#,
            "log msg caf é *",
        ),
    ]);
}

#[test]
fn any_bytes_have_a_shape_of_bounded_length() {
    let random = &mut Random::for_test(0);
    let pieces = [
        "\"", "'", "\\", "\\u", "msg=", ":", "{", "] ", "a", "f", "1", ".", "/", " ", "\x1b", "[",
    ];
    for _ in 0..20_000 {
        let text: String = (0..random.below(14))
            .map(|_| pieces[random.below(16) as usize])
            .collect();
        assert!(shape(text.as_bytes()).len() <= 2 * text.len(), "{text:?}");
    }
}

/// Any of these would take hours if the search for its end started afresh at each repeat.
#[test]
fn long_runs_of_unfinished_things_take_linear_time() {
    for piece in [" 'a", "a:", "\\\" ", "msg='"] {
        let text = piece.repeat(1 << 20) + "z";
        assert!(shape(text.as_bytes()).ends_with(b"z "), "{piece}");
    }
}
