//! `--method`: when seeking is taken, and what it gives.

use super::*;

/// The chosen lines, the method, and the flags that repeat the run.
fn with_stats(scratch: &Scratch, flags: &str) -> (String, String, String) {
    let output = run(scratch, &format!("{flags} --stats"), "");
    assert!(output.status.success(), "{flags}");
    let value = |label| {
        text(&output.stderr)
            .lines()
            .find_map(|line| line.strip_prefix(label))
            .unwrap()
    };
    let method = value("method: ").split(' ').next().unwrap();
    (
        text(&output.stdout).into(),
        method.into(),
        value("repeat with: ").into(),
    )
}

#[test]
fn auto_seeks_only_where_it_applies_and_pays() {
    let scratch = Scratch::new();
    scratch.write("large", "name\n".to_owned() + &"abc\n".repeat(8 << 20));
    scratch.write("small", seq(100));
    scratch.write("packed", gzip("a\n"));
    for (flags, expected) in [
        ("-n 2 large", "seek"),
        ("-n 2 -r -H --tsv large large", "seek"),
        ("-n 2 small", "stream"),
        ("-n 5000 large", "stream"),
        ("-n 2 -s 1 large", "stream"),
        ("-n 2 --line-number large", "stream"),
        ("-n 2 --method stream large", "stream"),
        ("-n 2 --duration 1h large", "stream"),
        ("-n 2 large packed", "stream"),
    ] {
        assert_eq!(with_stats(&scratch, flags).1, expected, "{flags}");
    }
}

#[test]
fn the_stats_of_a_seek_repeat_it() {
    let scratch = Scratch::new();
    scratch.write("log", seq(9000));
    let (chosen, method, repeat) = with_stats(&scratch, "-n 50 --method seek log");
    assert_eq!((numbers(&chosen).len(), &*method), (50, "seek"));
    assert!(numbers(&chosen).is_sorted_by(|earlier, later| earlier < later));
    assert_eq!(
        sample_in(&scratch, &format!("-n 50 log {repeat}"), ""),
        chosen
    );
}

#[test]
fn every_record_can_be_found_and_nothing_else() {
    let scratch = Scratch::new();
    let long = "x".repeat(5000);
    scratch.write("table", format!("\nh\na\n\t\r\n{long}\nlast"));
    scratch.write("names", "a\nb\0c\0");
    let (chosen, method, _) = with_stats(&scratch, "-n 3 -H --tsv -s 1 --method seek table");
    assert_eq!(
        (chosen, &*method),
        (format!("h\na\n{long}\nlast\n"), "seek")
    );
    assert_eq!(
        sample_in(&scratch, "-n 2 -z --method seek names", ""),
        "a\nb\0c\0"
    );
    assert_refused_in(
        &scratch,
        "-n 6 --max-record 99 --method seek table",
        "",
        "limit of 99 bytes",
    );
}

#[test]
fn a_seek_that_runs_out_of_probes_streams() {
    let scratch = Scratch::new();
    scratch.write("few", seq(5));
    let (chosen, method, repeat) = with_stats(&scratch, "-n 6 -s 1 --method seek few");
    assert_eq!((chosen, &*method, &*repeat), (seq(5), "stream", "-s 1"));
}

#[test]
fn seeking_in_a_pipe_or_an_archive_is_refused() {
    let scratch = Scratch::new();
    scratch.write("packed", gzip("a\n"));
    assert_refused_in(
        &scratch,
        "-n 1 --method seek",
        "a\n",
        "-: --method seek needs a regular file",
    );
    assert_refused_in(
        &scratch,
        "-n 1 --method seek packed",
        "",
        "packed: --method seek needs",
    );
}

#[test]
#[ignore = "needs strace"]
fn seeking_that_gives_up_streams_the_file_that_it_opened() {
    let scratch = Scratch::new();
    scratch.write("data", seq(20));
    for method in ["auto", "seek"] {
        let script = format!(
            "strace -f -o calls -e trace=open,openat hashkit sample -n 30 --method {method} data |
            cmp - data && grep -c '\"data\"' calls"
        );
        scratch.shell(&script).assert().stdout("1\n");
    }
}
