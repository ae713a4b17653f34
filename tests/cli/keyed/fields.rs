//! `--field`.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};
use serde_json::{Value, json};

use super::hmac_sha256;
use super::lines::tag;
use crate::expect::{Exits, Ran, base64, utf16};
use crate::support::{Scratch, text};

#[track_caller]
pub fn mask(flags: &str, input: impl AsRef<[u8]>, code: i32) -> Ran {
    let scratch = Scratch::new();
    scratch.write("input", input);
    scratch
        .shell(&format!("hashkit hmac --key k {flags} input"))
        .exits(code)
}

/// `template` with the tag of each `<value>` in its place.
pub fn tagged(template: &str) -> String {
    let pieces = template.split(['<', '>']).enumerate();
    pieces
        .map(|(i, piece)| {
            if i % 2 == 1 {
                tag(piece)
            } else {
                piece.to_owned()
            }
        })
        .collect()
}

#[test]
fn every_format_has_its_values_replaced_and_its_other_bytes_kept() {
    #[rustfmt::skip]
    let cases = [
        ("--words --field 2", " a  b\tc \n", " a  <b>\tc \n"),
        ("--words --field 0", "a b\r\n", "<a b>\r\n"),
        ("--tsv --field 3,1", "a\tb\tc d\n\tb\t\n", "<a>\tb\t<c d>\n\tb\t\n"),
        ("-d : -z --field 2", "a:b\nc\0", "a:<b\nc>\0"),
        ("--csv -H --field m", "n,m\r\n\"1\",\"a,\"\"b\nc\"\r\n2,\"\"\r\n", "n,m\r\n\"1\",\"<a,\"b\nc>\"\r\n2,\"\"\r\n"),
        (r"--csv --escape '\' --field 1", "\"a\\\"b\",c\n", "\"<a\"b>\",c\n"),
        ("--jsonl --field u.id,n", "{ \"u\": {\"id\" : \"\\u00e9\"}, \"n\":1.50}\n", "{ \"u\": {\"id\" : \"<é>\"}, \"n\":\"<1.50>\"}\n"),
        ("--jsonl --field a,b", "{\"a\":null,\"b\":\"\"}\n", "{\"a\":null,\"b\":\"\"}\n"),
        ("--logfmt --field u,v", "u=a  m=\"u=x\" v=\"b \\\"c\"\n", "u=<a>  m=\"u=x\" v=\"<b \"c>\"\n"),
        ("--logfmt --record-start ^t= --field u", "t=1 u=a\n at x\nt=2 u=b", "t=1 u=<a>\n at x\nt=2 u=<b>"),
        ("--words --lines-per-record 2 --field 1", "a x\ny\nb\nz\n", "<a> x\ny\n<b>\nz\n"),
        ("--tsv -H --skip-lines 1 --comment '#' --field m", "T\n#c\nm\n#a\n", "T\n#c\nm\n<#a>\n"),
    ];
    for (flags, input, expected) in cases {
        mask(flags, input, 0).prints(tagged(expected)).says_only("");
    }
}

#[test]
fn a_table_as_people_save_it_keeps_its_shape() {
    for template in [
        "\u{feff}n,m\r\n1,<a>\r\n",
        "\nn,m\n\n1,<a>\n,\n\n",
        "n;M\n1,5;<a>\n",
        "sep=|\nn|m\n1|<a>\n",
        "n,m\r1,<a>\r2,<b>\r",
        "n,m\n1,<a>",
    ] {
        mask("--csv -H --field m", template.replace(['<', '>'], ""), 0).prints(tagged(template));
    }
    mask("--csv -H --field m", utf16("m\né\n", u16::to_le_bytes), 0).prints(tagged("m\n<é>\n"));
}

#[test]
fn inputs_and_archives_become_one_table() {
    let scratch = Scratch::new();
    scratch.write("first", "m\na");
    scratch
        .shell("printf 'm\\nb' | gzip | hashkit hmac --key k --csv -H --field m first gone -")
        .exits(2)
        .prints(tagged("m\n<a>\n<b>"))
        .says("gone: No such file");
}

#[test]
fn every_occurrence_is_replaced_once() {
    for (flags, template) in [
        ("--csv -H --field m", "m,n,m\n<a>,b,<c>\n"),
        ("--jsonl --field m", "{\"m\":\"<a>\",\"\\u006d\":\"<b>\"}\n"),
        (
            "--jsonl --field u.m",
            "{\"u\":{\"m\":\"<a>\"},\"u\":{\"m\":\"<b>\"}}\n",
        ),
        (
            "--jsonl --field a,b",
            "{\"a,b\":\"<x>\",\"a\":\"<y>\",\"b\":\"<z>\"}\n",
        ),
        ("--logfmt --field m", "m=<a> m=<b>\n"),
        ("--words --field 3 --field 1,3 --field 1", "<a> b <c>\n"),
        ("--words --field 2 --field 0", "<a b c>\n"),
    ] {
        mask(flags, template.replace(['<', '>'], ""), 0).prints(tagged(template));
    }
}

