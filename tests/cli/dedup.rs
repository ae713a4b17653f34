//! `hashkit dedup`.

use std::collections::HashSet;
use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::sample::{gzip, lines, seq};
use crate::support::{HASHKIT, Scratch, text};

#[track_caller]
fn dedup(flags: &str, stdin: impl AsRef<[u8]>) -> String {
    Scratch::new().output_of(&format!("dedup {flags}"), stdin)
}

#[test]
fn it_agrees_with_a_plain_set_from_any_source() {
    let key = |n: u32| n.wrapping_mul(2_654_435_761) % 50_021 * (n % 3);
    let input = lines(100_000, |n| {
        format!("{} {}", key(n), "x".repeat(key(n) as usize % 90))
    });
    let mut seen = HashSet::new();
    let expected: String = input
        .split_inclusive('\n')
        .filter(|line| seen.insert(*line))
        .collect();
    assert!((30_000..90_000).contains(&seen.len()));
    let scratch = Scratch::new();
    scratch.write("in", &input);
    scratch.write("in.gz", gzip(&input));
    for flags in [
        "",
        "-j1 in",
        "-j4 in",
        "in.gz in -",
        "-k 1 in",
        "--backend portable in",
    ] {
        assert!(
            scratch.output_of(&format!("dedup {flags}"), &input) == expected,
            "{flags}"
        );
    }
}

#[test]
fn a_record_is_compared_without_its_line_end_and_written_with_it() {
    assert_eq!(
        dedup("", "\u{feff}a\r\n\nb\na\n\r\nA\na \nb"),
        "\u{feff}a\r\n\nb\nA\na \n"
    );
    assert_eq!(dedup("-z", "a\nb\0a\0a\nb\0"), "a\nb\0a\0");
    assert_eq!(
        dedup("--lines-per-record 2", "a\nb\na\nc\na\nb\n"),
        "a\nb\na\nc\n"
    );
    assert_eq!(dedup("", "a\n\u{feff}b\n"), "a\nb\n");
    assert_eq!(dedup("", ""), "");
}

#[test]
fn one_key_is_the_same_in_any_quotes_and_escapes() {
    for (flags, first, repeats, other) in [
        (
            "--csv -k K",
            "k,n\r\na\u{e9},1\r\n",
            "\"a\u{e9}\",2\r\nk,n\r\n",
            "\"a\"\"\",3\r\n",
        ),
        (
            r"--csv --escape \ -k 1",
            "\"a\"\"b\",1\n",
            "\"a\\\"b\",2\n",
            "ab,3\n",
        ),
        (
            "--logfmt -k k",
            "k=a/b\n",
            "n=1 k=\"a\\/\\u0062\"\n",
            "k=a\n",
        ),
        (
            "--jsonl -k u.k",
            "{\"u\":{\"k\":\"\u{1f600}/\"}}\n",
            "{ \"\\u0075\": {\"k\": \"\\ud83d\\ude00\\/\"} }\n",
            "{\"u\":{\"k\":\"\"}}\n",
        ),
        (
            "--jsonl -k k",
            "{\"k\":[1,{\"a\":\"b \\\" c\"}]}\n",
            "{\"k\": [ 1,\t{ \"a\" : \"b \\\" c\" } ] }\n",
            "{\"k\":[1,{\"a\":\"b \\\"c\"}]}\n",
        ),
        ("--tsv -k 1,2", "a\tbc\t1\n", "a\tbc\t2\n", "ab\tc\t3\n"),
    ] {
        assert_eq!(
            dedup(flags, [first, repeats, other].concat()),
            [first, other].concat(),
            "{flags}"
        );
    }
}

