//! Records and fields as people really save them, and as they really break.

use super::*;

#[test]
fn a_csv_record_may_span_lines() {
    let seen: std::collections::BTreeSet<_> = (0..20)
        .map(|seed| sample(&format!("--csv -H -n 1 -s {seed}"), "h\n\"a\nb\"\nc"))
        .collect();
    assert_eq!(seen, ["h\n\"a\nb\"\n".into(), "h\nc\n".into()].into());
}

#[test]
fn threads_find_the_records_of_a_csv_full_of_line_ends() {
    let scratch = Scratch::new();
    // Most chunks begin inside a quoted field, at what looks like a record of weight zero.
    let input = lines(30_000, |n| {
        format!("{n},\"{}\"\"\",1", "\n0,x,0".repeat(n as usize % 30))
    });
    scratch.write("quoted.csv", &input);
    assert!(sample_in(&scratch, "--csv -n 30000 -w 3 -j4 quoted.csv", "") == input);
    scratch.write("broken.csv", input.clone() + "9,bad,-\n");
    let expected = format!("broken.csv: line {}: field 3", input.lines().count() + 1);
    assert_refused_in(&scratch, "--csv -n 5 -w 3 -j4 broken.csv", "", &expected);
}

#[test]
fn a_spreadsheet_export_reads_like_a_clean_file() {
    let records = "\u{feff}weight;name\r\n2;a\r\n3;b\r\n";
    let saved = format!("{records};\r\n\r\n ; \r\n");
    for flags in [
        "-d ; -w weight",
        "--csv -d ; -w weight",
        "--csv -d ; -g name",
        "--csv -d ;",
    ] {
        assert_eq!(
            sample(&format!("-H -n 9 {flags}"), &saved),
            records,
            "{flags}"
        );
    }
    let quoted = "\u{feff}\"weight\",\"name\"\r\n\" 2 \",\"a\"\r\n";
    assert_eq!(
        sample(
            "--csv -H -n 9 -w weight",
            format!("\n{quoted}\"\",\"\"\r\n")
        ),
        quoted
    );
}