#[test]
fn a_doubtful_record_is_never_written() {
    for (flags, good, bad) in [
        ("--csv -H --field m", "n,m\n1,<a>\n", "secret\n"),
        ("--csv -H --field m", "n,m\n1,<a>\n", "Doe, J,secret\n"),
        ("--csv -H --field m", "n,m\n1,<a>\n", "\"x\"y,secret\n"),
        ("--csv -H --field m", "n,m\n1,<a>\n", "\"x,secret\n"),
        ("--csv --field 2", "1,<a>\n2,<b>\n", "\"x\\\",y\",secret\n"),
        ("-d , --field 2", "1,<a>\n2,<b>\n", "\"x,y\",secret\n"),
        (
            "--jsonl --field m",
            "{\"m\":\"<a>\"}\n\n",
            "{\"n\":\"secret\"}\n",
        ),
        ("--csv --field m", "n,m,o\n1,<a>,\n", "Lee, Ann,secret,\n"),
        ("--csv --field m", "n,m,o\n1,<a>,\n", "secret,pro\n"),
        ("--csv --field m", "n,m\n1,<a>\n", "m,n\nsecret,2\n"),
        ("--tsv --field 2", "1\t<a>\n2\t<b>\n", "Lee\tAnn\tsecret\n"),
        (
            "--csv --skip-lines 1 --field 2",
            "n,m\n1,<a>\n",
            "m,n\nsecret,2\n",
        ),
        (
            "--csv --field m",
            "n,o,p,m\n1,2,3,<a>\n",
            "n,mail,o,p\n1,secret,2,3\n",
        ),
        (
            "--logfmt --field m --missing keep",
            "m=<a>\nn=1\n",
            "\0\0m=secret\n",
        ),
        (
            "--logfmt --field m --missing keep",
            "m=<a>\nn=1\n",
            "\x1b[36mm\x1b[0m=secret\n",
        ),
        ("--words --field m", "n m o\n1 <a> 2\n", "  secret 2\n"),
        ("--words --field 2", "1 <a>\n2 <b>\n", "3 c\r4 secret\n"),
        (
            "--jsonl --field m",
            "{\"m\":\"<a>\"}\n\n",
            "{\"m\":1} {\"m\":\"secret\"}\n",
        ),
        ("--logfmt --field m", "m=<a>\nm=<b>\n", "n=\"x m=secret\n"),
        ("--words --field 1 --field 3", "<a> b <c>\n\n", "x secret\n"),
        (
            "--words --max-record 5 --field 1",
            "<a>\n<b>\n",
            "x secret\n",
        ),
    ] {
        mask(flags, good.replace(['<', '>'], "") + bad, 2)
            .prints(tagged(good))
            .says("input: line 3")
            .never_shows("secret");
    }
}

#[test]
fn a_first_row_that_may_hold_data_is_shown_nowhere() {
    for (flags, input, cause) in [
        (
            "--csv --field m",
            "1,secret\n2,b\n",
            "no field of the first row is named",
        ),
        ("--csv -H --field 2", "1,secret\n2,b\n", "--skip-lines 1"),
        (
            "--csv --field m",
            "n,m,o1,secret,x\n2,b,x\n",
            "3 fields instead of 5",
        ),
        ("--csv -z --field n", "n,m\nsecret,1\n", "leave out -z"),
        ("--csv -z --field 1", "a,1\nsecret,1\n", "leave out -z"),
        (
            "--tsv -z --skip-lines 1 --field 1",
            "n\nsecret\n",
            "leave out -z",
        ),
        ("--words -z --field 1", "a 1\nsecret 1\n", "leave out -z"),
        ("--words --field m", "n\tm\to\nAnn Lee\tsecret\t\n", "--tsv"),
        ("--field 2", "Ann Lee\tsecret\n", "needs the input's format"),
        (
            "--tsv --lines-per-record 2 --field 1",
            "a\nsecret\n",
            "several lines",
        ),
        (
            "-d , --record-start a --field 1",
            "a\nsecret\n",
            "several lines",
        ),
    ] {
        mask(flags, input, 2)
            .prints("")
            .says(cause)
            .never_shows("secret");
    }
}

