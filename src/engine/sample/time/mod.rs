//! The times that logs and tables hold, and the windows that they fall in.
//!
//! A time is read whole or refused. [`forms`] or a [`TimePattern`] reads its date and time of day,
//! and [`suffix`] the AM or PM and the zone after them. [`unread`] makes sure that a date alone
//! really has no time of day. A plain number is for [`epoch`].

mod epoch;
mod field;
mod forms;
mod pattern;
mod suffix;
#[cfg(test)]
mod tests;
mod unread;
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
    /// A number that must be in a smaller unit.
    TooLarge,
    /// A number that is more likely a date or a counter than seconds since 1970.
    TooSmall,
    /// Its offset would depend on the machine's database of zones, if it has just one.
    ZoneName(Vec<u8>),
    /// A date alone, in a record that seems to have its time of day too.
    UnreadTimeOfDay,
}

/// Windows of one length that lie end to end, with one of them starting at 1970 in UTC.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Windows {
    /// Not zero.
    pub length: Duration,
    pub unit: TimeUnit,
}

/// Finds the window of each record.
pub struct TimeReader {
    windows: Windows,
    pattern: Option<TimePattern>,
    /// Whether the FIELD has a comma, and so may be several fields.
    is_list: bool,
    allows_small_numbers: bool,
}

/// Where a time is written.
#[derive(Clone, Copy)]
struct TimeText<'a> {
    /// The field's value. Where blanks split the fields, the rest of the record follows it.
    text: &'a [u8],
    /// The length of the value, all of which must be part of the time.
    field_length: usize,
    record: &'a [u8],
}

/// What has been read of a time so far.
struct Stamp {
    date: Date,
    time: Option<Time>,
    offset: Option<Offset>,
}

impl TimeReader {
    /// A number so small that it lands near 1970 is read only if `is_unit_given`.
    pub fn new(field: TimeField, is_unit_given: bool) -> Self {
        Self {
            is_list: field.name.0.contains(&b','),
            windows: field.windows,
            pattern: field.pattern,
            allows_small_numbers: is_unit_given,
        }
    }

    /// The number of the window that holds the time.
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
        // How much of the text may be left over once the time has been read.
        let spare = written.text.len() - value.len();
        let text = written.text.trim_ascii_start();
        let (stamp, rest) = match &self.pattern {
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
        if stamp.time.is_none() && !is_closed {
            let date = &text[..text.len() - rest.len()];
            unread::check(date, rest, written.record, self.windows.length)?;
        }
        let civil = (stamp.date).to_datetime(stamp.time.unwrap_or(Time::midnight()));
        let time = stamp.offset.unwrap_or(Offset::UTC).to_timestamp(civil);
        Ok(time?.as_nanosecond())
    }
}

impl From<jiff::Error> for TimeError {
    fn from(_: jiff::Error) -> Self {
        Self::NotATime
    }
}