#[test]
fn a_bad_weight_is_an_error_with_its_place_and_value() {
    for value in ["-", "1,5", "", "0x10"] {
        let input = format!("a\t1\nb\t{value}\nc\t2\n");
        let expected = format!("-: line 2: field 2 is \"{value}\", which is not a number");
        assert_refused("-n 9 --tsv -w 2", &input, &expected);
        let skipping = run(&Scratch::new(), "-n 9 --tsv -w 2 --missing skip", &input);
        assert_eq!(text(&skipping.stdout), "a\t1\nc\t2\n");
        assert_eq!(
            text(&skipping.stderr),
            "hashkit: skipped 1 record with no usable field\n"
        );
    }
    for value in ["-1", "1e999"] {
        let expected = format!("line 1: the weight \"{value}\" is negative or too large");
        assert_refused("-n 1 -w 1 --missing skip", value, &expected);
    }
    assert_refused(
        "-n 1 -w 1 -r",
        "1e308\n1e308\n",
        "line 2: the weights add up",
    );
    assert_refused("-n 1 -w 1", "\x1b[2J\n", r#""\x1b[2J""#);
}

#[test]
fn a_record_skipped_for_its_group_leaves_no_weight_behind() {
    let output = run(
        &Scratch::new(),
        "-n 9 -w 1 -g 2 --missing skip",
        "1 a\n5\n0 a\n1 b\n",
    );
    assert_eq!(text(&output.stdout), "1 a\n1 b\n");
}

#[test]
fn a_field_that_is_not_there_is_explained() {
    let input = "id,bytes,id\n1,2,3\n4\n";
    let names = r#"no field is named "size"; the header has "id", "bytes", "id""#;
    assert_refused("-n 1 -H --csv -w size", input, names);
    assert_refused("-n 1 -H -w bytes", input, "give their delimiter");
    assert_refused(
        "-n 1 -H --csv -g id",
        input,
        "fields 1 and 3 are both named",
    );
    assert_refused(
        "-n 1 -H --csv -g bytes",
        input,
        "line 3: field \"bytes\" is missing; --missing skip",
    );
}

#[test]
fn an_unclosed_quote_is_an_error_where_it_opens() {
    for flags in ["-n 1", "-n 0", "-p 0", "-n 1 -g 1"] {
        let input = format!("a\n\"b\nc\"\n\"d\n{}", seq(100_000));
        assert_refused(
            &format!("--csv {flags}"),
            input,
            "-: line 4: a quote in the record",
        );
    }
}

#[test]
fn json_fields_are_paths() {
    let input = "{\"u\":{\"id\":\"\\u0061\"},\"w\":0}\n\n{\"u\":{\"id\":\"a\"},\"w\":\"2\"}\r\n";
    assert_eq!(sample("--jsonl -n 1 -g u.id", input).lines().count(), 1);
    assert_eq!(
        sample("--jsonl -n 9 -w w", input),
        "{\"u\":{\"id\":\"a\"},\"w\":\"2\"}\r\n"
    );
    assert_refused(
        "--jsonl -n 1 -g w",
        "{\"w\":1}\n{\"w\":null}\n",
        "line 2: field \"w\" is null",
    );
    assert_refused(
        "--jsonl -n 1 -g w",
        "{\"w\":1}\n{\"w\":1\n",
        "line 2: field \"w\" cannot be read from broken JSON",
    );
    assert_eq!(sample("--jsonl -n 1", "{broken\n"), "{broken\n");
}

#[test]
fn several_lines_make_a_record() {
    let reads = lines(500, |n| format!("@{n} x\nACGT\n+\n!!!!"));
    for flags in ["-n 7", "-n 7 -r", "-p 10%", "-p 10% -k 1"] {
        let output = sample(&format!("--lines-per-record 4 {flags}"), reads.trim_end());
        let lines: Vec<_> = output.lines().collect();
        assert!(lines.len() >= 28);
        assert!(
            lines
                .chunks(4)
                .all(|read| read[0].starts_with('@') && read[1..] == ["ACGT", "+", "!!!!"])
        );
    }
    let expected = "line 2001: the last record has only 2 of its 4 lines";
    assert_refused("--lines-per-record 4 -n 1", reads + "@cut\nAC", expected);
    assert_eq!(
        sample("--lines-per-record 2 -n 9 -w 2", "a\n0\nb\n1\n"),
        "b\n1\n"
    );
    assert_eq!(
        sample("--lines-per-record 2 -n 9 -d , -w 2", "a,0\nx\nb,1\r\ny\n"),
        "b,1\r\ny\n"
    );
}

#[test]
fn a_later_quote_does_not_close_an_unclosed_one() {
    let scratch = Scratch::new();
    for (before, between) in [(0, 1), (300_000, 1), (9, 300_000)] {
        let input = format!("id,n\n{}1,\"foo\n{}3,\"baz\"\n", seq(before), seq(between));
        scratch.write("a.csv", &input);
        let expected = format!(
            "line {}: a quote in the record that starts here is not closed",
            before + 2
        );
        for flags in [
            "-n 1",
            "-n 1 -j1 a.csv",
            "-n 1 -j4 a.csv",
            "-n 1 -w 1 -j4 a.csv",
        ] {
            assert_refused_in(&scratch, &format!("--csv -H {flags}"), &input, &expected);
        }
    }
    let (output, _) = warned(&scratch, "--csv -n 9", "\"a\"b\n\"c\nd\"");
    assert_eq!(output, "\"a\"b\n\"c\nd\"\n");
}

#[test]
fn a_csv_header_shows_its_delimiter() {
    for (flags, input) in [
        ("", "id;\"a,b\"\n1;\"x\ny\"\n"),
        ("-d ,", "a;b\n1\n"),
        ("", "a;b,c\n1,2\n"),
        ("", "\"a;b\"\n1\n"),
    ] {
        assert_eq!(sample(&format!("--csv -H -n 1 {flags}"), input), input);
    }
}

#[test]
fn carriage_returns_alone_end_lines() {
    let scratch = Scratch::new();
    for count in [9, 1_400_000] {
        let input = seq(count);
        scratch.write("unix", &input);
        scratch.write("mac", input.replace('\n', "\r"));
        for flags in ["-n 3", "-n 3 --method seek", "-n 3 -H --method seek"] {
            let from = |name| sample_in(&scratch, &format!("-s 1 {flags} {name}"), "");
            assert_eq!(from("mac"), from("unix").replace('\n', "\r"), "{flags}");
        }
    }
    assert_refused(
        "-n 1 -H",
        "h\r1\n2\n",
        "some lines end in a carriage return alone",
    );
    for (flags, input, expected) in [
        ("", "10%\r20%\n", "10%\r20%\n"),
        ("", "a\r", "a\r\n"),
        ("--csv", "\"a\rb\"", "\"a\rb\"\n"),
        ("-z", "a\rb", "a\rb\0"),
    ] {
        assert_eq!(sample(&format!("-n 1 {flags}"), input), expected);
    }
}

#[test]
fn a_remedy_fits_its_fault() {
    let header_hint = "such records out, and -H a header\n";
    assert_refused("-n 1 -w 1", "size\n1\n", header_hint);
    assert_refused("-n 1 -w 1", "1\nx\n", "such records out\n");
    assert_refused("-n 1 -w 1 -H", "size\nx\n", "such records out\n");
    assert_refused(
        "-n 1 -w 2024 -H --csv",
        "id,2024\na,1\n",
        "the one of that name is column 2",
    );
    assert_eq!(sample("-n 9 -w 2 -H", "2 1\n0 1\n1 0\n"), "2 1\n0 1\n");
    for (path, meant) in [(".u.id", "u.id"), ("u[0]", "u.0"), (".u[0].id", "u.0.id")] {
        let hint = format!("a path is written as \"{meant}\"");
        assert_refused(&format!("-n 1 --jsonl -g {path}"), "{\"u\":[1]}\n", &hint);
    }
    assert_refused("--merge", "", "no state arrived on standard input");
}

/// The output and the one warning of a run that must succeed.
#[track_caller]
fn warned(scratch: &Scratch, flags: &str, stdin: &str) -> (String, String) {
    let output = run(scratch, flags, stdin);
    let message = text(&output.stderr);
    assert_eq!(
        (output.status.code(), message.lines().count()),
        (Some(0), 1),
        "{flags}: {message}"
    );
    (text(&output.stdout).into(), message.into())
}

#[test]
fn a_table_gives_the_same_rows_however_it_is_saved() {
    let clean = format!("id,user\n{}", lines(60, |n| format!("{n},u{}", n % 7)));
    let quoted = clean.replace('\n', "\"\n\"").replace(',', "\"\t\"");
    let variants = [
        ("--csv", clean.replace(',', ";")),
        ("--csv", clean.replace(',', "\t")),
        ("--csv", clean.replace("id,user", "ID,User")),
        ("--csv", clean.replace('\n', "\r")),
        ("--csv", format!("sep=|\r\n{}", clean.replace(',', "|"))),
        ("--csv --skip-lines 2", format!("\"Orders\nin May\n{clean}")),
        ("--csv --comment #", format!("# a\n# b\n{clean}")),
        ("--tsv", format!("\"{}", quoted.strip_suffix('"').unwrap())),
    ];
    let ids = |output: String| -> Vec<u32> {
        let id = |row: &str| {
            row.trim_start_matches('"')
                .split(|c: char| !c.is_ascii_digit())
                .next()?
                .parse()
                .ok()
        };
        output.split(['\r', '\n']).filter_map(id).collect()
    };
    for job in [
        "-n 2 -s 1 -g user -w id",
        "-p 40% -k user",
        "-p 40% -k user,id",
    ] {
        let expected = ids(sample(&format!("--csv -H {job}"), &clean));
        assert!((5..55).contains(&expected.len()));
        for (flags, input) in &variants {
            assert_eq!(
                ids(sample(&format!("{flags} -H {job}"), input)),
                expected,
                "{job}: {input:?}"
            );
        }
    }
}

#[test]
fn a_preamble_is_written_once_by_every_method() {
    let scratch = Scratch::new();
    scratch.write("a", "Title\n##x\n#h\tn\n1\t1\n");
    scratch.write("b", "Other\n##y\n##z\n#h\tn\n2\t2\n");
    let (flags, heading) = (
        "--tsv -H --skip-lines 1 --comment ## a b",
        "Title\n##x\n#h\tn\n",
    );
    for job in [
        "-n 2 --method stream",
        "-n 2 --method seek",
        "-p 1 --rest rest",
    ] {
        assert_eq!(
            sample_in(&scratch, &format!("{flags} {job}"), ""),
            format!("{heading}1\t1\n2\t2\n")
        );
    }
    assert_eq!(sample_in(&scratch, "-p 1 rest", ""), heading);
    let numbered = sample_in(&scratch, &format!("{flags} -n 2 --line-number"), "");
    assert_eq!(numbered, "Title\n##x\nline\t#h\tn\n4\t1\t1\n9\t2\t2\n");
}

#[test]
fn a_title_that_is_taken_for_the_header_is_pointed_out() {
    let scratch = Scratch::new();
    scratch.write("t", "Orders\t\nid\tn\n1\t2\n");
    for method in ["auto", "stream", "seek"] {
        let why = "t: line 2: this row has 2 fields, and the header only 1; if a title";
        assert_refused_in(
            &scratch,
            &format!("--tsv -H -n 1 --method {method} t"),
            "",
            why,
        );
    }
    assert_refused_in(&scratch, "--tsv -H -n 1 -w n t", "", "--skip-lines");
}

#[test]
fn seeking_passes_empty_rows_above_the_header() {
    let scratch = Scratch::new();
    scratch.write("t", "\n\t\r\n".repeat(50_000) + "h\nx\n");
    assert_eq!(
        sample_in(&scratch, "--tsv -H -n 1 --method seek t", ""),
        "h\nx\n"
    );
}

#[test]
fn backslash_quotes_are_pointed_out_and_can_be_read() {
    let input = format!(
        "id,note,tier\n1,a,gold\n{}",
        lines(3, |n| format!(r#"{n},"\"b, {n}\" c",gold"#))
    );
    let (_, message) = warned(&Scratch::new(), "--csv -H -n 1 -g id", &input);
    assert!(message.contains("-: line 3: a quote") && message.contains(r"--escape '\'"));
    assert_refused("--csv -H -n 1 -g tier", &input, r"--escape '\'");
    assert_eq!(
        sample(r"--csv -H -n 1 -g tier --escape \", &input)
            .lines()
            .count(),
        2
    );
    assert_refused("--csv -n 1", "\"a\\\"\"\n", r"--escape '\'");
}

#[test]
fn several_fields_make_one_group() {
    let input = "a bc\nab c\na bc\nab d\n";
    assert_eq!(sample("-n 1 -g 1,2", input).lines().count(), 3);
    assert_refused("-n 1 -g a,x", input, "no field is named \"x\"");
    let (output, message) = warned(&Scratch::new(), "-n 4 -w 1 -w 2", "0 1\n0 2\n");
    assert_eq!(output, "0 1\n0 2\n");
    assert!(message.contains("-w is given more than once"));
}

#[test]
fn a_weight_too_small_for_a_float_still_counts() {
    let (output, message) = warned(&Scratch::new(), "-n 3 -w 1", "0e-400\n1e-400\n2e-400\n");
    assert_eq!(output, "1e-400\n2e-400\n");
    assert!(message.contains("line 2: a weight is too small"));
    assert_refused("-n 1 -w 1", "-1e-400\n", "is negative");
}

#[test]
fn a_stack_trace_stays_whole_on_every_thread() {
    let scratch = Scratch::new();
    let entry = |n: u32| {
        format!(
            "ts={n} msg=\"a n=0\" n={}{}",
            n % 2,
            "\n  at f n=1".repeat(n as usize % 9)
        )
    };
    scratch.write("log", lines(30_000, entry));
    let output = sample_in(
        &scratch,
        "--logfmt --record-start ^ts= -n 30000 -w n -j4 log",
        "",
    );
    assert!(output == lines(15_000, |n| entry(2 * n - 1)));
}

#[test]
fn flags_for_records_that_cannot_combine_say_why() {
    for (flags, reason) in [
        ("--logfmt --csv", "cannot be used with"),
        ("--logfmt -d ,", "blanks part the pairs"),
        (r"--tsv --escape \", "needs --csv"),
        ("--csv --escape ,", "cannot be the delimiter"),
        ("--csv --escape \"", "cannot be the quote"),
        ("--csv --record-start a", "quotes decide"),
        ("--lines-per-record 2 --record-start a", "each decides"),
        ("--record-start a --method seek", "middle of a record"),
        ("--record-start (", "unclosed group"),
        ("--record-start=", "is empty"),
        ("--comment=", "is empty"),
    ] {
        assert_refused(&format!("-n 1 {flags}"), "a\n", reason);
    }
}