#[test]
fn shards_that_are_joined_keep_one_header() {
    let input = "n,m\n1,a\n\u{feff}\"n\",\"m\"\r\n2,b\nn,m";
    mask("--csv --field m", input, 0)
        .prints(tagged("n,m\n1,<a>\n2,<b>\n"))
        .says_only("");
    let scratch = Scratch::new();
    scratch.write("a.csv", "n,m\n1,a\n");
    scratch.write("swapped.csv", "m,n\nsecret,2\n");
    scratch.write("wider.csv", "n,m,secret\n2,Lee,secret\n");
    for flags in ["--field m", "--skip-lines 1 --field 2"] {
        for other in ["swapped.csv", "wider.csv"] {
            let script = format!("hashkit hmac --key k {flags} a.csv {other}");
            scratch
                .shell(&script)
                .exits(2)
                .prints(tagged("n,m\n1,<a>\n"))
                .never_shows("secret");
        }
    }
}

#[test]
fn logfmt_values_take_in_the_words_that_follow() {
    for template in [
        "INFO u=<Ann  Lee> n=1 done\n",
        "u= <ann@x.org> n=1\n",
        "n=1 u = <Ann Lee>\n",
        "u=<'Ann Lee'> U=<\"Ann\" Lee>\r\n",
        "u= n=1 u\n",
    ] {
        mask("--logfmt --field u", template.replace(['<', '>'], ""), 0).prints(tagged(template));
    }
}

