//! Times that are plain numbers, counted from 1970.

use super::TimeError;
use crate::engine::sample::decimal::scaled;

/// In seconds this is the year 5138, and in milliseconds 1973, so no real time is mistaken.
const FIRST_DOUBTFUL_SECOND: u128 = 10u128.pow(11);
/// March 1973. Every date of up to eight digits, such as 20260131, is below it.
const FIRST_LIKELY_SECOND: u128 = 10u128.pow(8);
const NANOSECONDS_PER_SECOND: u128 = 10u128.pow(9);

/// What a time that is a plain number counts, from 1970.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimeUnit {
    Seconds,
    Milliseconds,
    Microseconds,
    Nanoseconds,
}

impl TimeUnit {
    /// As a power of ten.
    fn nanoseconds(self) -> i64 {
        match self {
            Self::Seconds => 9,
            Self::Milliseconds => 6,
            Self::Microseconds => 3,
            Self::Nanoseconds => 0,
        }
    }
}

/// In nanoseconds, rounded down.
pub(super) fn read(value: &[u8], unit: TimeUnit, allows_small: bool) -> Result<i128, TimeError> {
    let text = match value.trim_ascii_start() {
        [b'[', inner @ .., b']'] | [b'[', inner @ ..] | inner => inner,
    };
    let (digits, negative) = text
        .strip_prefix(b"-")
        .map_or((text, false), |digits| (digits, true));
    let number = scaled(digits, unit.nanoseconds()).ok_or(TimeError::NotATime)?;
    if number.units >= FIRST_DOUBTFUL_SECOND * NANOSECONDS_PER_SECOND {
        return Err(TimeError::TooLarge);
    }
    if number.units < FIRST_LIKELY_SECOND * NANOSECONDS_PER_SECOND && !allows_small {
        return Err(TimeError::TooSmall);
    }
    Ok(match negative {
        true => -(number.units as i128) - i128::from(number.inexact),
        false => number.units as i128,
    })
}
