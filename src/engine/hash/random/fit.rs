//! The goodness-of-fit test behind every distribution test of the engine.
//!
//! A sampler's outcomes are compared with their exact probabilities by a chi-squared test. Each
//! test also supplies a slightly biased sampler that must fail, which shows that it could catch a
//! bug.

use std::collections::BTreeMap;
use std::fmt::Debug;

use proptest::test_runner::{Config, RngSeed};
use statrs::distribution::{ChiSquared, ContinuousCDF};

use super::Random;

/// A probability mass function (PMF), or "law": the exact probability of each possible outcome.
pub type Law<T> = BTreeMap<T, f64>;

const TRIALS: u32 = 20_000;

/// Makes a property test try the same cases on every run.
pub fn seeded_cases(cases: u32) -> Config {
    Config {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    }
}

/// Asserts that the sampler `exact` fits the distribution `law`, and that the same test has the
/// statistical power to reject the sampler `biased`.
#[track_caller]
pub fn assert_fits_unlike<T: Ord + Debug>(
    law: &Law<T>,
    exact: impl FnMut(&mut Random) -> T,
    biased: impl FnMut(&mut Random) -> T,
) {
    let total: f64 = law.values().sum();
    assert!((total - 1.0).abs() < 1e-6, "the law sums to {total}");
    let (exact, biased) = (p_value(law, exact), p_value(law, biased));
    assert!(exact > 1e-4, "the sampler does not fit: p = {exact:e}");
    assert!(biased < 1e-6, "a biased sampler fits too: p = {biased:e}");
}

/// Returns the p-value of Pearson's chi-squared test, or 0 if `draw` produces an outcome that is
/// not in `law`.
fn p_value<T: Ord>(law: &Law<T>, mut draw: impl FnMut(&mut Random) -> T) -> f64 {
    let mut random = Random::for_test(1);
    let mut counts = BTreeMap::new();
    for _ in 0..TRIALS {
        *counts.entry(draw(&mut random)).or_insert(0.0) += 1.0;
    }
    if !counts.keys().all(|outcome| law.contains_key(outcome)) {
        return 0.0;
    }
    let deviation = |(outcome, mass): (&T, &f64)| {
        let expected = mass * f64::from(TRIALS);
        (counts.get(outcome).unwrap_or(&0.0) - expected).powi(2) / expected
    };
    let statistic: f64 = law.iter().map(deviation).sum();
    ChiSquared::new(law.len() as f64 - 1.0)
        .unwrap()
        .sf(statistic)
}

/// Returns the exact distribution of a weighted sample of `size` successive draws, with replacement
/// if `replace` is set. Each outcome is a sorted list of indices into `weights`.
pub fn law_of_draws(weights: &[f64], size: usize, replace: bool) -> Law<Vec<usize>> {
    let mut law = Law::from([(Vec::new(), 1.0)]);
    for _ in 0..size {
        let mut next = Law::new();
        for (drawn, mass) in law {
            let open = |index: &usize| weights[*index] > 0.0 && (replace || !drawn.contains(index));
            let candidates = || (0..weights.len()).filter(open);
            let total: f64 = candidates().map(|index| weights[index]).sum();
            for index in candidates() {
                let mut drawn = [&drawn[..], &[index]].concat();
                drawn.sort_unstable();
                *next.entry(drawn).or_insert(0.0) += mass * weights[index] / total;
            }
        }
        law = next;
    }
    law
}
