//! Parses the timestamp formats that need no `--time-format`: RFC 3339 and its relatives, the
//! Common Log Format, klog and syslog. The first few bytes decide which one is tried.

use arrayvec::ArrayVec;
use jiff::fmt::strtime::BrokenDownTime;
use jiff::fmt::temporal::Pieces;

use super::words::{after_blanks, ends_word, first_line, split_digits, split_while};
use super::{DEFAULT_YEAR, ParsedTime, TimeError, suffix};

/// A timestamp, and the text that follows it.
type Read<'a> = Result<(ParsedTime, &'a [u8]), TimeError>;

/// Parses the timestamp at the start of `text`, or returns `None` if no format starts that way. The
/// last `spare` bytes are outside the field, and so need not be part of the timestamp.
pub(super) fn read(text: &[u8], spare: usize) -> Option<Read<'_>> {
    Some(match text {
        [
            b'0'..=b'9',
            b'0'..=b'9',
            b'0'..=b'9',
            b'0'..=b'9',
            b'-' | b'/',
            ..,
        ] => year_first(text, spare),
        [_, _, b'/', ..] => common_log(text),
        [b'I' | b'W' | b'E' | b'F', b'0'..=b'9', ..] => klog(&text[1..]),
        [b'A'..=b'Z' | b'a'..=b'z', ..] => syslog(text),
        _ => return None,
    })
}

/// RFC 3339, also with blanks for the T or a one-digit hour, and with slashes as in nginx's error
/// log: `2026/01/31 09:30:00`.
fn year_first(text: &[u8], spare: usize) -> Read<'_> {
    let (date, after_date) = text.split_first_chunk::<10>().ok_or(TimeError::NotATime)?;
    let mut strict = ArrayVec::<u8, 48>::new();
    strict.extend(*date);
    if (date[4], date[7]) == (b'/', b'/') {
        (strict[4], strict[7]) = (b'-', b'-');
    }
    let clock = match (after_date, after_blanks(after_date)) {
        ([b'T' | b't', clock @ ..], _) => Some(clock),
        ([b' ' | b'\t', ..], clock @ [b'0'..=b'9', later @ ..]) => {
            let has_colon = matches!(later, [b':', ..] | [b'0'..=b'9', b':', ..]);
            (has_colon || clock.len() > spare).then_some(clock)
        }
        _ => None,
    };
    let mut rest = after_date;
    if let Some(mut clock) = clock {
        (clock, rest) = split_digits(clock, b":.,");
        strict.push(b'T');
        if matches!(clock, [_, b':', ..]) {
            strict.push(b'0');
        }
        (strict.try_extend_from_slice(clock)).or(Err(TimeError::NotATime))?;
        // The commonest offset, `+01:00`, is quicker to parse in the same call.
        if let Some((offset @ [b'+' | b'-', _, _, b':', _, _], after)) = rest.split_first_chunk()
            && !after.starts_with(b":")
            && strict.try_extend_from_slice(offset).is_ok()
        {
            rest = after;
        }
    }
    let pieces = Pieces::parse(&strict[..])?;
    let mut parsed_time = ParsedTime {
        date: pieces.date(),
        time: pieces.time(),
        offset: pieces.to_numeric_offset(),
    };
    let rest = suffix::read(&mut parsed_time, rest)?;
    Ok((parsed_time, rest))
}

/// `10/Oct/2000:13:55:36 -0700`, as in the access logs of Apache and nginx.
fn common_log(text: &[u8]) -> Read<'_> {
    let (fields, length) = BrokenDownTime::parse_prefix("%d/%b/%Y:%H:%M:%S%.f", text)?;
    with_suffix(&fields, &text[length..])
}

/// `0131 09:30:00.123456`, after the letter of the level. Newer glog has the year too.
fn klog(text: &[u8]) -> Read<'_> {
    let format = match split_while(text, |byte| byte.is_ascii_digit()).0.len() {
        4 => "%m%d %H:%M:%S%.f",
        8 => "%Y%m%d %H:%M:%S%.f",
        _ => return Err(TimeError::NotATime),
    };
    let (mut fields, length) = BrokenDownTime::parse_prefix(format, first_line(text))?;
    fields.set_year(fields.year().or(Some(DEFAULT_YEAR)))?;
    with_suffix(&fields, &text[length..])
}

/// `Jan 31 09:30:00`. With a weekday before it and a year after it, this is also the form of
/// `date` and of Apache's error log.
fn syslog(text: &[u8]) -> Read<'_> {
    let format = match after_blanks(text.get(3..).unwrap_or_default()) {
        [b'0'..=b'9', ..] => "%b %e %H:%M:%S%.f",
        _ => "%a %b %e %H:%M:%S%.f",
    };
    let (mut fields, length) = BrokenDownTime::parse_prefix(format, first_line(text))?;
    fields.set_year(Some(DEFAULT_YEAR))?;
    fields.set_weekday(None);
    let (mut parsed_time, rest) = with_suffix(&fields, &text[length..])?;
    match split_while(after_blanks(rest), |byte| byte.is_ascii_digit()) {
        (year @ ([b'1', b'9', _, _] | [b'2', b'0', _, _]), after) if ends_word(after) => {
            fields.set_year(BrokenDownTime::parse("%Y", year)?.year())?;
            parsed_time.date = fields.to_date()?;
            let rest = suffix::read(&mut parsed_time, after)?;
            Ok((parsed_time, rest))
        }
        _ => Ok((parsed_time, rest)),
    }
}

fn with_suffix<'a>(fields: &BrokenDownTime, rest: &'a [u8]) -> Read<'a> {
    let mut parsed_time = ParsedTime {
        date: fields.to_date()?,
        time: Some(fields.to_time()?),
        offset: None,
    };
    let rest = suffix::read(&mut parsed_time, rest)?;
    Ok((parsed_time, rest))
}
