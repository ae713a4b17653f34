//! Parses what may follow a time of day: AM or PM, and then a time zone.
//!
//! In a log line the next word may just as well be data, so a word counts as a zone only if it
//! clearly looks like one. UTC and numeric offsets are applied, and other zone names are errors.

use jiff::fmt::strtime::{BrokenDownTime, Meridiem};
use jiff::tz::Offset;

use super::words::{after_blanks, ends_name, ends_word, split_digits, split_while};
use super::zone_names::{self, ZoneName};
use super::{ParsedTime, TimeError};

/// Applies any AM or PM and zone at the start of `rest` to `parsed_time`, and returns the text
/// after them.
pub(super) fn read<'a>(
    parsed_time: &mut ParsedTime,
    mut rest: &'a [u8],
) -> Result<&'a [u8], TimeError> {
    let Some(time) = parsed_time.time else {
        return Ok(after_utc(rest).unwrap_or(rest));
    };
    if let Some((meridiem, after)) = meridiem(after_blanks(rest)) {
        if !(1..=12).contains(&time.hour()) {
            return Err(TimeError::NotATime);
        }
        let mut fields = BrokenDownTime::from(time);
        fields.set_meridiem(Some(meridiem));
        (parsed_time.time, rest) = (Some(fields.to_time()?), after);
    }
    if parsed_time.offset.is_none() {
        (parsed_time.offset, rest) = zone(rest)?;
    }
    Ok(match parsed_time.offset {
        Some(_) => after_redundant_zone(rest),
        None => rest,
    })
}

fn meridiem(text: &[u8]) -> Option<(Meridiem, &[u8])> {
    let (meridiem, text) = match text {
        [b'A' | b'a', text @ ..] => (Meridiem::AM, text),
        [b'P' | b'p', text @ ..] => (Meridiem::PM, text),
        _ => return None,
    };
    match text {
        [b'M' | b'm', after @ ..] | [b'.', b'M' | b'm', b'.', after @ ..] => {
            ends_name(after).then_some((meridiem, after))
        }
        _ => None,
    }
}

fn zone(rest: &[u8]) -> Result<(Option<Offset>, &[u8]), TimeError> {
    if let [b'Z' | b'z', after @ ..] = rest {
        return Ok((Some(Offset::UTC), after));
    }
    let (default, rest) = match zone_names::find(after_blanks(rest)) {
        Some((ZoneName::Other(name), _)) => return Err(TimeError::ZoneName(name.into())),
        // An offset may follow, as in `GMT+2`.
        Some((ZoneName::Utc, after)) => (Some(Offset::UTC), after),
        None => (None, rest),
    };
    match split_offset(rest) {
        Some((text, after)) => Ok((Some(offset(text)?), after)),
        None => Ok((default, rest)),
    }
}

/// Splits a UTC offset from the start of `rest`, if there is one.
///
/// A signed number directly after the time is always its offset. After a blank it may be data
/// instead, so it must look like an offset: `+0100`, `+01:00`, or after a space an hour from `-12`
/// to `+14`.
fn split_offset(rest: &[u8]) -> Option<(&[u8], &[u8])> {
    let word = after_blanks(rest);
    let [sign @ (b'+' | b'-'), unsigned @ ..] = word else {
        return None;
    };
    let (digits, after) = split_digits(unsigned, b":");
    let is_offset = match digits {
        [] => false,
        _ if word.len() == rest.len() => true,
        _ if !ends_name(after) => false,
        &[tens, ones] => {
            rest[0] == b' '
                && ends_word(after)
                && [tens, ones] <= if *sign == b'+' { *b"14" } else { *b"12" }
        }
        _ => digits.len() == 4 || digits.contains(&b':'),
    };
    is_offset.then(|| word.split_at(1 + digits.len()))
}

fn offset(text: &[u8]) -> Result<Offset, TimeError> {
    let fields = match text {
        [_, _] | [_, _, b':', ..] => {
            BrokenDownTime::parse("%:::z", [&text[..1], b"0", &text[1..]].concat())
        }
        [_, _, _] | [_, _, _, b':', ..] => BrokenDownTime::parse("%:::z", text),
        _ => BrokenDownTime::parse("%z", text),
    };
    fields?.offset().ok_or(TimeError::NotATime)
}

/// Skips text that adds nothing once the offset is known: the zone's name, as in
/// `+01:00[Europe/Paris]`, and the rest of Go's `-0800 PST m=+0.5` or `-0300 -03`.
fn after_redundant_zone(mut rest: &[u8]) -> &[u8] {
    while let [b'[', inside @ ..] = rest
        && let (_, [b']', after @ ..]) = split_while(inside, |byte| byte != b']' && byte != b' ')
    {
        rest = after;
    }
    let [b' ', word @ ..] = rest else {
        return rest;
    };
    let name = zone_names::find(word).map(|(_, after)| after);
    let after = name.or_else(|| Some(split_offset(rest)?.1));
    let rest = after.filter(|after| ends_word(after)).unwrap_or(rest);
    match rest {
        [b' ', b'm', b'=', b'+' | b'-', seconds @ ..] => {
            Some(split_digits(seconds, b".").1).filter(|after| ends_word(after))
        }
        _ => None,
    }
    .unwrap_or(rest)
}

/// Skips a final ` UTC` after a date. A date alone takes no zone, but `2026-01-31 UTC` is
/// unambiguous.
fn after_utc(rest: &[u8]) -> Option<&[u8]> {
    rest.strip_prefix(b" UTC").filter(|after| after.is_empty())
}