#[test]
fn a_json_path_may_cover_many_values() {
    for (path, template) in [
        (
            "m.*.e",
            r#"{"m":[{"e":"<a>","t":"x"},{"t":"y"},{"E":"<b>"}],"e":"z"}"#,
        ),
        ("m.*.e", r#"{"m":{"a.b":{"e":"<a>"},"c.e":"<b>"}}"#),
        ("m.*.e", r#"{"m":[]}"#),
        ("*", r#"["<a>",null,["<b>"]]"#),
        (
            "u,u.a",
            r#"{"u":{"a":"<x>", "k:" : ["<y>",{"z":""}]},"v":"w"}"#,
        ),
        ("é", r#"{"É":"<a>","\u00e9":"<b>"}"#),
    ] {
        let flags = format!("--jsonl --field '{path}'");
        mask(&flags, template.replace(['<', '>'], ""), 0).prints(tagged(template));
    }
    mask("--jsonl --field u", r#"{"u":[1,true,-Infinity]}"#, 0)
        .prints(tagged(r#"{"u":["<1>","<true>","<-Infinity>"]}"#));
    mask("--jsonl --field 'm.*.e'", r#"{"m":[{"mail":"secret"}]}"#, 2).never_shows("secret");
}

#[test]
fn missing_keep_passes_a_record_but_not_a_misspelt_name() {
    for (format, template) in [
        ("--jsonl", "{\"n\":1}\n{\"m\":\"<a>\"}\n"),
        ("--logfmt", "n=1\nm=<a>\n"),
    ] {
        let input = template.replace(['<', '>'], "");
        mask(&format!("{format} --field m"), &input, 2).says("--missing keep");
        mask(&format!("{format} --field m --missing keep"), &input, 0).prints(tagged(template));
        mask(&format!("{format} --field m,x --missing keep"), &input, 2)
            .says("no record had the field \"x\"");
    }
    mask(
        "--jsonl --field m --missing keep",
        "{\"m\":1}\n{\"m\":secret}\n",
        2,
    )
    .never_shows("secret");
    let input = "{\"m\":[]}\n{\"m\":[{\"email\":1}]}\n";
    mask("--jsonl --field 'm.*.emial' --missing keep", input, 2).says("no record had");
}

#[test]
fn blanks_around_a_value_are_trimmed_or_kept_but_never_guessed() {
    let (kept, trimmed) = ("1,< a >\n2, \"<b, c>\"\n", "1, <a> \n2, \"<b, c>\"\n");
    mask("--csv --field m", "n,m\n1, a \n", 2)
        .says("--trim")
        .prints("");
    for (header, flags, rows) in [
        ("n,m\n", "--trim", trimmed),
        ("n, m\n", "", trimmed),
        ("n, m\n", "--no-trim", kept),
    ] {
        let template = format!("{header}{rows}");
        let ran = mask(
            &format!("--csv --field m {flags}"),
            template.replace(['<', '>'], ""),
            0,
        );
        ran.prints(tagged(&template)).says_only("");
    }
}

#[test]
fn every_column_of_a_very_wide_table_is_masked() {
    let row = |value: &str| vec![value; 20_000].join(",") + "\n";
    mask("--csv --field m", row("m") + &row("a"), 0).prints(row("m") + &row(&tag("a")));
}

#[test]
fn the_tag_is_that_of_lines_under_any_options() {
    let scratch = Scratch::new();
    scratch.write("input", "a\nbb\n");
    for options in [
        "hmac --key k -a sha512 --bits 96",
        "hmac --key k --bits 64",
        "hmac --key k -a md5 --format sri",
        "siphash --key 0123456789abcdef --endian big",
        "siphash --no-key --tree --format base64",
        "highwayhash --no-key",
    ] {
        let run = |mode| {
            scratch
                .shell(&format!("hashkit {options} {mode} input"))
                .exits(0)
        };
        run("--words --field 1").prints(run("--lines --no-names").stdout());
    }
}

#[test]
fn a_tag_never_adds_a_field() {
    let expected = format!("\"{}\"=b\n", base64(&hmac_sha256("k", "a")));
    mask("--csv -d = --format base64 --field 1", "a=b\n", 0).prints(expected);
    mask("-d = --format base64 --field 1", "a=b\n", 2)
        .prints("")
        .says("delimiter");
}

#[test]
fn flags_that_cannot_work_are_refused() {
    for flags in [
        "--words --field 1 --lines",
        "--words --field 1 --no-names",
        "--words --field 1 --tag",
        "--words --field 1 -r",
        "--words --field 1 -c",
        "--words --field 1 --verify 00",
        "--words --field 1 --format raw",
        "--words --field 1 --format json",
        "--words --field ''",
        "--words --field a --no-header",
        "--csv --field 1 --missing keep",
        "--field a --jsonl -H",
        "--field a --logfmt -H",
        "--match ip --lines",
        "--match ip --missing keep",
        "--match name",
        "--match-regex ''",
        "--match-regex '('",
        "--match ip --csv -d = --format base64",
        "--csv",
        "--lines -H",
        "--max-record 5",
    ] {
        mask(flags, "a\n", 2).prints("");
    }
}

#[test]
fn each_record_is_written_before_the_next_is_awaited() {
    Scratch::new()
        .shell(
            "mkfifo in out; hashkit hmac --key k --csv -H --field m < in > out &
             exec 3> in 4< out; printf 'm\\nx\\n' >&3; head -2 <&4",
        )
        .exits(0)
        .prints(tagged("m\n<x>\n"));
}

/// Every row of a CSV text, as the csv-core crate reads it.
fn read_csv(mut bytes: &[u8]) -> Vec<Vec<String>> {
    let (mut reader, mut field) = (csv_core::Reader::new(), [0; 256]);
    let (mut rows, mut row) = (Vec::new(), Vec::new());
    loop {
        let (result, taken, len) = reader.read_field(bytes, &mut field);
        let csv_core::ReadFieldResult::Field { record_end } = result else {
            assert!(bytes[taken..].is_empty() && row.is_empty());
            return rows;
        };
        bytes = &bytes[taken..];
        row.push(text(&field[..len]).to_owned());
        if record_end {
            rows.push(std::mem::take(&mut row));
        }
    }
}

fn rows() -> impl Strategy<Value = Vec<[String; 3]>> {
    let value = || "[a-c ,;\"\\\\\n\r\té😀]{0,12}";
    vec(["[a-z]{1,3}", value(), value()], 1..200)
}

fn masked([first, second, third]: &[String; 3]) -> [String; 3] {
    let second = if second.is_empty() {
        String::new()
    } else {
        tag(second)
    };
    [first.clone(), second, third.clone()]
}

proptest! {
    #![proptest_config(Config {
        cases: 8,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn an_independent_reader_of_csv_finds_the_tags(rows in rows()) {
        let write = |value: &String| match value.contains([',', '"', '\n', '\r']) {
            true => format!("\"{}\"", value.replace('"', "\"\"")),
            false => value.clone(),
        };
        let input: String = rows.iter().map(|row| row.each_ref().map(write).join(",") + "\n").collect();
        let found = read_csv(mask("--csv -d , --no-trim --field 2", input, 0).stdout());
        assert_eq!(found, rows.iter().map(masked).collect::<Vec<_>>());
    }

    #[test]
    fn an_independent_reader_of_json_finds_the_tags(rows in rows()) {
        let object = |[a, b, c]: [String; 3]| json!({"m": a, "u": {"m": b, "n": [c]}});
        let input: String = rows.iter().map(|row| format!("{}\n", object(row.clone()))).collect();
        let expected: Vec<Value> = rows.iter().map(masked).map(object).collect();
        assert_eq!(mask("--jsonl --field u.m", input, 0).objects(), expected);
    }
}
