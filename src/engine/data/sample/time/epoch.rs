//! Parses timestamps that are plain numbers, counted from the Unix epoch. A number that gives an
//! implausible date is refused, since it is probably in another unit or not a timestamp at all.

use super::TimeError;
use crate::engine::data::decimal::scaled;

/// Times from here on are refused. As seconds this is the year 5138, and as milliseconds 1973, so
/// it separates real times in seconds from real times in milliseconds.
const MAX_SECONDS: u128 = 10u128.pow(11);
/// Times before this, which is March 1973, are refused unless the unit was given. That catches
/// every date of up to eight digits, such as 20260131.
const MIN_SECONDS: u128 = 10u128.pow(8);
const NANOSECONDS_PER_SECOND: u128 = 10u128.pow(9);

/// The unit of a timestamp that is a plain number.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum TimeUnit {
    Seconds,
    Milliseconds,
    Microseconds,
    Nanoseconds,
}

impl TimeUnit {
    /// Returns the nanoseconds in one unit, as a power of ten: 9 for seconds.
    fn nanoseconds(self) -> i64 {
        match self {
            Self::Seconds => 9,
            Self::Milliseconds => 6,
            Self::Microseconds => 3,
            Self::Nanoseconds => 0,
        }
    }
}

/// Parses `value`, and returns the nanoseconds since the epoch, rounded down.
pub(super) fn read(value: &[u8], unit: TimeUnit, allows_small: bool) -> Result<i128, TimeError> {
    let text = match value.trim_ascii_start() {
        [b'[', inner @ .., b']'] | [b'[', inner @ ..] | inner => inner,
    };
    let (digits, negative) = text
        .strip_prefix(b"-")
        .map_or((text, false), |digits| (digits, true));
    let number = scaled(digits, unit.nanoseconds()).ok_or(TimeError::NotATime)?;
    if number.units >= MAX_SECONDS * NANOSECONDS_PER_SECOND {
        return Err(TimeError::TooLarge);
    }
    if number.units < MIN_SECONDS * NANOSECONDS_PER_SECOND && !allows_small {
        return Err(TimeError::TooSmall);
    }
    Ok(match negative {
        true => -(number.units as i128) - i128::from(number.inexact),
        false => number.units as i128,
    })
}
