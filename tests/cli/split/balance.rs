//! `-k` with `--balance`.

use std::collections::BTreeMap;

use super::folds::{assert_rejoin, numbered_parts};
use super::*;
use crate::sample::lines;
use crate::support::peer;

/// A few users have most of the records, and each favours one label.
fn user_and_label(record: u32) -> (u32, u32) {
    let user = 100_000 / (record + 600);
    (user, [user % 3, user % 3, record % 2][record as usize % 3])
}

fn skewed(records: u32) -> String {
    lines(records, |n| {
        format!("{n} u{} {}", user_and_label(n).0, user_and_label(n).1)
    })
}

#[test]
fn no_user_is_in_two_parts_and_every_share_is_near_its_target() {
    for (group, labels) in [("", 0..0), ("-g 3", 0..3)] {
        let flags = format!("-s 1 -k 2 --balance {group} --to 60% f1 --to 25% f2 --to rest f3");
        let parts = numbered_parts(&flags, 3, &skewed(6000));
        assert_rejoin(&parts, 6000);
        let mut part_of_user = BTreeMap::new();
        for (index, (part, target)) in parts.iter().zip([0.6, 0.25, 0.15]).enumerate() {
            for &record in part {
                assert_eq!(
                    *part_of_user
                        .entry(user_and_label(record).0)
                        .or_insert(index),
                    index
                );
            }
            for label in labels.clone().map(Some).chain([None]) {
                let has_label = |n: &u32| label.is_none_or(|it| it == user_and_label(*n).1);
                let found = part.iter().copied().filter(has_label).count() as f64;
                let wanted = target * (1..=6000).filter(has_label).count() as f64;
                assert!(
                    (found - wanted).abs() <= 2.0,
                    "{label:?}: {found} for {wanted}"
                );
            }
        }
    }
}

#[test]
fn the_seed_alone_decides() {
    let parts = |flags| {
        numbered_parts(
            &format!("{flags} -k 2 --balance -g 3 --folds 3 f{{}}"),
            3,
            &skewed(900),
        )
    };
    assert!(parts("-s 1 -j1") == parts("-s 1 -j4") && parts("-s 1") != parts("-s 2"));
}

#[test]
fn a_remainder_is_dropped_and_too_few_keys_leave_a_part_empty() {
    let sizes = |flags, count, input: &str| {
        let parts = numbered_parts(&format!("-k 2 --balance {flags}"), count, input);
        Vec::from_iter(parts.iter().map(Vec::len))
    };
    assert_eq!(
        sizes("--to 30% f1", 1, &lines(100, |n| format!("{n} {}", n % 10))),
        [30]
    );
    assert_eq!(sizes("--to 20% f1 --to 80% f2", 2, "1 a\n2 a\n"), [0, 2]);
    assert_eq!(sizes("--folds 2 f{}", 2, ""), [0, 0]);
}

/// A failure here is a broken promise, never a value to update.
#[test]
fn a_seeded_balance_is_pinned() {
    let input = lines(16, |n| format!("{n} {} {}", n * n % 11, n % 2));
    let parts = numbered_parts("-s 42 -k 2 -g 3 --balance --folds 2 f{}", 2, &input);
    assert_eq!(parts[1], [2, 5, 6, 9, 11, 13, 16]);
    let parts = numbered_parts("-s 42 -k 2 -g 3 --balance --folds 5 f{}", 5, &skewed(6000));
    assert_eq!(
        Vec::from_iter(parts.iter().map(|part| part.iter().sum::<u32>())),
        [3935936, 3727789, 3263622, 3238191, 3837462]
    );
}

#[test]
#[ignore = "needs scikit-learn"]
fn skewed_data_is_split_at_least_as_evenly_as_by_stratified_group_k_fold() {
    let scratch = Scratch::new();
    scratch.write("compare.py", include_str!("compare_folds.py"));
    let script = format!("'{}' compare.py", peer("learn-python").display());
    scratch.shell(&script).assert().success();
}
