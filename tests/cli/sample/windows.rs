//! `--every` with `--time`. Windows of the clock are tested with the other live input.

use super::distribution::assert_fits;
use super::*;

#[test]
fn a_window_is_a_group_in_any_order_of_arrival() {
    let input = lines(3000, |n| {
        let second = n * 7919 % 600;
        format!("{n} {second} {} {}", second / 60, n % 2)
    });
    for (timed, grouped) in [
        ("", "-g 3"),
        ("-g 4", "-g 3,4"),
        ("-r -w 1", "-r -w 1 -g 3"),
    ] {
        assert_eq!(
            sample(
                &format!("-n 3 -s 1 --every 1m --time 2 --time-unit s {timed}"),
                &input
            ),
            sample(&format!("-n 3 -s 1 {grouped}"), &input)
        );
    }
}

#[test]
fn every_subset_of_a_window_is_equally_likely() {
    const WINDOWS: u32 = 4000;
    // Record r of window w is line r·WINDOWS + w + 1, at 2.5·r seconds into the window.
    let input = lines(4 * WINDOWS, |n| {
        let (record, window) = ((n - 1) / WINDOWS, (n - 1) % WINDOWS);
        format!("{} {}", n - 1, window * 10_000 + record * 2500)
    });
    let mut subsets = vec![0u32; WINDOWS as usize];
    for line in numbers(&sample(
        "-n 2 -s 1 --every 10s --time 2 --time-unit ms",
        input,
    )) {
        subsets[(line % WINDOWS) as usize] |= 1 << (line / WINDOWS);
    }
    let law = |with_last: f64| {
        move |subset: &u32| match (subset.count_ones(), subset & 8) {
            (2, 0) => (1.0 - with_last) / 3.0,
            (2, _) => with_last / 3.0,
            _ => 0.0,
        }
    };
    assert_fits(&subsets, law(0.5), law(0.57));
}

#[test]
fn each_format_has_its_time_read_whole() {
    // The first two are in one hour of UTC, though not of their own zones, and the third is not.
    let apache = [
        "[31/Jan/2026:14:30:00 +0530]",
        "[31/Jan/2026:01:59:59 -0800]",
        "[31/Jan/2026:15:30:00 +0530]",
    ];
    let blank = [
        "2026-01-31 09:00:00,000",
        "2026-01-31 10:59:59 +0100",
        "2026-01-31 10:00:00",
    ];
    let strict = [
        "2026-01-31T09:00:00Z",
        "2026-01-31T10:59:59.9+01:00",
        "2026-01-31T10:00:00Z",
    ];
    for (flags, record, times) in [
        ("--time 3", "::1 - @ \"GET /\"\n", apache),
        ("--csv --time 2", "x,@\n", apache),
        ("--time 1 --record-start ^2", "@ failed\n  at main\n", blank),
        ("--logfmt --time t", "t=\"@\" n=1\n", blank),
        ("--jsonl --time a.t", "{\"a\":{\"t\":\"@\"}}\n", strict),
        (
            "--jsonl --time t",
            "{\"t\":@}\n",
            ["1769850000", "1769853599.5", "1.7698536e9"],
        ),
    ] {
        let [first, second, third] = times.map(|time| record.replace('@', time));
        let output = sample(
            &format!("-n 1 --every 1h {flags}"),
            gzip([&*first, &second, &third].concat()),
        );
        assert!(
            [first, second]
                .iter()
                .any(|one| output == format!("{one}{third}")),
            "{flags}: {output}"
        );
    }
}

#[test]
fn a_doubtful_time_is_an_error() {
    let flags = "-n 1 --every 1h --time 1 --time-unit s";
    assert_refused(
        flags,
        "0\nnoon\n",
        "line 2: field 1 is \"noon\", which is not a time",
    );
    assert_refused(
        &format!("{flags} --missing skip"),
        "100000000000\n",
        "--time-unit ms|us|ns",
    );
    assert_refused(
        &format!("{flags} --max-groups 1"),
        "0\n3600\n",
        "line 2: there are more groups",
    );
    let output = run(
        &Scratch::new(),
        &format!("{flags} --missing skip"),
        "0\nnoon\n",
    );
    assert_eq!(
        (output.status.code(), text(&output.stdout)),
        (Some(0), "0\n")
    );
}

#[test]
fn windows_merge_across_shards() {
    let scratch = Scratch::new();
    let save = |flags, input| {
        sample_in(
            &scratch,
            &format!("-n 1 --time 1 --time-unit s {flags}"),
            input,
        )
    };
    save("--every 1m --save a", "0\n60\n61\n");
    save("--every 60s --save b", "62\n120\n");
    save("--every 1h --save hourly", "0\n");
    let merged = sample_in(
        &scratch,
        "--merge a b --add-weight w --every 1m --time 1",
        "",
    );
    let weights: Vec<_> = merged
        .lines()
        .map(|line| line.split_once(' ').unwrap().1)
        .collect();
    assert_eq!(weights, ["1", "3", "1"]);
    assert_refused_in(
        &scratch,
        "--merge a hourly",
        "",
        "it has --every 1h --time 1, and the first has --every 1m",
    );
}

/// How many windows the records of `input` fall in.
#[track_caller]
fn windows(flags: &str, input: &str) -> usize {
    let output = sample(&format!("-n 1 {flags}"), input);
    output.lines().count() - usize::from(flags.contains("-H"))
}

