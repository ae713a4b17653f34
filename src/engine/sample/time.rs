//! The times that logs and tables hold, and the windows that they fall in.

use std::time::Duration;

use jiff::civil::Time;
use jiff::fmt::strtime;
use jiff::fmt::temporal::Pieces;
use jiff::tz::Offset;
use smallvec::SmallVec;

use super::decimal::scaled;

/// In seconds this is the year 5138, and in milliseconds 1973, so no real time is mistaken.
const FIRST_DOUBTFUL_SECOND: u128 = 10u128.pow(11);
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

#[derive(Debug, PartialEq)]
pub enum TimeError {
    NotATime,
    /// A number that must be in a smaller unit.
    TooLarge,
}

/// Windows of one length that lie end to end, with one of them starting at 1970 in UTC.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Windows {
    /// Not zero.
    pub length: Duration,
    pub unit: TimeUnit,
}

impl Windows {
    /// The number of the window that holds the time in `text`.
    pub fn number(self, text: &[u8]) -> Result<i128, TimeError> {
        let length = self.length.as_nanos() as i128;
        Ok(nanoseconds_since_1970(text, self.unit)?.div_euclid(length))
    }
}

/// Where fields are split at blanks, a time of day or a zone is a field of its own. This is the
/// whole of the time that starts with the first `length` bytes of `text`.
pub fn with_later_words(text: &[u8], mut length: usize) -> &[u8] {
    while let [b' ' | b'\t', rest @ ..] = &text[length..] {
        let mut words = rest.split(|&byte| byte.is_ascii_whitespace() || byte == b']');
        let word = words.next().unwrap_or_default();
        let continues = match without_brackets(&text[..length]) {
            [_, _, _, _, b'-', _, _, b'-', _, _] => matches!(word, [_, _, b':', ..]),
            [.., b'Z' | b'z'] => false,
            _ if text[length.saturating_sub(1)] == b']' => false,
            earlier => {
                (is_offset(word) || is_half_of_day(word))
                    && earlier.contains(&b':')
                    && !has_offset(earlier)
            }
        };
        if !continues {
            break;
        }
        length += 1 + word.len();
    }
    &text[..length]
}

fn is_offset(word: &[u8]) -> bool {
    match *word {
        [b'+' | b'-', a, b, c, d] | [b'+' | b'-', a, b, b':', c, d] => {
            [a, b, c, d].iter().all(u8::is_ascii_digit)
        }
        _ => false,
    }
}

/// No form has these, so a time that takes one in is refused, rather than read twelve hours off.
fn is_half_of_day(word: &[u8]) -> bool {
    word.eq_ignore_ascii_case(b"AM") || word.eq_ignore_ascii_case(b"PM")
}

/// Whether a sign comes after the hyphens of the date.
fn has_offset(time: &[u8]) -> bool {
    time.iter().skip(10).any(|byte| matches!(byte, b'+' | b'-'))
}

fn without_brackets(text: &[u8]) -> &[u8] {
    match text {
        [b'[', inner @ .., b']'] | [b'[', inner @ ..] => inner,
        _ => text,
    }
}

fn nanoseconds_since_1970(text: &[u8], unit: TimeUnit) -> Result<i128, TimeError> {
    // Mapped bytes can change after a parser has taken them for UTF-8.
    let copy = SmallVec::<[u8; 64]>::from_slice(without_brackets(text.trim_ascii()));
    let text = &copy[..];
    let dated = match text {
        [_, _, b'/', ..] => common_log(text),
        [b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b'0'..=b'9', b'-', ..] => rfc_3339(text),
        _ => return count(text, unit),
    };
    dated.ok_or(TimeError::NotATime)
}

fn count(text: &[u8], unit: TimeUnit) -> Result<i128, TimeError> {
    let (digits, negative) = text
        .strip_prefix(b"-")
        .map_or((text, false), |digits| (digits, true));
    let number = scaled(digits, unit.nanoseconds()).ok_or(TimeError::NotATime)?;
    if number.units >= FIRST_DOUBTFUL_SECOND * NANOSECONDS_PER_SECOND {
        return Err(TimeError::TooLarge);
    }
    Ok(match negative {
        true => -(number.units as i128) - i128::from(number.inexact),
        false => number.units as i128,
    })
}

/// `10/Oct/2000:13:55:36 -0700`, as Apache and nginx write it.
fn common_log(text: &[u8]) -> Option<i128> {
    let format = match text.contains(&b' ') {
        true => "%d/%b/%Y:%H:%M:%S%.f %z",
        false => "%d/%b/%Y:%H:%M:%S%.f",
    };
    let fields = strtime::parse(format, text).ok()?;
    let offset = fields.offset().unwrap_or(Offset::UTC);
    let time = offset.to_timestamp(fields.to_datetime().ok()?).ok()?;
    Some(time.as_nanosecond())
}

