//! `--by-shape` and `--sort-groups`. The rule itself is pinned in the engine.

use std::collections::BTreeSet;

use sha2::Digest;

use super::*;
use crate::support::shared;

/// 100 lines of three kinds, which first appear in the order of their sizes: 1, 9 and 90.
fn log() -> String {
    lines(100, |n| match n {
        1 => "1 panic: out of memory".into(),
        _ if n % 11 == 2 => format!("{n} closed \"user {n}\" from 10.0.{n}.1"),
        _ => format!("{n} read /data/{} in {n} ms", "x".repeat(n as usize)),
    })
}

/// The second word and the last of each line.
fn kinds_and_counts(output: &str) -> Vec<String> {
    let ends = |line: &str| {
        let words: Vec<_> = line.split_whitespace().collect();
        format!("{} {}", words[1], words[words.len() - 1])
    };
    output.lines().map(ends).collect()
}

const SORTED: [&str; 3] = ["read 90", "closed 9", "panic: 1"];

#[test]
fn each_kind_gives_a_real_line_and_its_count() {
    let output = sample("-n 1 --by-shape", log());
    assert!(numbers(&output).is_sorted() && output.lines().count() == 3);
    assert!(
        output
            .lines()
            .all(|line| log().lines().any(|it| it == line))
    );
    for flags in ["", "-r", "--shuffle", "--every 1h", "-g 0", "-g 2"] {
        let flags = format!("-n 1 --by-shape --sort-groups --add-weight n {flags}");
        assert_eq!(kinds_and_counts(&sample(&flags, log())), SORTED, "{flags}");
    }
}

#[test]
fn with_g_it_is_the_shape_of_those_fields() {
    let count = |flags, input: &str| {
        sample(&format!("-n 1 --by-shape {flags}"), input)
            .lines()
            .count()
    };
    let json = "{\"u\":\"ann\",\"text\":\"got 1\"}\n{\"u\":\"bo\",\"text\":\"g\\u006ft 22\"}\n\
                {\"u\":\"bo\",\"text\":\"lost 3\"}\n";
    assert_eq!(
        [
            count("--jsonl -g text", json),
            count("--jsonl -g u,text", json)
        ],
        [2, 3]
    );
    assert_eq!(count("--tsv -g 1,2", "a b\tc\na\tb c\n"), 2);
    assert_eq!(
        count("--tsv -g 1", &lines(500, |n| format!("id{n}\t{n}"))),
        1
    );
    // The quotes of CSV are no part of the text, so they hide nothing.
    assert_eq!(
        count("--csv", "1,got 1\n2,\"got 2\"\n3,\"lost, 3\"\n4,\"kept\"\n"),
        3
    );
}

#[test]
fn shapes_merge_and_a_state_names_their_rule() {
    let (scratch, log) = (Scratch::new(), log());
    let (first, second) = log.split_at(log.find("50 read").unwrap());
    sample_in(&scratch, "-n 1 --by-shape --save a", first);
    sample_in(&scratch, "-n 1 --by-shape --save b", second);
    sample_in(&scratch, "-n 1 -g 0 --save plain", second);
    let merged = sample_in(&scratch, "--merge a b --sort-groups --add-weight n", "");
    assert_eq!(kinds_and_counts(&merged), SORTED);

    let mut state = scratch.read("b");
    state.truncate(state.len() - 32);
    assert!(state.ends_with(&[1, 1]));
    *state.last_mut().unwrap() = 2;
    state.extend(sha2::Sha256::digest(&state));
    scratch.write("later", state);
    assert_eq!(
        sample_in(&scratch, "--merge --by-shape later", "")
            .lines()
            .count(),
        2
    );
    assert_refused_in(&scratch, "--merge a later", "", "by rule 2");
    assert_refused_in(&scratch, "--merge a plain", "", "--by-shape");
    assert_refused_in(
        &scratch,
        "--merge --by-shape plain",
        "",
        "cannot add --by-shape",
    );
}

#[test]
fn groups_are_sorted_within_each_window_and_kept_records_come_last() {
    let input = "20 a\n21 b\n22 b\n100 a\n3 c\n4 d\n5 d\n6 e\n7 !\n";
    let flags = "-n 2 -g 2 --every 10s --time 1 --time-unit s --sort-groups --keep 2=!";
    assert_eq!(
        numbers(&sample(flags, input)),
        [4, 5, 3, 6, 21, 22, 20, 100, 7]
    );
    let by_weight = sample("-n 1 -g 2 -r -w 1 --sort-groups", "1 a\n1 a\n5 b\n");
    assert_eq!(by_weight, "5 b\n1 a\n");
}

#[test]
fn flags_that_cannot_work_are_refused() {
    for (flags, why) in [
        ("-p 1 --by-shape", "need -n"),
        ("-n 1 --sort-groups", "needs -g or --by-shape"),
        ("-n 1 -g 2 -w 1 --sort-groups", "unless there is -r"),
        ("-n 1 -g 2 --sort-groups --save s", "sort when merging"),
        ("-n 1 --by-shape --method seek", "every group must be found"),
        (
            "-n 1 --by-shape --max-groups 2",
            "more groups than the limit",
        ),
    ] {
        assert_refused(flags, log(), why);
    }
}

#[test]
#[ignore = "needs the logs of ../shared"]
fn real_logs_show_nearly_every_kind_in_few_lines() {
    let (mut shown, mut lines_a_kind) = (Vec::new(), Vec::new());
    for name in "Apache BGL HDFS HealthApp Linux OpenSSH Spark Windows".split(' ') {
        let read = |suffix| std::fs::read(shared(&format!("logs/{name}.{suffix}"))).unwrap();
        let kinds = read("kinds");
        let kinds: Vec<_> = text(&kinds).lines().collect();
        let chosen = numbers(&sample("-n 1 -s 1 --by-shape --line-number", read("log")));
        let found = BTreeSet::from_iter(chosen.iter().map(|&line| kinds[line as usize - 1]));
        let all = BTreeSet::from_iter(&kinds).len() as f64;
        shown.push(found.len() as f64 / all);
        lines_a_kind.push(chosen.len() as f64 / all);
    }
    assert!(shown.iter().sum::<f64>() / 8.0 >= 0.97, "{shown:?}");
    lines_a_kind.sort_by(f64::total_cmp);
    assert!(
        lines_a_kind[3] + lines_a_kind[4] <= 2.0 * 1.2,
        "{lines_a_kind:?}"
    );
}
