//! Shares of picks in whole runs. Thousands of groups make one run thousands of trials.

use std::collections::BTreeMap;

use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::*;

const GROUPS: u32 = 4000;

/// Asserts that the lines that end in `mark` are the share `exact` of `output`, to within four
/// standard deviations, and that a sampler that gave the share `biased` would have failed.
#[track_caller]
fn assert_share(output: &str, mark: &str, exact: f64, biased: f64) {
    let picks = output.lines().count() as f64;
    let share = output.lines().filter(|line| line.ends_with(mark)).count() as f64 / picks;
    let tolerance = 4.0 * (exact * (1.0 - exact) / picks).sqrt();
    assert!((share - exact).abs() < tolerance, "{share} is not {exact}");
    assert!(
        (biased - exact).abs() > 2.0 * tolerance,
        "too few picks to tell"
    );
}

/// Asserts by Pearson's chi-squared test that `outcomes` follow the law `exact`, and that they are
/// enough to rule out the law `biased`.
#[track_caller]
pub fn assert_fits<T: Ord>(outcomes: &[T], exact: impl Fn(&T) -> f64, biased: impl Fn(&T) -> f64) {
    let mut counts = BTreeMap::new();
    for outcome in outcomes {
        *counts.entry(outcome).or_insert(0.0) += 1.0;
    }
    let p_value = |law: &dyn Fn(&T) -> f64| {
        let mass: f64 = counts.keys().map(|outcome| law(outcome)).sum();
        assert!((mass - 1.0).abs() < 1e-9, "some outcome never came");
        let deviations = counts.iter().map(|(outcome, count)| {
            let expected = law(outcome) * outcomes.len() as f64;
            (count - expected).powi(2) / expected
        });
        let freedom = counts.len() as f64 - 1.0;
        ChiSquared::new(freedom).unwrap().sf(deviations.sum())
    };
    let (exact, biased) = (p_value(&exact), p_value(&biased));
    assert!(
        exact > 1e-4 && biased < 1e-6,
        "p = {exact:e} and {biased:e}"
    );
}

/// Each of `rows` once for every group, with the groups interleaved.
fn grouped(rows: &[&str]) -> String {
    rows.iter()
        .map(|row| lines(GROUPS, |group| format!("{group} {row}")))
        .collect()
}

#[test]
fn groups_are_sampled_independently_in_every_design() {
    let input = grouped(&["1 x", "3 heavy", "1 x", "1 x", "2 last"]);
    // The input has no final newline.
    let picks = |flags| sample(&format!("-g 1 -s 1 {flags}"), input.trim_end());
    assert_share(&picks("-n 2"), "last", 1.0 / 5.0, 1.0 / 4.0);
    assert_share(&picks("-n 2 -r"), "last", 1.0 / 5.0, 1.0 / 4.0);
    assert_share(&picks("-n 1 -w 2"), "heavy", 3.0 / 8.0, 1.0 / 5.0);
    assert_share(&picks("-n 2 -w 2 -r"), "heavy", 3.0 / 8.0, 1.0 / 5.0);
}

#[test]
fn shards_count_in_proportion_to_their_records() {
    let scratch = Scratch::new();
    for design in ["", "-r", "-w 2", "-w 2 -r"] {
        sample_in(
            &scratch,
            &format!("-n 2 -g 1 -s a --save a {design}"),
            grouped(&["1 first"; 6]),
        );
        sample_in(
            &scratch,
            &format!("-n 2 -g 1 -s b --save b {design}"),
            grouped(&["1 second"; 2]),
        );
        // The seed of a shard, which a merge must not replay.
        assert_share(
            &sample_in(&scratch, "-n 2 -s a --merge a b", ""),
            "first",
            0.75,
            0.5,
        );
    }
}

#[test]
fn seeking_does_not_favour_long_lines_or_those_after_them() {
    let scratch = Scratch::new();
    scratch.write("one", lines(10_000, |_| "a rather long\nb".into()));
    scratch.write("two", "c\n".repeat(10_000));
    for flags in ["-n 4000", "-n 4000 -r"] {
        let output = run(
            &scratch,
            &format!("{flags} -s 1 --method seek --stats one two"),
            "",
        );
        assert!(text(&output.stderr).contains("method: seek"));
        assert_share(text(&output.stdout), "long", 1.0 / 3.0, 14.0 / 18.0);
        assert_share(text(&output.stdout), "b", 1.0 / 3.0, 14.0 / 18.0);
    }
}

#[test]
fn a_rate_decides_each_record_independently() {
    let chosen = numbers(&sample("-p 0.3 -s 1", seq(100_000)));
    let gaps: String = chosen
        .windows(2)
        .map(|pair| format!(" {}\n", pair[1] - pair[0]))
        .collect();
    // Skips drawn with the mean 1/p, a usual shortcut, give the biased shares.
    assert_share(&gaps, " 1", 0.3, 1.0 - (-0.3f64).exp());
    assert_share(&gaps, " 2", 0.21, 0.0);
}
