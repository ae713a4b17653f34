//! What `sample` and `split` make of a file when no flag says how to read it, and the flags that
//! settle what has two readings.

use crate::expect::{Exits, Ran};
use crate::support::Scratch;

const QUOTED: &str = "id,text\n1,\"a\nb\"\n2,\"c\nd\"\n";

#[track_caller]
fn run(files: &[(&str, &str)], script: &str, code: i32) -> Ran {
    let scratch = Scratch::new();
    for (name, content) in files {
        scratch.write(name, content);
    }
    scratch
        .shell(&format!("set -o pipefail; {script}"))
        .exits(code)
}

#[test]
fn a_name_gives_the_format() {
    for (name, content, field, expected) in [
        ("a.csv", QUOTED, "text", QUOTED),
        ("v1.2/A.CSV", "x,1\nx y,1\n", "1", "x,1\nx y,1\n"),
        ("a.tsv", "x y\t1\nx z\t1\n", "1", "x y\t1\nx z\t1\n"),
        ("a.jsonl", "{\"u\":1}\n{\"u\":1}\n", "u", "{\"u\":1}\n"),
        ("a.ndjson", "{\"u\":1}\n{\"u\":1}\n", "u", "{\"u\":1}\n"),
        ("a.csv.txt", "x,1 a\nx,1 a\n", "2", "x,1 a\n"),
    ] {
        let files = [(name, content)];
        run(&files, &format!("hashkit sample -n 1 -g {field} {name}"), 0).prints(expected);
        let packed = format!("gzip {name}; hashkit sample -n 1 -g {field} {name}.gz");
        run(&files, &packed, 0).prints(expected).says_only("");
    }
    for script in [
        "hashkit sample -n 2 --words a.csv",
        "hashkit sample -n 2 < a.csv",
    ] {
        run(&[("a.csv", "\"\n\"\n\"\n\"\n")], script, 0).prints("\"\n\"\n");
    }
}

#[test]
fn names_that_disagree_need_a_flag() {
    let files = [("a.csv", "1\n"), ("b.tsv", "2\n"), ("c", "2\n")];
    for other in ["b.tsv", "c"] {
        run(&files, &format!("hashkit sample -n 9 a.csv {other}"), 2).says("different formats");
        run(
            &files,
            &format!("hashkit sample -n 9 --csv a.csv {other}"),
            0,
        )
        .prints("1\n2\n");
    }
}

#[test]
fn split_does_not_guess_whether_a_table_has_a_header() {
    let files = [("a.csv", QUOTED), ("a.tsv", "id\n1\n"), ("a", "id\n1\n")];
    for input in ["a.csv", "a.tsv", "--csv -g 1 a", "--tsv a", "-d , a"] {
        run(&files, &format!("hashkit split {input} --to 100% -"), 2)
            .prints("")
            .says("--no-header");
    }
    for (flags, expected) in [
        ("-H", "id,text\n"),
        ("-k id", "id,text\n"),
        ("--no-header", ""),
    ] {
        run(&files, &format!("hashkit split {flags} a.csv --to 0% -"), 0).prints(expected);
    }
    run(&files, "hashkit split -d ' ' a --to 100% -", 0).prints("id\n1\n");
}

#[test]
fn shards_are_one_table_however_they_are_joined() {
    let files = [
        ("1.csv", "a,b\n1,2\n"),
        ("2.csv", "\"a\",\"b\"\r\n3,4\n"),
        ("3.csv", "b,a\n6,5\n"),
        ("4.csv", "a;b\n"),
    ];
    for job in ["sample -n 9", "sample -p 1", "split --to 100% -"] {
        for script in [
            "hashkit JOB -H 1.csv X",
            "cat 1.csv X | hashkit JOB --csv -H",
        ] {
            let script = script.replace("JOB", job);
            run(&files, &script.replace('X', "2.csv"), 0).prints("a,b\n1,2\n3,4\n");
            run(&files, &script.replace('X', "3.csv"), 2)
                .says("header")
                .never_shows("6,5");
        }
    }
    run(&files, "hashkit sample -n 9 -H 1.csv 4.csv", 2)
        .says("the delimiter or the line ends differ");
}

#[test]
fn a_header_longer_than_a_chunk_is_dropped_too() {
    let header: Vec<String> = (0..40_000).map(|n| format!("name{n}")).collect();
    let shards = (header.join(",") + "\n1\n").repeat(9);
    run(
        &[("a.csv", &shards)],
        "hashkit sample -H -p 0 --stats a.csv",
        0,
    )
    .says("records read: 9\n");
}

