//! Parsers, defaults and messages for the values of flags such as `-n`, `-p`, `-k` and `--seed`.

use std::ffi::{OsStr, OsString};
use std::time::Duration;

use anyhow::Context as _;

use super::field_list;
use crate::engine::data::key::KeyHasher;
use crate::engine::data::records::FieldName;
use crate::engine::data::records::weight::is_written_zero;
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::random::Seed;
use crate::engine::io::input::Input;

pub const SALT_WITHOUT_KEY: &str =
    "--salt needs -k, whose hash it changes (to repeat a random sample, use --seed)";
pub const EMPTY_SALT: &str =
    "the salt is empty, which is the same as no --salt; was a variable unset?";
pub const KEY_WITH_SEED: &str = "-k and --seed cannot combine: keys are hashed, not drawn (for another set of keys, use --salt)";

/// Returns the seed of `--seed`, or a random one. An empty seed is refused: it usually comes from
/// an unset variable, and would give every run of the script the same draws.
pub fn random_seed(text: Option<&OsStr>, dispatch: Dispatch) -> anyhow::Result<Seed> {
    if text.is_some_and(OsStr::is_empty) {
        anyhow::bail!("the seed is empty; was a variable unset?");
    }
    Seed::new(text.map(OsStr::as_encoded_bytes), dispatch).context("cannot get a random seed")
}

pub fn inputs(files: Vec<OsString>) -> Vec<Input> {
    match files.is_empty() {
        true => vec![Input::Stdin],
        false => files.into_iter().map(Input::from_operand).collect(),
    }
}

/// Returns the field of `-k`, if given, and its hasher under `--salt`.
pub fn key(
    given: &[OsString],
    salt: Option<&OsStr>,
    dispatch: Dispatch,
) -> Option<(FieldName, KeyHasher)> {
    let salt = salt.unwrap_or_default().as_encoded_bytes();
    field_list(given).map(|name| (name, KeyHasher::new(salt, dispatch)))
}

pub fn max_groups(given: Option<u64>) -> usize {
    given.unwrap_or(10_000_000).try_into().unwrap_or(usize::MAX)
}

pub fn shuffle_memory(given: Option<u64>) -> u64 {
    given.unwrap_or(1 << 30)
}

pub fn window_length(text: &str) -> anyhow::Result<Duration> {
    let length = humantime::parse_duration(text)?;
    anyhow::ensure!(!length.is_zero(), "a window cannot be empty");
    Ok(length)
}

/// Parses a count. One too large for a `u64` saturates, and so means "all of them".
pub fn count(text: &str) -> Result<u64, &'static str> {
    if text.is_empty() || !text.bytes().all(|byte| byte.is_ascii_digit()) {
        return Err("expected a whole number, 0 or more");
    }
    Ok(text.parse().unwrap_or(u64::MAX))
}

/// Parses a probability from 0 to 1, or from 0% to 100%.
pub fn probability(text: &str) -> Result<f64, &'static str> {
    // Lowering the exponent by two rounds once, where dividing by 100 would round twice. So 0.7% is
    // exactly the same float as 0.007.
    let in_hundredths = |percent: &str| {
        let (digits, exponent) = percent.split_once(['e', 'E']).unwrap_or((percent, "0"));
        let exponent = exponent.parse::<i16>().ok()?;
        format!("{digits}e{}", i32::from(exponent) - 2).parse().ok()
    };
    let number = text
        .strip_suffix('%')
        .map_or_else(|| text.parse().ok(), in_hundredths);
    let is_negative = text.starts_with('-') && !is_written_zero(text.as_bytes());
    number
        .filter(|number| (0.0..=1.0).contains(number) && !is_negative)
        .ok_or("expected a probability from 0 to 1, or a percentage such as 5%")
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_percentage_is_exactly_its_fraction() {
        for (percent, fraction) in [("0.7%", 0.007), ("100%", 1.0), ("1e-3%", 1e-5), ("0%", 0.0)] {
            assert_eq!(probability(percent), Ok(fraction));
        }
    }

    #[test]
    fn anything_outside_the_range_is_no_probability() {
        for text in [
            "", "%", "5", "101%", "-0.1", "-1e-400", "-1e-400%", "nan", "nan%", "inf", "0,5", "1e%",
        ] {
            assert!(probability(text).is_err(), "{text}");
        }
    }
}
