//! `hashkit shuffle`. Its law is also tested in the engine, with spills of a few bytes.

use crate::sample::distribution::assert_fits;
use crate::sample::{gzip, lines, numbers, seq};
use crate::support::{Scratch, names_in, text};

#[track_caller]
fn shuffle(flags: &str, stdin: impl AsRef<[u8]>) -> String {
    Scratch::new().output_of(&format!("shuffle {flags}"), stdin)
}

/// In a uniform permutation, the orders of disjoint sets of four records are independent.
#[test]
fn every_order_is_equally_likely_in_memory_and_spilled() {
    const SETS: u32 = 24_000;
    for flags in ["-s 1", "-s 2 --memory 1K"] {
        let mut orders = vec![Vec::new(); SETS as usize];
        for number in numbers(&shuffle(flags, seq(4 * SETS))) {
            orders[(number as usize - 1) / 4].push((number - 1) % 4);
        }
        let favouring_the_first =
            |order: &Vec<u32>| [0.28, 0.24, 0.24, 0.24][order[0] as usize] / 6.0;
        assert_fits(&orders, |_| 1.0 / 24.0, favouring_the_first);
    }
}

#[test]
fn the_order_depends_on_the_seed_and_the_records_alone() {
    let scratch = Scratch::new();
    let input = lines(40_000, |n| format!("{n} {}", "x".repeat(n as usize % 200)));
    let (first, second) = input.split_at(input.find("20000 ").unwrap());
    scratch.write("all", &input);
    scratch.write("first.gz", gzip(first));
    let run = |flags| scratch.output_of(&format!("shuffle {flags}"), second);
    let expected = run("-s 1 all");
    let mut sorted: Vec<_> = expected.split_inclusive('\n').collect();
    sorted.sort_by_key(|line| numbers(line));
    assert!(sorted.concat() == input && expected != input);
    for flags in [
        "-s 1 -j1 all",
        "-s 1 -j4 --memory 1M all",
        "-s 1 --memory 0 first.gz -",
    ] {
        assert!(run(flags) == expected, "{flags}");
    }
    assert!(run("-s 2 all") != expected && run("all") != run("all"));
}

#[test]
fn every_format_keeps_its_heading_on_top_and_its_records_whole() {
    let order = numbers(&shuffle("-s 1", seq(20)));
    for (flags, heading, record) in [
        ("--csv -H", "\u{feff}sep=;\r\nn;k\r\n", "@;\"a\n;b\"\r\n"),
        ("--tsv -H --comment ##", "##title\nn\tk\n", "@\tx\n"),
        ("--jsonl", "", "{\"n\":@}\n"),
        (
            "--record-start ^[0-9] --skip-lines 1",
            "title\n",
            "@ failed\n  at main\n",
        ),
        ("--lines-per-record 2 -z", "", "@\0\n\0"),
    ] {
        let records = |order: &[u32]| -> String {
            let each = order.iter().map(|n| record.replace('@', &n.to_string()));
            [heading.to_owned()].into_iter().chain(each).collect()
        };
        let input = records(&Vec::from_iter(1..=20));
        assert_eq!(
            shuffle(&format!("-s 1 {flags}"), input),
            records(&order),
            "{flags}"
        );
    }
    assert_eq!(shuffle("", "\u{feff}no line end"), "no line end\n");
    assert_eq!(shuffle("", ""), "");
}

/// A failure here is a broken promise, never a value to update.
#[test]
fn a_seeded_order_is_pinned() {
    assert_eq!(
        numbers(&shuffle("-s 42", seq(10))),
        [3, 6, 8, 4, 2, 5, 1, 9, 10, 7]
    );
}

#[test]
fn stats_repeat_the_run() {
    let run = (Scratch::new()
        .hashkit(["shuffle", "--stats"])
        .write_stdin(seq(50)))
    .output()
    .unwrap();
    let seed = text(&run.stderr)
        .strip_prefix("records read: 50\nrepeat with: ")
        .unwrap();
    assert_eq!(shuffle(seed, seq(50)), text(&run.stdout));
}

#[test]
fn a_fault_writes_no_file() {
    let scratch = Scratch::new();
    scratch.write("a.csv", "n\n1\n");
    for (flags, why) in [
        ("a.csv", "-H or --no-header"),
        ("- absent", "absent: "),
        ("--seed=", "the seed is empty"),
        ("--missing skip", "shuffle reads no field"),
        ("-H a.csv -o a.csv", "also an input"),
    ] {
        scratch.assert_fails(&format!("shuffle -o out {flags}"), "1\n", why);
    }
}

/// A limit on the size of files stands in for a full disk.
#[test]
#[cfg(unix)]
fn a_spill_leaves_nothing_in_tmpdir_and_names_it_when_it_fails() {
    let scratch = Scratch::new();
    scratch.write("in", seq(100_000));
    for (setting, status) in [
        ("TMPDIR=.", 0),
        ("TMPDIR=absent", 2),
        ("trap '' XFSZ; ulimit -f 100; TMPDIR=.", 2),
    ] {
        let script = format!("set -o pipefail; {setting} hashkit shuffle --memory 64K in | cat");
        let run = scratch.shell(&script).assert().code(status);
        let output = run.get_output();
        assert_eq!(
            text(&output.stderr).contains("TMPDIR"),
            status == 2,
            "{setting}"
        );
        assert_eq!(output.stdout.is_empty(), status == 2, "{setting}");
        assert_eq!(names_in(scratch.root()), ["in"]);
    }
}

#[test]
#[ignore = "needs GNU time"]
fn the_peak_stays_within_one_and_a_half_times_the_memory() {
    let scratch = Scratch::new();
    scratch.write("short", seq(8_000_000));
    scratch.write("long", lines(4_000, |n| "x".repeat(n as usize * 20)));
    for input in ["short", "long"] {
        let peak = scratch.peak_memory_of(&format!("shuffle -j8 --memory 64M {input}"));
        assert!(peak < 96 << 20, "{input}: {peak}");
    }
}
