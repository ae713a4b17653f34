//! The seeded randomness behind `sample`, `split` and `draw`.
//!
//! What a seed gives is promised never to change. So every step from the seed to a value is
//! spelled out here and in docs/sample-randomness.md, and none is left to a platform's `ln` or to
//! a library's choice of algorithm.

mod distributions;
#[cfg(test)]
pub mod fit;
#[cfg(test)]
mod pinned_math;

use std::collections::BTreeSet;

use chacha20::ChaCha20Rng;
use rand_core::{Rng, SeedableRng};

pub use self::distributions::{Categorical, Geometric, Restaurant};
use super::dispatch::Dispatch;
use super::drbg::HmacDrbg;
use super::hash::Computable;

/// Names a stream without revealing it.
pub type StreamId = [u8; 16];

/// What a stream is for. Each purpose has its own, so that none replays the draws of another.
#[derive(Clone, Copy, Debug)]
pub enum Purpose<'a> {
    Sample,
    Seek,
    Pilot,
    Shuffle,
    Draw,
    Split,
    /// Merging in a state that descends from these streams.
    Merge(&'a BTreeSet<StreamId>),
}

impl Purpose<'_> {
    /// HMAC-DRBG joins the seed and this into one string. No label is the end of another, so two
    /// purposes never collide, whatever their seeds.
    fn personalization(self) -> Vec<u8> {
        let label = match self {
            Self::Sample => "hashkit sample",
            Self::Seek => "hashkit seek",
            Self::Pilot => "hashkit pilot",
            Self::Shuffle => "hashkit shuffle",
            Self::Draw => "hashkit draw",
            Self::Split => "hashkit split",
            Self::Merge(ancestors) => {
                let ids = ancestors.iter().flatten();
                return ids.chain(b"hashkit merge").copied().collect();
            }
        };
        label.into()
    }
}

#[derive(Clone, Debug)]
pub struct Seed {
    text: Vec<u8>,
    dispatch: Dispatch,
}

impl Seed {
    /// Without `text`, 128 bits from the operating system, in hex so that they can be typed back.
    pub fn new(text: Option<&[u8]>, dispatch: Dispatch) -> Result<Self, getrandom::Error> {
        let text = match text {
            Some(text) => text.to_vec(),
            None => format!("{:016x}{:016x}", getrandom::u64()?, getrandom::u64()?).into(),
        };
        Ok(Self { text, dispatch })
    }

    pub fn text(&self) -> &[u8] {
        &self.text
    }

    /// The ChaCha20 stream under a key from HMAC-DRBG, which is itself several times slower.
    pub fn stream(&self, purpose: Purpose) -> Random {
        let personalization = purpose.personalization();
        let variant = Computable::SHA256;
        let mut drbg = HmacDrbg::new(variant, self.dispatch, &self.text, b"", &personalization);
        let mut output = [0; 48];
        drbg.generate(&mut output, b"")
            .expect("a first, short request is within every limit");
        Random {
            words: ChaCha20Rng::from_seed(std::array::from_fn(|index| output[index])),
            id: std::array::from_fn(|index| output[32 + index]),
        }
    }
}

/// One stream of 64-bit words, and the elementary distributions made from them.
#[derive(Debug)]
pub struct Random {
    words: ChaCha20Rng,
    id: StreamId,
}

impl Random {
    #[cfg(test)]
    pub fn for_test(seed: u8) -> Self {
        let seed = Seed::new(Some(&[seed]), Dispatch::detect()).unwrap();
        seed.stream(Purpose::Sample)
    }

    pub fn id(&self) -> StreamId {
        self.id
    }

    #[inline]
    pub fn word(&mut self) -> u64 {
        self.words.next_u64()
    }

