//! `--folds`, `--take`, `--to rest` and `--shuffle`.

use super::*;
use crate::sample::{lines, numbers, seq};

/// The numbers in the files `f1` to `fN`, after a run that must succeed.
#[track_caller]
pub fn numbered_parts(flags: &str, count: usize, stdin: &str) -> Vec<Vec<u32>> {
    let scratch = Scratch::new();
    scratch.output_of(&format!("split {flags}"), stdin);
    assert_eq!(crate::support::names_in(scratch.root()).len(), count);
    (1..=count)
        .map(|part| numbers(text(&scratch.read(format!("f{part}")))))
        .collect()
}

#[track_caller]
pub fn assert_rejoin(parts: &[Vec<u32>], count: u32) {
    let mut all = parts.concat();
    all.sort_unstable();
    assert!(all.into_iter().eq(1..=count));
}

#[test]
fn folds_are_equal_in_every_group_and_rejoin_to_the_input() {
    let input = lines(1001, |n| format!("{n} {}", n % 4));
    for (flags, groups) in [("", 1), ("-g 2", 4)] {
        for count in [1, 3, 7, 300] {
            let folds = numbered_parts(&format!("{flags} --folds {count} f{{}}"), count, &input);
            assert_rejoin(&folds, 1001);
            for group in 0..groups {
                let size = |fold: &Vec<u32>| fold.iter().filter(|&n| n % groups == group).count();
                let sizes = || folds.iter().map(size);
                assert!(
                    sizes().max().unwrap() - sizes().min().unwrap() <= 1,
                    "{flags} {count}"
                );
            }
        }
    }
}

#[test]
fn keyed_folds_are_the_parts_of_equal_shares() {
    let input = lines(2000, |n| format!("{n} user{}", n % 300));
    let parts = split("-k 2", ["25%"; 4], &input).map(|part| numbers(&part));
    assert_eq!(numbered_parts("-k 2 --folds 4 f{}", 4, &input), parts);
}

#[test]
fn take_is_exact_and_rest_gets_what_is_left() {
    for (flags, sizes) in [
        ("--take 7 f1 --take 0 f2 --to rest f3", [7, 0, 93]),
        ("--to rest f1 --take 10 f2 --to 25% f3", [65, 10, 25]),
        ("--take 60 f1 --take 40 f2 --to rest f3", [60, 40, 0]),
        ("-g 2 --to 10% f1 --to rest f2 --to 20% f3", [10, 70, 20]),
    ] {
        let parts = numbered_parts(flags, 3, &lines(100, |n| format!("{n} {}", n % 2)));
        assert_eq!(Vec::from_iter(parts.iter().map(Vec::len)), sizes, "{flags}");
        assert_rejoin(&parts, 100);
    }
    assert_eq!(
        numbered_parts("-k 1 --to 30% f1 --to rest f2", 2, &seq(500)),
        numbered_parts("-k 1 --to 30% f1 --to 70% f2", 2, &seq(500))
    );
}

#[test]
fn shuffling_changes_the_order_of_each_part_and_not_its_records() {
    let order = numbers(&Scratch::new().output_of("shuffle -s 1", seq(3000)));
    for (flags, seed) in [("", "-s 1"), ("-k 1", ""), ("-k 1 --balance", "-s 1")] {
        let flags = format!("{flags} --to 70% f1 --to rest f2");
        let mut expected = numbered_parts(&format!("{flags} {seed}"), 2, &seq(3000));
        for part in &mut expected {
            *part = order
                .iter()
                .copied()
                .filter(|n| part.binary_search(n).is_ok())
                .collect();
        }
        for memory in ["1G", "1K"] {
            let flags = format!("{flags} -s 1 --shuffle --memory {memory}");
            assert!(numbered_parts(&flags, 2, &seq(3000)) == expected, "{flags}");
        }
    }
}

/// A failure here is a broken promise, never a value to update.
#[test]
fn seeded_folds_and_takes_are_pinned() {
    let parts = |flags| format!("{:?}", numbered_parts(flags, 3, &seq(10)));
    assert_eq!(
        parts("-s 42 --folds 3 f{}"),
        "[[2, 4, 5, 10], [3, 6, 7], [1, 8, 9]]"
    );
    assert_eq!(
        parts("-s 42 --take 2 f1 --to 35% f2 --to rest f3"),
        "[[3, 6], [2, 4, 5, 10], [1, 7, 8, 9]]"
    );
}

#[test]
fn a_bad_number_or_pattern_is_refused() {
    for (flags, why) in [
        ("0 f{}", "from 1 to 10000"),
        ("10001 f{}", "from 1 to 10000"),
        ("f{} 3", "from 1 to 10000"),
        ("3 f", "needs {}"),
        ("3 f{}/a", "f1/a: "),
    ] {
        Scratch::new().assert_fails(&format!("split --folds {flags}"), "1\n", why);
    }
}

#[test]
#[cfg(unix)]
fn more_folds_than_descriptors_work_or_are_refused_at_once() {
    let scratch = Scratch::new();
    let script = "ulimit -n 32; yes | hashkit split --folds 100 f{}";
    let run = scratch.shell(script).assert().code(2);
    assert!(text(&run.get_output().stderr).contains("ulimit -n"));
    let script = "ulimit -Sn 32; seq 100 | hashkit split --folds 100 f{} && cat f* | sort -n";
    scratch.shell(script).assert().success().stdout(seq(100));
}
