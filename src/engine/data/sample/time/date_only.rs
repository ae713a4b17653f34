//! Guards against taking a date for midnight when its record also has a time of day.
//!
//! That happens when `--time` names only the date, or when the time of day is in a form that is not
//! parsed. All of a day's records would then fall in one window. So regexes look for anything like
//! a time of day, and the record is refused if they find one.

use std::sync::LazyLock;
use std::time::Duration;

use regex::bytes::{Regex, RegexBuilder};

use super::TimeError;
use super::words::after_blanks;

const DAY: Duration = Duration::from_secs(24 * 60 * 60);

/// `9:30`, `09.30.00`, `9h30` or `9 pm`, which can be nothing but a time of day. `10.11.12.130` is
/// left out, since it may be an address.
const CLOCK: &str =
    r"[012]?\d(:[0-5]\d|[.-][0-5]\d[.-][0-5]\d([^.\d]|$|\.\d{4})|h[0-5]\d|\s?[ap]\.?m\b)";
/// `09`, `0930`, `093000` or `9.30`, which may also be a count or a price.
const DIGITS: &str =
    r"([01]\d|2[0-3])([0-5]\d([0-5]\d\d*)?)?(\D|$)|\d[._h-][0-5]\d|\d([0-5]\d){2}\b|noon\b";

static NEXT_IS_CLOCK: LazyLock<Regex> = LazyLock::new(|| regex(&format!(r"^[\[(T]?{CLOCK}")));
static NEXT_MAY_BE_CLOCK: LazyLock<Regex> =
    LazyLock::new(|| regex(&format!(r"^\W*(T|at\s+)?({DIGITS})")));
static HAS_CLOCK: LazyLock<Regex> = LazyLock::new(|| regex(&format!(r"(^|[^\d.:-]){CLOCK}")));

/// Fails if `record` seems to have a time of day besides `date`. `rest` is the text after `date`,
/// where blanks separate the fields.
///
/// A clear time of day directly after the date is always refused. One elsewhere in the record, or
/// digits after the date that only may be one, are refused if windows are shorter than a day, since
/// the date alone cannot then decide the window.
pub(super) fn check(
    date: &[u8],
    rest: &[u8],
    record: &[u8],
    window: Duration,
) -> Result<(), TimeError> {
    let next = after_blanks(rest);
    let is_next = next.iter().take(2).any(u8::is_ascii_digit) && NEXT_IS_CLOCK.is_match(next);
    let is_elsewhere = || {
        let (before, after) = match memchr::memmem::find(record, date) {
            Some(start) => (&record[..start], &record[start + date.len()..]),
            None => (record, rest),
        };
        NEXT_MAY_BE_CLOCK.is_match(after) || HAS_CLOCK.is_match(before) || HAS_CLOCK.is_match(after)
    };
    match is_next || (window < DAY && is_elsewhere()) {
        true => Err(TimeError::UnreadTimeOfDay),
        false => Ok(()),
    }
}

fn regex(pattern: &str) -> Regex {
    let mut builder = RegexBuilder::new(pattern);
    let built = builder.unicode(false).case_insensitive(true).build();
    built.expect("the pattern is a constant")
}
