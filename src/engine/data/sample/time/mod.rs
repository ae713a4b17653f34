//! Parses the timestamps in logs and tables for `--time`, and finds the window that each falls in.
//!
//! A timestamp is either parsed in full or refused, since ignoring a zone or a `PM` would silently
//! put the record in the wrong window. The steps are:
//!
//! - [`field`] takes the text from the row.
//! - [`forms`], or the user's [`TimePattern`], parses the date and the time of day. [`epoch`]
//!   parses a plain number instead.
//! - [`suffix`] parses any AM or PM and time zone after them, with the help of [`zone_names`].
//! - [`date_only`] checks that a date without a time of day really has none.
//!
//! [`words`] has the scanning functions that they share.

mod date_only;
mod epoch;
mod field;
mod forms;
mod pattern;
mod suffix;
#[cfg(test)]
mod tests;
mod words;
mod zone_names;

use std::time::Duration;

use jiff::civil::{Date, Time};
use jiff::tz::Offset;

pub use self::epoch::TimeUnit;
pub use self::pattern::TimePattern;
use super::TimeField;

/// The year of a time that has none. It is fixed so that a seed always gives the same sample, and
/// it is a leap year so that February 29 can be read.
const DEFAULT_YEAR: i16 = 2000;

#[derive(Debug, PartialEq)]
enum TimeError {
    NotATime,
    /// A number too large for its unit, which suggests that the real unit is smaller.
    TooLarge,
    /// A number that is more likely a date or a counter than seconds since 1970.
    TooSmall,
    /// A named zone other than UTC. The name may be ambiguous, and its offset would depend on the
    /// machine's time zone database.
    ZoneName(Vec<u8>),
    /// Only a date was parsed, but the record seems to have a time of day too.
    UnreadTimeOfDay,
}

/// Consecutive windows of one length. Window 0 starts at the Unix epoch.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct TimeWindows {
    /// The length of a window, which is never zero.
    pub length: Duration,
    /// The unit of timestamps that are plain numbers.
    pub unit: TimeUnit,
}

/// Finds the window of each record.
pub struct TimeReader {
    windows: TimeWindows,
    pattern: Option<TimePattern>,
    /// Whether the FIELD has a comma, and so may be several fields.
    is_list: bool,
    allows_small_numbers: bool,
}

/// The text to parse a timestamp from.
#[derive(Clone, Copy)]
struct TimeText<'a> {
    /// The field's value. Where blanks separate the fields, the rest of the record follows it,
    /// since a timestamp such as `Jan 31 09:30:00` spans several fields.
    text: &'a [u8],
    /// The length of the value, all of which must be part of the time.
    field_length: usize,
    record: &'a [u8],
}

/// The parts of a timestamp that have been parsed so far.
struct ParsedTime {
    date: Date,
    time: Option<Time>,
    offset: Option<Offset>,
}

impl TimeReader {
    /// Creates a reader. It accepts numbers that fall near 1970 only if `is_unit_given`.
    pub fn new(field: TimeField, is_unit_given: bool) -> Self {
        Self {
            is_list: field.name.0.contains(&b','),
            windows: field.windows,
            pattern: field.pattern,
            allows_small_numbers: is_unit_given,
        }
    }

    /// Returns the index of the window that holds the time.
    fn window(&self, written: TimeText) -> Result<i128, TimeError> {
        let length = self.windows.length.as_nanos() as i128;
        let time = self.nanoseconds_since_1970(written)?;
        // Times from 1678 to 2261 fit in 64 bits, which divide several times as fast.
        Ok(match (i64::try_from(time), i64::try_from(length)) {
            (Ok(time), Ok(length)) => time.div_euclid(length).into(),
            _ => time.div_euclid(length),
        })
    }

    fn nanoseconds_since_1970(&self, written: TimeText) -> Result<i128, TimeError> {
        let value = written.text[..written.field_length].trim_ascii_end();
        // The bytes after the field's value, which the timestamp may use but need not.
        let spare = written.text.len() - value.len();
        let text = written.text.trim_ascii_start();
        let (parsed_time, rest) = match &self.pattern {
            Some(pattern) => pattern.read(text)?,
            None => match forms::read(words::without_bracket(text), spare) {
                Some(read) => read?,
                None => return epoch::read(value, self.windows.unit, self.allows_small_numbers),
            },
        };
        let is_closed = (self.pattern.as_ref()).is_some_and(TimePattern::ends_in_blank);
        if !is_closed && words::after_end_of_word(rest).is_none_or(|after| after.len() > spare) {
            return Err(TimeError::NotATime);
        }
        if parsed_time.time.is_none() && !is_closed {
            let date = &text[..text.len() - rest.len()];
            date_only::check(date, rest, written.record, self.windows.length)?;
        }
        let civil = (parsed_time.date).to_datetime(parsed_time.time.unwrap_or(Time::midnight()));
        let time = parsed_time
            .offset
            .unwrap_or(Offset::UTC)
            .to_timestamp(civil);
        Ok(time?.as_nanosecond())
    }
}

impl From<jiff::Error> for TimeError {
    fn from(_: jiff::Error) -> Self {
        Self::NotATime
    }
}
