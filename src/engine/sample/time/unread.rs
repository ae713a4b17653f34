//! A date alone means midnight, so this looks for a time of day that was not read with it.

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

/// `rest` has the words after `date`, where blanks split the fields.
///
/// A time of day among those words is always refused. One elsewhere in the record, or digits that
/// only may be one, count if windows are shorter than a day, since the date cannot then settle
/// the window.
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
