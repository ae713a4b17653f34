//! The seeded randomness behind `sample`, `split`, `shuffle` and `draw`.
//!
//! A [`Seed`] and a [`Purpose`] go through HMAC-DRBG to key a ChaCha20 stream, [`Random`], which
//! draws uniform and exponential values. [`distributions`] builds the others on it. Two modules
//! serve only tests: `fit` checks distributions, and `pinned_math` checks libm.
//!
//! hashkit promises that a seed's output never changes. So every step from the seed to a value is
//! written out here and in docs/sample-randomness.md, and none is left to a platform's `ln` or to a
//! library's choice of algorithm.

mod distributions;
#[cfg(test)]
pub mod fit;
#[cfg(test)]
mod pinned_math;

use std::collections::BTreeSet;

use chacha20::ChaCha20Rng;
use rand_core::{Rng, SeedableRng};

pub use self::distributions::{Categorical, Geometric, Restaurant};
use crate::engine::hash::Keyable;
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::drbg::HmacDrbg;

/// Identifies a stream without revealing its key or its output.
pub type StreamId = [u8; 16];

/// What a stream is used for. Each purpose gets an independent stream from the same seed (domain
/// separation), so that none repeats the draws of another.
#[derive(Clone, Copy, Debug)]
pub enum Purpose<'a> {
    /// Sampling while streaming the input.
    Sample,
    /// The probes of a sample that seeks.
    Seek,
    /// The trial reads that decide whether to seek.
    Pilot,
    /// The order of a sample.
    Shuffle,
    Draw,
    Split,
    /// The search for a balanced split.
    Balance,
    /// The word that each record of a whole input is sorted by, to shuffle it.
    Order,
    /// The order of the records that drew this same word.
    Tie(u64),
    /// Merging in a saved state that was drawn from these streams.
    Merge(&'a BTreeSet<StreamId>),
}

impl Purpose<'_> {
    /// Returns the personalization string for HMAC-DRBG, which appends it to the seed. No label is
    /// a suffix of another, so two purposes never produce the same input, whatever their seeds.
    fn personalization(self) -> Vec<u8> {
        let label = match self {
            Self::Sample => "hashkit sample",
            Self::Seek => "hashkit seek",
            Self::Pilot => "hashkit pilot",
            Self::Shuffle => "hashkit shuffle",
            Self::Draw => "hashkit draw",
            Self::Split => "hashkit split",
            Self::Balance => "hashkit balance",
            Self::Order => "hashkit order",
            Self::Tie(word) => return [&word.to_le_bytes()[..], b"hashkit tie"].concat(),
            Self::Merge(ancestors) => {
                let ids = ancestors.iter().flatten();
                return ids.chain(b"hashkit merge").copied().collect();
            }
        };
        label.into()
    }
}

/// The text from which all of a command's random streams are derived.
#[derive(Clone, Debug)]
pub struct Seed {
    text: Vec<u8>,
    dispatch: Dispatch,
}

impl Seed {
    /// Uses `text` as the seed. Without it, takes 128 bits from the operating system, written in
    /// hex so that the user can pass them back as a seed.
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

    /// Returns the stream for `purpose`: ChaCha20 under a key from HMAC-DRBG. The DRBG only derives
    /// the key and the stream's id, because it is several times slower than ChaCha20.
    pub fn stream(&self, purpose: Purpose) -> Random {
        let personalization = purpose.personalization();
        let variant = Keyable::SHA256;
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

    /// Returns a uniform integer in `0..bound`, by Lemire's method: the result is the high half of
    /// word × bound. The word is redrawn if the low half is one of the few values that would bias
    /// the result.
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

    /// Returns a uniform integer in `0..=most`.
    pub fn up_to(&mut self, most: u64) -> u64 {
        match most.checked_add(1) {
            Some(bound) => self.below(bound),
            None => self.word(),
        }
    }

    /// Returns a uniform value in [0, 1), in steps of 2^−53.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.word() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// Returns a uniform value in (0, 1). It is an odd multiple of 2^−53, so its logarithm is
    /// finite and not zero.
    #[inline]
    pub fn open_unit(&mut self) -> f64 {
        (self.word() >> 11 | 1) as f64 / (1u64 << 53) as f64
    }

    /// Returns a value from the exponential distribution with mean 1.
    #[inline]
    pub fn exponential(&mut self) -> f64 {
        -libm::log(self.open_unit())
    }

    /// Returns true with the given probability (a Bernoulli trial).
    #[inline]
    pub fn chance(&mut self, probability: f64) -> bool {
        self.unit() < probability
    }

    /// Moves a uniform sample of `count` items to the front, in random order (a partial
    /// Fisher–Yates shuffle).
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
            Purpose::Balance,
            Purpose::Order,
            Purpose::Tie(0),
            Purpose::Tie(1),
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
