//! `--keep`.

use super::*;

fn log() -> String {
    lines(2000, |n| match n % 100 {
        0 => format!("{n} error"),
        _ => format!("{n} info {}", n % 3),
    })
}

#[test]
fn kept_records_are_in_their_place_and_outside_the_population() {
    let (log, is_error) = (log(), |line: &&str| line.ends_with("error\n"));
    let (errors, others): (String, String) = log.split_inclusive('\n').partition(is_error);
    for flags in [
        "-n 5 -s 1",
        "-n 0",
        "-n 5 -s 1 -r -w 3",
        "-n 2 -s 1 -g 3",
        "-n 1 -s 1 --every 1s --time 3 --time-unit s",
        "-n 5 -s 1 --every 9h",
        "-p 1% -s 1",
        "-p 50% -k 3",
    ] {
        let mut expected = numbers(&(sample(flags, &others) + &errors));
        expected.sort_unstable();
        assert_eq!(
            numbers(&sample(&format!("{flags} --keep 2=error"), &log)),
            expected,
            "{flags}"
        );
    }
}

#[test]
fn kept_records_survive_sweeps_and_threads() {
    let input = lines(20_000, |n| format!("{n} {} {:099}", n % 1000, 0));
    let chosen = numbers(&sample("-n 1500 -j4 --keep 2=0", input));
    assert_eq!(chosen.len(), 1520);
    assert_eq!(
        chosen.iter().filter(|&number| number % 1000 == 0).count(),
        20
    );
}

#[test]
fn any_rule_may_match_a_decoded_value() {
    for (flags, kept, others) in [
        ("--keep 2=a=b --keep 1~^5[0-9]$", "x a=b\n50\n", "500 a\n\n"),
        (
            "--keep 0~(?i)panic --record-start ^a",
            "a\n PANIC\n",
            "a\n fine\n",
        ),
        ("--csv --keep 2=a,\"b", "1,\"a,\"\"b\"\n", "1,a\n1\n"),
        ("--tsv --keep 2=", "1\t\n", "1\tx\n1\n"),
        (
            "--jsonl --keep a.b=é",
            "{\"a\":{\"b\":\"\\u00e9\"}}\n",
            "{}\n{\"a\":{\"b\":null}}\n{\"a\":{\"b\":[]}}\n",
        ),
        (
            "--logfmt --keep level~^e.r",
            "level=\"e r\"\n",
            "msg=\"level=err\"\n",
        ),
    ] {
        assert_eq!(
            sample(&format!("-n 0 {flags}"), gzip([others, kept].concat())),
            kept,
            "{flags}"
        );
    }
    assert_refused("-n 0 --jsonl --keep a=1", "{\"a\":1\n", "broken JSON");
    assert_refused(
        "-n 0 -H --keep levle=1",
        "level\n",
        "no field is named \"levle\"",
    );
}

#[test]
fn the_comparisons_of_other_languages_are_refused() {
    for rule in ["a!=1", "a!~1", "a>=1", "a<=1", "a==1", "a=~1"] {
        let flags = format!("-n 0 --logfmt --keep {rule}");
        assert_refused(&flags, "a=1\n", "the only comparisons");
    }
    assert_eq!(sample("-n 0 --keep 1~^=1$", "1\n=1\n"), "=1\n");
}

#[test]
fn kept_records_never_go_to_the_rest() {
    let scratch = Scratch::new();
    assert_eq!(
        sample_in(&scratch, "-p 0 --keep 1=2 --rest rest", seq(3)),
        "2\n"
    );
    assert_eq!(scratch.read("rest"), b"1\n3\n");
}

#[test]
fn kept_records_pass_through_merges() {
    let scratch = Scratch::new();
    sample_in(&scratch, "-n 1 --keep 1=2 --keep 1=3 --save a", seq(4));
    sample_in(&scratch, "-n 1 --keep 1=3 --keep 1=2 --save b", "3\n");
    sample_in(&scratch, "-n 1 --save plain", seq(4));
    sample_in(&scratch, "--merge a b --save both", "");
    assert_eq!(
        sample_in(&scratch, "--merge -n 0 --line-number both", ""),
        "2\t2\n3\t3\n5\t3\n"
    );
    assert_refused_in(&scratch, "--merge a plain", "", "the first has --keep");
    assert_refused_in(
        &scratch,
        "--merge plain --keep 1=2",
        "",
        "merging cannot add --keep",
    );
}

#[test]
fn a_field_that_no_record_has_draws_a_warning() {
    let scratch = Scratch::new();
    let log = lines(500, |n| {
        format!(r#"{{"level":"error","t":{}}}"#, 1_769_851_800 + n)
    });
    scratch.write("a.gz", gzip(&log));
    scratch.write("b.gz", gzip(&log));
    for mode in [
        "-n 1",
        "-p 1%",
        "-n 1 --every 1h",
        "-n 1 --every 1h --time t",
        "-n 1 --save state",
        "-n 1 a.gz b.gz",
    ] {
        let rules = "--keep levle=error --keep levle=fatal --keep level=x";
        let output = run(&scratch, &format!("{mode} --jsonl {rules}"), &log);
        let expected =
            "hashkit: warning: no record has field \"levle\", so --keep kept nothing by it\n";
        assert_eq!(
            (output.status.code(), text(&output.stderr)),
            (Some(0), expected),
            "{mode}"
        );
    }
    assert_eq!(sample_in(&scratch, "--merge state", "").lines().count(), 1);
    let output = run(&scratch, "-n 1 --keep 3=x", "a b\n");
    assert!(text(&output.stderr).contains("no record has field 3"));
}

#[test]
fn one_record_with_the_field_is_enough() {
    let flags = "-n 0 --jsonl --keep a=1 --keep b=1";
    assert_eq!(sample(flags, ""), "");
    assert_eq!(sample(flags, "{}\n{\"a\":null}\n{\"b\":[]}\n"), "");
    // The second field is only in a record that the first rule has kept.
    let both = "{\"a\":1,\"b\":2}\n";
    assert_eq!(sample(flags, format!("{{}}\n{both}")), both);
}