#[test]
fn the_time_of_day_is_read_from_the_words_of_a_log() {
    for (flags, record) in [
        ("--time 1", "2020-01-01  1@:00:00 x"),
        ("--time 1", "2020-01-01 @:00:00 x"),
        ("--time 1 -d \\x20", "2020-01-01 @:00:00 x"),
        ("--time 1", "2020-01-01 12:00:00.123 -0@ [77] LOG: x"),
        ("--time 1", "2024/01/05 1@:54:43 [error] 1#1: a"),
        ("--time 1", "Feb  9 0@:55:46 host sshd[24200]: x"),
        ("--time 1", "[Sun Dec 04 0@:47:44 2005] [notice] x"),
        ("--time 1", "I0229 0@:30:00.123456       1 main.go:7] x"),
        ("--time t --logfmt", "t=2020-01-01 @:00:00 n=1"),
        (
            "--time 1 --time-format %y%m%d%t%H%M%S",
            "081109 2@3615 148 INFO",
        ),
    ] {
        let input = lines(6, |n| record.replace('@', &(n % 3 + 1).to_string()));
        let scratch = Scratch::new();
        let flags = format!("sample -n 1 --every 1h {flags}");
        let mut command = scratch.hashkit(flags.split(' ').map(|flag| flag.replace("\\x20", " ")));
        let run = command.write_stdin(input).assert().success();
        assert_eq!(
            text(&run.get_output().stdout).lines().count(),
            3,
            "{record}"
        );
    }
}

#[test]
fn a_date_and_a_time_of_day_are_joined() {
    for (flags, header, record) in [
        ("--csv --time 1,2", "", "2026-01-31,@:30:00"),
        ("--csv --time 2,1", "", "\"@:30 PM\",\"2026-01-31\""),
        (
            "--tsv -H --time d,t,z",
            "d\tt\tz\n",
            "2026-01-31\t9:30\t+0@00",
        ),
        ("--time 1,3", "", "2026-01-31 x 09:30:00 -0@00 y"),
        (
            "--jsonl --time d,a.t",
            "",
            r#"{"d":"2026-01-31","a":{"t":"0@:30"}}"#,
        ),
        (
            "--logfmt --time date,time",
            "",
            "date=2026-01-31 time=0@:30:00 n=1",
        ),
        (
            "--csv --time 1,2 --time-format %d.%m.%Y%t%H%M",
            "",
            "31.01.2026,0@30",
        ),
        // A name with a comma is one field.
        (
            "--csv -H --time d,t",
            "d,t,\"d,t\"\n",
            "x,y,2026-01-31 @:30",
        ),
        ("--jsonl --time d,t", "", r#"{"d,t":"2026-01-31 @:30"}"#),
    ] {
        let rows = lines(6, |n| record.replace('@', &(n % 3 + 1).to_string()));
        let found = windows(&format!("--every 1h {flags}"), &format!("{header}{rows}"));
        assert_eq!(found, 3, "{flags}");
    }
    let flags = "-n 1 --every 1h --csv --time 1,2";
    assert_refused(flags, "2026-01-31\n", "field 2 is missing");
    assert_refused(flags, "2026-01-31,\n", "which is not a time");
}

#[test]
fn a_date_alone_is_refused_if_its_time_of_day_would_change_the_window() {
    for (flags, record) in [
        ("--csv --time 1", "2026-01-31,09:30:00\n"),
        ("--csv --time 2", "\"9:30\",\"2026-01-31\"\n"),
        ("--tsv --time 1", "2026-01-31\t093000\n"),
        (
            "--jsonl --time d",
            "{\"d\":\"2026-01-31\",\"t\":\"09:30\"}\n",
        ),
    ] {
        assert_refused(&format!("-n 1 --every 1h {flags}"), record, "--time 1,2");
        assert_eq!(windows(&format!("--every 1d {flags}"), record), 1);
    }
    let dates = "2026-01-30,500\n2026-01-31,x\n";
    assert_eq!(windows("--every 1h --csv --time 1", dates), 2);
}

#[test]
fn a_time_that_would_be_misread_is_an_error_even_when_skipping() {
    for (flags, record, why) in [
        ("--time 1", "2026-01-31 23:30:00 PST a", "zone name \"PST\""),
        (
            "--time 1,2",
            "2026-01-31 23:30:00 PST a",
            "zone name \"PST\"",
        ),
        (
            "--time 1 --csv",
            "2026-01-31 23:30:00 Europe/Paris,a",
            "zone name",
        ),
        ("--time 1", "2026-01-31 23.30.00 a", "a time of day too"),
        ("--time 1", "20260131 a", "--time-format %Y%m%d"),
        ("--time 1", "7 a", "--time-unit s"),
    ] {
        assert_refused(
            &format!("-n 1 --every 1d --missing skip {flags}"),
            record,
            why,
        );
    }
}

#[test]
fn a_pattern_that_cannot_be_meant_is_refused() {
    for (flags, why) in [
        ("--time-format %F", "--time-format needs --time"),
        ("--time 1 --time-format %F --time-unit s", "cannot combine"),
        ("--time 1 --time-format %T", "gives no date"),
        ("--time 1 --time-format %FT%I", "need %p"),
        ("--time 1 --time-format %F%K", "%K"),
        (
            "--time 1 --time-format %F",
            "is \"x\", which is not a time in the form of --time-format",
        ),
    ] {
        assert_refused(&format!("-n 1 --every 1h {flags}"), "x\n", why);
    }
}
