//! Shares of a whole, such as `80%` or `0.8`.
//!
//! They are held as exact decimal fractions, so that 70%, 20% and 10% add up to exactly 100%, which
//! as floats they would not.

use std::str::FromStr;

use super::decimal::{Scaled, scaled};
use crate::engine::hash::random::Random;

/// The decimal places of a share. With 18, a share fits in 64 bits, and so its product with any
/// count of records fits in 128.
const PLACES: i64 = 18;
const WHOLE: u64 = 10u64.pow(PLACES as u32);

/// A fraction from 0 to 1, in units of 10^−18.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Share(u64);

#[derive(Debug, PartialEq, thiserror::Error)]
pub enum ShareError {
    #[error("expected a fraction from 0 to 1, or a percentage such as 80%")]
    NotAShare,
    #[error("a share can have at most {PLACES} decimal places")]
    TooFine,
    #[error("the shares add up to {percent}%, which is more than 100%")]
    TooMuch { percent: String },
}

impl FromStr for Share {
    type Err = ShareError;

    fn from_str(text: &str) -> Result<Self, ShareError> {
        let (number, places) = match text.strip_suffix('%') {
            Some(percent) => (percent, PLACES - 2),
            None => (text, PLACES),
        };
        let number = number.strip_prefix('+').unwrap_or(number);
        match scaled(number.as_bytes(), places).filter(|it| it.units <= WHOLE.into()) {
            None => Err(ShareError::NotAShare),
            Some(Scaled { inexact: true, .. }) => Err(ShareError::TooFine),
            Some(Scaled { units, .. }) => Ok(Self(units as u64)),
        }
    }
}

impl Share {
    fn nearest_float(self) -> f64 {
        // Parsing text rounds once. Converting to a float and dividing would round twice.
        let text = format!("{}e-{PLACES}", self.0);
        text.parse().expect("digits and an exponent are a number")
    }
}

/// Returns 1/`rate` and 1/(1 − `rate`). They are computed from the shortest decimal form of `rate`
/// where that is a valid share, because in floats 1/(1 − 0.8) is not 5.
pub fn reciprocals(rate: f64) -> [f64; 2] {
    match rate.to_string().parse() {
        Ok(Share(units)) => [units, WHOLE - units].map(|units| WHOLE as f64 / units as f64),
        Err(_) => [1.0 / rate, 1.0 / (1.0 - rate)],
    }
}

/// The shares of the parts of a split, held as running totals. The last total is at most 1.
#[derive(Clone, Debug)]
pub struct Shares {
    /// In units of 1/`whole`.
    totals: Vec<u64>,
    whole: u64,
}

impl Shares {
    pub fn new(shares: &[Share]) -> Result<Self, ShareError> {
        let total: u128 = shares.iter().map(|share| u128::from(share.0)).sum();
        if total > WHOLE.into() {
            let one = u128::from(WHOLE / 100);
            let percent = format!("{}.{:016}", total / one, total % one);
            let percent = percent.trim_end_matches('0').trim_end_matches('.').into();
            return Err(ShareError::TooMuch { percent });
        }
        let running = shares.iter().scan(0, |total, share| {
            *total += share.0;
            Some(*total)
        });
        Ok(Self {
            totals: running.collect(),
            whole: WHOLE,
        })
    }

    /// Returns `parts` equal shares, which leave no remainder. `parts` must not be 0.
    pub fn equal(parts: u32) -> Self {
        Self {
            totals: (1..=parts.into()).collect(),
            whole: parts.into(),
        }
    }

    /// Returns the float nearest to each running total.
    pub fn boundaries(&self) -> impl Iterator<Item = f64> {
        self.totals.iter().map(|&total| self.nearest_float(total))
    }

    /// Returns each share as a float, and then the remainder, which may be 0.
    pub fn with_remainder(&self) -> Vec<f64> {
        let starts = [&0].into_iter().chain(&self.totals);
        let ends = self.totals.iter().chain([&self.whole]);
        (starts
            .zip(ends)
            .map(|(start, end)| self.nearest_float(end - start)))
        .collect()
    }

    fn nearest_float(&self, units: u64) -> f64 {
        match self.whole {
            WHOLE => Share(units).nearest_float(),
            whole => units as f64 / whole as f64,
        }
    }

    /// Returns the most of `records` that [`Self::apportion`] can give to all the parts together.
    pub fn most_of(&self, records: u64) -> u64 {
        let total = self.totals.last().copied().unwrap_or(0);
        (u128::from(records) * u128::from(total)).div_ceil(self.whole.into()) as u64
    }

    /// Divides `records` among the parts, and returns the running totals of their sizes.
    ///
    /// For n records and a running share C, the total is ⌊nC + U⌋, where one uniform U in [0, 1)
    /// serves all parts. So each size is rounded up or down at random, and is exact on average. U
    /// is drawn in steps of 10^−18, which loses nothing if nC is a multiple of that step, as it is
    /// for decimal shares.
    pub fn apportion(&self, records: u64, random: &mut Random) -> impl Iterator<Item = u64> {
        let (offset, whole) = (random.below(WHOLE), u128::from(self.whole));
        self.totals.iter().map(move |&total| {
            let exact = u128::from(records) * u128::from(total);
            let rounds_up = exact % whole * u128::from(WHOLE) >= u128::from(WHOLE - offset) * whole;
            (exact / whole) as u64 + u64::from(rounds_up)
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn shares(texts: &[&str]) -> Result<Shares, ShareError> {
        Shares::new(
            &texts
                .iter()
                .map(|text| text.parse().unwrap())
                .collect::<Vec<_>>(),
        )
    }

    #[test]
    fn totals_are_exact_where_floats_are_not() {
        let totals = shares(&["0.1", "20%", "7e-1"]).unwrap();
        let floats: Vec<_> = totals.boundaries().collect();
        assert_eq!(floats, [0.1, 0.3, 1.0]);
        let percent = "100.0000000000000001".into();
        assert_eq!(
            shares(&["1", "1e-18"]).unwrap_err(),
            ShareError::TooMuch { percent }
        );
        assert_eq!("1e-19".parse::<Share>(), Err(ShareError::TooFine));
        assert_eq!("80".parse::<Share>(), Err(ShareError::NotAShare));
    }

    #[test]
    fn the_largest_count_is_apportioned_whole() {
        let fifths = shares(&["20%", "80%"]).unwrap();
        let ends: Vec<_> = fifths
            .apportion(u64::MAX, &mut Random::for_test(0))
            .collect();
        assert_eq!(ends, [u64::MAX / 5, u64::MAX]);
    }

    #[test]
    fn reciprocals_of_round_rates_are_round() {
        assert_eq!(reciprocals(0.8), [1.25, 5.0]);
        assert_eq!(reciprocals(0.9999)[1], 10_000.0);
        assert_eq!(reciprocals(0.5f64.powi(80)), [2f64.powi(80), 1.0]);
    }
}