/// Also with a blank before the zone, as Ruby and many databases write it.
fn rfc_3339(text: &[u8]) -> Option<i128> {
    let text = text.strip_suffix(b" UTC").unwrap_or(text);
    if let Some(blank) = text.iter().rposition(u8::is_ascii_whitespace)
        && (text[blank] == b'\t' || is_offset(&text[blank + 1..]))
    {
        let (before, after) = (&text[..blank], &text[blank + 1..]);
        let joint: &[u8] = if is_offset(after) { b"" } else { b"T" };
        return (text.len() < 64).then(|| rfc_3339(&[before, joint, after].concat()))?;
    }
    let pieces = Pieces::parse(text).ok()?;
    let offset = match (pieces.to_numeric_offset(), pieces.time_zone_annotation()) {
        (Some(offset), _) => offset,
        (None, None) => Offset::UTC,
        // Its offset would depend on the machine's database of zones.
        (None, Some(_)) => return None,
    };
    let civil = pieces
        .date()
        .to_datetime(pieces.time().unwrap_or(Time::midnight()));
    Some(offset.to_timestamp(civil).ok()?.as_nanosecond())
}

#[cfg(test)]
mod tests {
    use super::*;

    /// From `date -u -d 2000-10-10T20:55:36 +%s`.
    const SECOND: i128 = 971_211_336;

    fn second(text: &str, unit: TimeUnit) -> Result<i128, TimeError> {
        let length = Duration::from_secs(1);
        Windows { length, unit }.number(text.as_bytes())
    }

    #[test]
    fn every_form_names_the_same_second() {
        for text in [
            "2000-10-10T20:55:36Z",
            "2000-10-10t20:55:36.999999999z",
            "2000-10-10 20:55:36",
            "2000-10-10\t20:55:36",
            "2000-10-10 20:55:36,123",
            "2000-10-10 20:55:36 UTC",
            "2000-10-11T02:25:36+05:30",
            "2000-10-10 13:55:36 -0700",
            "[10/Oct/2000:13:55:36 -0700]",
            "10/Oct/2000:20:55:36",
            "971211336",
            " 971211336.9 ",
            "9.71211336e8",
        ] {
            assert_eq!(second(text, TimeUnit::Seconds), Ok(SECOND), "{text}");
        }
        assert_eq!(second("971211336999", TimeUnit::Milliseconds), Ok(SECOND));
        assert_eq!(
            second("971211336999999", TimeUnit::Microseconds),
            Ok(SECOND)
        );
        assert_eq!(
            second("971211336999999999", TimeUnit::Nanoseconds),
            Ok(SECOND)
        );
    }

    #[test]
    fn times_before_1970_round_down() {
        for text in ["1969-12-31T23:59:59.5Z", "-0.5", "-1", "-1e-20"] {
            assert_eq!(second(text, TimeUnit::Seconds), Ok(-1), "{text}");
        }
    }

    #[test]
    fn doubtful_times_are_refused() {
        assert!(second("99999999999", TimeUnit::Seconds).is_ok());
        assert_eq!(
            second("100000000000", TimeUnit::Seconds),
            Err(TimeError::TooLarge)
        );
        for text in [
            "",
            "-",
            "20:55:36",
            "2001-02-29T00:00:00Z",
            "2000-10-10T20:55:36[Europe/Paris]",
            "2000-10-10 20:55:36 PDT",
            "2000-10-10 08:55:36 PM",
            "10/10/2000:20:55:36",
        ] {
            assert_eq!(
                second(text, TimeUnit::Seconds),
                Err(TimeError::NotATime),
                "{text}"
            );
        }
    }

    #[test]
    fn a_time_runs_on_over_its_own_words_only() {
        for (time, after) in [
            ("[10/Oct/2000:13:55:36 -0700", "] -0100"),
            ("2000-10-10 13:55:36 -07:00", " -0100"),
            ("2000-10-10 13:55:36", " -12 degrees"),
            ("2000-10-10 08:55:36 PM", " INFO"),
            ("2000-10-10", " 200"),
            ("2000-10-10T13:55:36Z", " -0100"),
            ("971211336", " -0100"),
        ] {
            let (line, first) = ([time, after].concat(), time.split(' ').next().unwrap());
            assert_eq!(
                with_later_words(line.as_bytes(), first.len()),
                time.as_bytes()
            );
        }
    }
}