    /// Uniform on 0..bound, by Lemire's method: the high half of word × bound, drawn again
    /// when the low half falls among the few values that would favour some results.
    #[inline]
    pub fn below(&mut self, bound: u64) -> u64 {
        loop {
            let product = u128::from(self.word()) * u128::from(bound);
            let low = product as u64;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (product >> 64) as u64;
            }
        }
    }

    /// Uniform on 0..=most.
    pub fn up_to(&mut self, most: u64) -> u64 {
        match most.checked_add(1) {
            Some(bound) => self.below(bound),
            None => self.word(),
        }
    }

    /// Uniform on [0, 1), in steps of 2^−53.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.word() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Uniform on (0, 1): an odd multiple of 2^−53, so that its logarithm is finite and not zero.
    #[inline]
    pub fn open_unit(&mut self) -> f64 {
        (self.word() >> 11 | 1) as f64 / (1u64 << 53) as f64
    }

    /// Exponential with mean 1.
    #[inline]
    pub fn exponential(&mut self) -> f64 {
        -libm::log(self.open_unit())
    }

    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    /// Makes the first `count` items a uniform choice from all, in uniform order (Fisher–Yates).
    pub fn shuffle_front<T>(&mut self, items: &mut [T], count: usize) {
        for index in 0..count {
            let later = self.below((items.len() - index) as u64) as usize;
            items.swap(index, index + later);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::fit::{Law, assert_fits_unlike};
    use super::*;

    fn uniform_law(outcomes: u64) -> Law<u64> {
        (0..outcomes)
            .map(|outcome| (outcome, 1.0 / outcomes as f64))
            .collect()
    }

    #[test]
    fn every_purpose_has_a_stream_of_its_own() {
        let seed = Seed::new(Some(b"0"), Dispatch::detect()).unwrap();
        let (one, other) = (BTreeSet::from([[1; 16]]), BTreeSet::from([[2; 16]]));
        let purposes = [
            Purpose::Sample,
            Purpose::Seek,
            Purpose::Pilot,
            Purpose::Shuffle,
            Purpose::Draw,
            Purpose::Split,
            Purpose::Merge(&one),
            Purpose::Merge(&other),
        ];
        let first_words = BTreeSet::from(purposes.map(|purpose| seed.stream(purpose).word()));
        assert_eq!(first_words.len(), purposes.len());
    }

    #[test]
    fn a_bound_near_the_word_size_has_no_modulo_bias() {
        const BOUND: u64 = 3 << 62;
        let law = uniform_law(3);
        assert_fits_unlike(&law, |r| r.below(BOUND) >> 62, |r| (r.word() % BOUND) >> 62);
        let unrejected = |r: &mut Random| ((u128::from(r.word()) * u128::from(BOUND)) >> 64) as u64;
        assert_fits_unlike(&law, |r| r.below(BOUND) % 3, |r| unrejected(r) % 3);
    }

    #[test]
    fn reals_and_chances_are_uniform() {
        let law = uniform_law(20);
        let skewed = |random: &mut Random| (random.unit().powf(1.1) * 20.0) as u64;
        assert_fits_unlike(&law, |random| (random.unit() * 20.0) as u64, skewed);
        assert_fits_unlike(&law, |random| (random.open_unit() * 20.0) as u64, skewed);
        let law = Law::from([(true, 0.3), (false, 0.7)]);
        assert_fits_unlike(
            &law,
            |random| random.chance(0.3),
            |random| random.chance(0.33),
        );
    }

    #[test]
    fn every_order_is_equally_likely() {
        let orders = [123, 132, 213, 231, 312, 321];
        let law = orders.map(|order| (order, 1.0 / 6.0)).into();
        let number = |[a, b, c]: [u32; 3]| a * 100 + b * 10 + c;
        let exact = |random: &mut Random| {
            let mut items = [1, 2, 3];
            random.shuffle_front(&mut items, 3);
            number(items)
        };
        let swap_with_any = |random: &mut Random| {
            let mut items = [1, 2, 3];
            (0..3).for_each(|index| items.swap(index, random.below(3) as usize));
            number(items)
        };
        assert_fits_unlike(&law, exact, swap_with_any);
    }
}