#[test]
fn seeking_reads_a_table_as_streaming_does() {
    let shards = "\0\0\0".to_owned() + &"id\tn\n1\t2\n".repeat(3);
    run(
        &[("a.tsv", &shards)],
        "hashkit sample -H -n 9 -r --method seek a.tsv",
        0,
    )
    .prints("id\tn\n".to_owned() + &"1\t2\n".repeat(9));
    run(
        &[("a", "\0\0\0x\n")],
        "hashkit sample -n 1 --method seek a",
        0,
    )
    .prints("x\n");
    run(
        &[("a.tsv", "1\t2\n3\t\"a\nb\"\n")],
        "hashkit sample -n 1 --method seek a.tsv",
        2,
    )
    .says("line 2");
    run(
        &[("a.csv", "1\n")],
        "hashkit sample -n 1 --method seek a.csv",
        2,
    )
    .says("--words");
}

#[test]
fn the_flag_that_a_message_names_settles_it() {
    let late = format!("id,g\n{}Lee, Ann,x\n", "1,x\n".repeat(100_000));
    #[rustfmt::skip]
    let cases = [
        ("--tsv", "1\t\"a\n2\tb\n", "--literal-quotes", "--tsv --literal-quotes", 2),
        ("--tsv", "1\t\"a\nb\"\n", r"--csv -d '\t'", r"--csv -d '\t'", 2),
        ("--csv -g 2", "1,\"a\\\"b\"\n", r"--escape '\'", r"--csv -g 2 --escape '\'", 1),
        ("--csv -H", "a,b,c\n1,disk 5\"\n", "--literal-quotes", "--csv -H --literal-quotes", 2),
        ("--csv -g 2", "1,5;a\n2,5;b\n3,6;a\n", "-d ';'", "--csv -g 2 -d ';'", 2),
        ("--csv -g 2", "1,a\n2, a\n", "--trim", "--csv -g 2 --trim", 1),
        ("--csv -g 2", "1,a\n2, a\n", "--no-trim", "--csv -g 2 --no-trim", 2),
        ("--csv --keep 2=a", "1, a\n2, a\n3, b\n", "--trim", "--csv --keep 2=a --trim", 3),
        ("--csv -g g", &late, "--missing skip", "--csv -g g --missing skip", 2),
        ("--csv -H", "Title\na,b\n1,2\n", "--skip-lines", "--csv -H --skip-lines 1", 3),
        ("--csv -d , -g 1", "sep=;\na;b\n", "-d ';'", "--csv -d ';' -g 1", 2),
        ("--logfmt -g m", "m=\"a \"b\" c\"\nm=d\n", "--missing skip", "--logfmt -g m --missing skip", 1),
        ("--jsonl", "{\n}\n", r"--record-start '^\{'", r"--jsonl --record-start '^\{'", 2),
    ];
    for (flags, input, named, settled, lines) in cases {
        let count = if flags == "--tsv" { 2 } else { 1 };
        let script = |flags| format!("hashkit sample -n {count} {flags} in | wc -l | tr -d ' '");
        run(&[("in", input)], &script(flags), 2).says(named);
        run(&[("in", input)], &script(settled), 0).prints(format!("{lines}\n"));
    }
}

#[test]
fn a_repeated_group_or_key_adds_a_field() {
    let rows: String = (0..100).map(|n| format!("{} {}\n", n % 7, n % 5)).collect();
    for job in [
        "sample -n 1 -s 1 -g",
        "sample -p 50% -k",
        "split --to 50% - -s 1 -g",
        "split --to 50% - -k",
    ] {
        let flag = &job[job.len() - 2..];
        let script =
            format!("hashkit {job} 1,2 in > list; hashkit {job} 1 {flag} 2 in | cmp - list");
        run(&[("in", &rows)], &script, 0).says_only("");
    }
}

#[test]
fn nan_and_infinity_are_numbers_but_no_weights() {
    let files = [(
        "a.jsonl",
        "{\"w\":NaN,\"g\":1}\n{\"w\":-Infinity,\"g\":2}\n{\"w\":1,\"g\":3}\n",
    )];
    run(&files, "hashkit sample -n 1 -g g a.jsonl", 0).prints(files[0].1);
    run(&files, "hashkit sample -n 9 -w w a.jsonl", 2).says("not a finite number");
    run(&files, "hashkit sample -n 9 -w w --missing skip a.jsonl", 0).prints("{\"w\":1,\"g\":3}\n");
}

#[test]
fn what_cannot_be_meant_is_refused() {
    let files = [
        ("a.jsonl", "{}\n{}\n"),
        ("a.csv", "i\0d\0\r\0\n\0"),
        ("a", "x\ny\n"),
    ];
    for (flags, cause) in [
        ("-H a.jsonl", "no header"),
        ("-H --logfmt a", "no header"),
        ("--record-start ^z a", "no line matches"),
        ("a.csv", "UTF-16"),
        ("-g 1 --words a.csv", "-z"),
        ("--no-header -g x a", "no names"),
        ("--trim a", "need CSV"),
        ("--literal-quotes a.jsonl", "always opens"),
    ] {
        run(&files, &format!("hashkit sample -n 1 {flags}"), 2)
            .prints("")
            .says(cause);
    }
}
