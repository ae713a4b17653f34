//! `-p`, with and without a key, and `--rest`.

use std::hash::Hasher;

use sha2::Digest;

use super::*;

#[test]
fn keys_follow_the_documented_rule() {
    for (salt, rate) in [("", 0.4), ("", 0.6), ("trial-2", 0.7)] {
        let key = sha2::Sha256::digest(salt)[..16].try_into().unwrap();
        let is_kept = |number: &u32| {
            let mut hasher = siphasher::sip::SipHasher24::new_with_key(&key);
            hasher.write(format!("user{number}").as_bytes());
            u128::from(hasher.finish()) < (rate * 2f64.powi(64)) as u128
        };
        let expected: Vec<_> = (1..=5000).filter(is_kept).collect();
        assert!((expected.len() as f64 / 5000.0 - rate).abs() < 0.025);
        let input = lines(5000, |number| format!("{number} user{number}"));
        let flag = if salt.is_empty() { "" } else { "--salt " };
        assert_eq!(
            numbers(&sample(&format!("-p {rate} -k 2 {flag}{salt}"), input)),
            expected
        );
    }
}

#[test]
fn a_key_gets_one_verdict_in_every_format() {
    let verdicts = |flags: &str, line: fn(u32) -> String| {
        numbers(&sample(
            &format!("-p 30% --line-number {flags}"),
            lines(300, line),
        ))
    };
    let expected = verdicts("-k 0", |n| format!("{n}"));
    assert_eq!(verdicts("-k 0", |n| format!("\u{feff}{n}\r")), expected);
    assert_eq!(verdicts("-k 2", |n| format!("  x \t {n} y")), expected);
    assert_eq!(verdicts("-k 2 --tsv", |n| format!("x y\t{n}\r")), expected);
    assert_eq!(
        verdicts("-k 2 --csv", |n| format!("\"x,y\",\"{n}\"")),
        expected
    );
    assert_eq!(
        verdicts("-k 9 -d |", |n| format!("{}{n}", "a long field|".repeat(8))),
        expected
    );
    assert_eq!(
        verdicts("-k a.b --jsonl", |n| format!(r#"{{"a":{{"b":{n}}}}}"#)),
        expected
    );
    assert_eq!(
        verdicts("-k a --jsonl", |n| format!(r#"{{"a":"{n}"}}"#)),
        expected
    );
}

#[test]
fn a_smaller_rate_keeps_a_subset_of_the_keys() {
    let [one, five] =
        ["1%", "5%"].map(|rate| numbers(&sample(&format!("-p {rate} -k 1"), seq(9000))));
    assert!(!one.is_empty() && one.len() < five.len());
    assert!(one.iter().all(|key| five.contains(key)));
}

#[test]
fn the_ends_of_the_range_keep_nothing_and_everything() {
    for key in ["", "-k 1"] {
        assert_eq!(sample(&format!("-p 0 {key}"), seq(999)), "");
        assert_eq!(sample(&format!("-p 100% {key}"), seq(999)), seq(999));
    }
}

#[test]
fn identical_lines_are_decided_one_by_one() {
    let kept = sample("-p 10% -s 1", "same\n".repeat(100)).lines().count();
    assert!((4..=18).contains(&kept), "{kept}");
}

#[test]
fn the_rest_has_the_header_and_every_other_record() {
    let scratch = Scratch::new();
    for flags in ["-p 0.8 -s 1", "-p 0.8 -k 1"] {
        scratch.write("rest", "stale\n".repeat(200_000));
        let chosen = sample_in(&scratch, &format!("{flags} -H --rest rest"), seq(100_000));
        assert!(chosen == sample(&format!("{flags} -H"), seq(100_000)));
        let (chosen, rest) = (numbers(&chosen), numbers(text(&scratch.read("rest"))));
        assert_eq!((chosen[0], rest[0]), (1, 1));
        let mut all = [&chosen[..], &rest[1..]].concat();
        all.sort_unstable();
        assert!(all == numbers(&seq(100_000)));
    }
}

#[test]
fn the_records_before_a_fault_are_written() {
    let output = run(&Scratch::new(), "-p 1 -k 2", "a 1\nb 2\nc\nd 4\n");
    assert_eq!(
        (output.status.code(), text(&output.stdout)),
        (Some(2), "a 1\nb 2\n")
    );
}

#[test]
fn the_rest_file_is_emptied_once_and_only_when_an_input_has_opened() {
    let scratch = Scratch::new();
    scratch.write("data", "precious\n");
    scratch.write("wide", b"\xff\xfe\0\0a\0\0\0");
    scratch.write("one", "1\n");
    for input in ["nosuch", ".", "wide"] {
        assert_refused_in(&scratch, &format!("-p 0 --rest data {input}"), "", input);
        assert_eq!(scratch.read("data"), b"precious\n");
    }
    assert_refused_in(&scratch, "-p 0 --rest data nosuch one one", "", "nosuch");
    assert_eq!(scratch.read("data"), b"1\n1\n");
    sample_in(&scratch, "-p 0 --rest data", "");
    assert_eq!(scratch.read("data"), b"");
}
