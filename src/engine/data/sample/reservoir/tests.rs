//! Tests every reservoir, alone and merged, against the exact distribution of its possible samples.
//! Each such test also runs a biased sampler, to show that it would notice the bias.

use super::*;
use crate::engine::hash::random::fit::{assert_fits_unlike, law_of_draws};

const UNEQUAL: [f64; 7] = [0.0, 1.0, 5.0, 0.0, 2.0, 1.0, 3.0];
const EQUAL: [f64; 7] = [1.0; 7];

fn spec(size: u64, replace: bool, weighted: bool) -> ReservoirSpec {
    ReservoirSpec {
        size,
        replace,
        weighted,
    }
}

/// Returns a reservoir that has been offered records with `weights`, and with ids from `first` up.
fn fill(spec: ReservoirSpec, weights: &[f64], first: usize, random: &mut Random) -> Reservoir {
    let mut reservoir = Reservoir::new(spec);
    let mut index = 0;
    loop {
        index += reservoir.pass(match spec.weighted {
            true => Batch::Weighted(&weights[index..]),
            false => Batch::Equal(weights.len() - index),
        });
        let Some(&weight) = weights.get(index) else {
            return reservoir;
        };
        let id = (first + index) as RecordId;
        reservoir.admit(id, weight, spec.size, random).unwrap();
        index += 1;
    }
}

fn chosen(mut reservoir: Reservoir) -> Vec<usize> {
    let mut ids = Vec::new();
    reservoir.visit_ids(|id| ids.push(*id as usize));
    ids.sort_unstable();
    ids
}

/// Algorithm R, or with `error` 1 its classic off-by-one.
fn algorithm_r(size: usize, records: usize, error: u64, random: &mut Random) -> Vec<usize> {
    let mut slots: Vec<usize> = (0..size).collect();
    for seen in size..records {
        if let Some(slot) = slots.get_mut(random.below(seen as u64 + 1 - error) as usize) {
            *slot = seen;
        }
    }
    slots.sort_unstable();
    slots
}

#[test]
fn uniform_makes_every_subset_equally_likely_as_algorithm_r_does() {
    // Fifty records take a reservoir of one or two past the crossover to Algorithm Z.
    for (size, records) in [(3, 7), (1, 50), (2, 50)] {
        let weights = vec![1.0; records];
        let law = law_of_draws(&weights, size, false);
        let off_by_one = |random: &mut Random| algorithm_r(size, records, 1, random);
        let spec = spec(size as u64, false, false);
        assert_fits_unlike(&law, |r| chosen(fill(spec, &weights, 0, r)), off_by_one);
        assert_fits_unlike(&law, |r| algorithm_r(size, records, 0, r), off_by_one);
    }
}

#[test]
fn weights_are_followed_at_any_scale() {
    let tilted = [0.0, 1.3, 5.0, 0.0, 2.0, 1.0, 3.0];
    for replace in [false, true] {
        let law = law_of_draws(&UNEQUAL, 2, replace);
        let spec = spec(2, replace, true);
        for scale in [1.0, 1e-9, 1e18, 1e-310, 1e307] {
            let weights = UNEQUAL.map(|weight| weight * scale);
            assert_fits_unlike(
                &law,
                |random| chosen(fill(spec, &weights, 0, random)),
                |random| chosen(fill(spec, &tilted, 0, random)),
            );
        }
    }
}

#[test]
fn a_thousand_equal_weights_favour_no_position() {
    let law = (0..10).map(|tenth| (tenth, 0.1)).collect();
    let tenth_of_a_pick = |weights: &[f64], random: &mut Random| {
        let sample = chosen(fill(spec(8, false, true), weights, 0, random));
        sample[random.below(8) as usize] / 100
    };
    let rising: Vec<f64> = (0..1000).map(|index| 3000.0 + f64::from(index)).collect();
    assert_fits_unlike(
        &law,
        |random| tenth_of_a_pick(&[1.0; 1000], random),
        |random| tenth_of_a_pick(&rising, random),
    );
}

#[test]
fn equal_weights_with_replacement_are_independent_draws() {
    assert_fits_unlike(
        &law_of_draws(&EQUAL, 3, true),
        |random| chosen(fill(spec(3, true, false), &EQUAL, 0, random)),
        |random| chosen(fill(spec(3, false, false), &EQUAL, 0, random)),
    );
}

#[test]
fn a_total_weight_beyond_the_floats_is_an_error() {
    let random = &mut Random::for_test(0);
    let mut reservoir = fill(spec(2, true, true), &[1.7e308], 0, random);
    assert_eq!(reservoir.pass(Batch::Weighted(&[1.7e308])), 0);
    let outcome = reservoir.admit(1, 1.7e308, 2, random);
    assert!(matches!(outcome, Err(SampleError::WeightOverflow)));
}

#[test]
fn merged_shards_are_a_sample_of_their_union() {
    for (replace, weighted) in [(false, false), (false, true), (true, false), (true, true)] {
        let weights = if weighted { UNEQUAL } else { EQUAL };
        // The shards are saved larger than they are merged; one is empty and one is short.
        let (saved, merged) = (spec(3, replace, weighted), spec(2, replace, weighted));
        let exact = |random: &mut Random| {
            let mut union = Reservoir::new(merged);
            for shard in [0..5, 5..5, 5..7] {
                let shard = fill(saved, &weights[shard.clone()], shard.start, random);
                union.merge(shard, 2, random).unwrap();
            }
            chosen(union)
        };
        let sample_of_samples = |random: &mut Random| {
            let mut pool = chosen(fill(merged, &weights[..5], 0, random));
            pool.extend(chosen(fill(merged, &weights[5..], 5, random)));
            random.shuffle_front(&mut pool, 2);
            vec![pool[0].min(pool[1]), pool[0].max(pool[1])]
        };
        let law = law_of_draws(&weights, 2, replace);
        assert_fits_unlike(&law, exact, sample_of_samples);
    }
}