#[test]
fn against_drops_the_keys_of_other_files_in_any_format() {
    let scratch = Scratch::new();
    let train = "id,text\n1,a\n2,\"b\"\n3,c\n4,a\n5,d\n6,b\n";
    scratch.write("train.csv", train);
    scratch.write("test.jsonl.gz", gzip("{\"text\":\"\\u0062\"}\n"));
    scratch.write("valid.csv", "\u{feff}Text;id\r\nd;9\r\n");
    let flags = "dedup -k text train.csv --against test.jsonl.gz --against valid.csv --stats";
    scratch.hashkit(flags.split(' ')).assert().success().stdout("id,text\n1,a\n3,c\n").stderr(
        "records read: 6\nrecords written: 2\nduplicates: 1\nrecords excluded: 3\nrecords skipped: 0\n",
    );
    let titled = format!("title\n{}", train.replace(',', "|"));
    assert_eq!(
        scratch.output_of(
            "dedup --csv -d | -H --skip-lines 1 -k text --against test.jsonl.gz",
            titled
        ),
        "title\nid|text\n1|a\n3|c\n5|d\n"
    );
    scratch.write("ban.csv", "bo\n");
    let by_number = "dedup -k 1 --no-header --against ban.csv";
    assert_eq!(scratch.output_of(by_number, "al 1\nal 2\nbo 3\n"), "al 1\n");
    // A pipe has no name, and takes the format of the file that has.
    assert_eq!(
        scratch.output_of("dedup -k text --against valid.csv", train),
        "id,text\n1,a\n2,\"b\"\n3,c\n"
    );
    assert_eq!(
        scratch.output_of(
            "dedup -H train.csv --against -",
            "id,text\r\n1,a\r\n3,c\r\n5,d\r\n"
        ),
        "id,text\n2,\"b\"\n4,a\n6,b\n"
    );
}

#[test]
fn what_could_let_a_test_record_through_is_refused() {
    let scratch = Scratch::new();
    scratch.write("a.csv", "id,text\n1,a\n");
    scratch.write("swapped.csv", "text,id\na,1\n");
    scratch.write("b.jsonl", "{\"id\":1}\n");
    scratch.write("torn", &gzip(seq(999))[..99]);
    for (flags, why) in [
        ("a.csv --against swapped.csv", "-H or --no-header"),
        (
            "-H a.csv --against swapped.csv",
            "differs from the earlier header",
        ),
        (
            "-H -k 2 a.csv --against swapped.csv",
            "differs from the earlier header",
        ),
        ("--no-header a.csv --against b.jsonl", "another format"),
        ("-k text a.csv --against b.jsonl", "b.jsonl: line 1: "),
        (
            "-k text --missing skip a.csv --against b.jsonl",
            "nothing would be excluded",
        ),
        ("--against absent", "absent: "),
        ("--against torn", "torn: the gzip data is damaged"),
        ("--against -", "cannot both be standard input"),
        ("--against b.jsonl -o b.jsonl", "also an input"),
        ("a.csv absent.csv", "absent.csv: "),
        ("--missing skip", "--missing needs -k"),
    ] {
        scratch.assert_fails(&format!("dedup -o out {flags}"), "", why);
    }
}

#[test]
fn a_record_with_no_key_ends_the_run_or_is_counted() {
    let (scratch, input) = (Scratch::new(), "a 1\nb\nc 1\nd 2\n");
    let run = |flags: &str| {
        scratch
            .hashkit(flags.split(' '))
            .write_stdin(input)
            .assert()
    };
    let failed = run("dedup -k 2").code(2).stdout("a 1\n");
    assert!(text(&failed.get_output().stderr).contains("line 2: field 2 is missing"));
    (run("dedup -k 2 --missing skip")
        .success()
        .stdout("a 1\nd 2\n"))
    .stderr("hashkit: skipped 1 record with no usable field\n");
}

#[test]
fn a_record_is_written_before_the_next_arrives() {
    let scratch = Scratch::new();
    let mut command = scratch.program(HASHKIT);
    command
        .arg("dedup")
        .stdin(Stdio::piped())
        .stdout(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
    for (sent, expected) in [("one\n", "one"), ("one\ntwo\n", "two")] {
        child
            .stdin
            .as_mut()
            .unwrap()
            .write_all(sent.as_bytes())
            .unwrap();
        assert_eq!(output.next().unwrap().unwrap(), expected);
    }
    assert!(child.wait().unwrap().success());
}

/// The count is just past a doubling of the table, where a key costs the most.
#[test]
#[ignore = "needs GNU time"]
fn a_key_takes_under_48_bytes_even_while_the_table_grows() {
    let (scratch, keys) = (Scratch::new(), 3_360_000);
    scratch.write("in", seq(keys));
    let peak = scratch.peak_memory_of("dedup -j2 in");
    assert!(peak < 48 * u64::from(keys), "{peak}");
}
