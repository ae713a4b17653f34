//! The strftime pattern of `--time-format`.

use jiff::civil::{Date, datetime};
use jiff::fmt::strtime::BrokenDownTime;
use jiff::tz::Offset;
use smallvec::SmallVec;

use super::words::{first_line, without_bracket};
use super::zone_names::{self, ZoneName};
use super::{DEFAULT_YEAR, Stamp, TimeError, suffix};

#[derive(Clone, Debug, PartialEq)]
pub struct TimePattern {
    text: String,
    /// How much of it is for jiff. A final zone after a time of day is left to [`suffix`], which
    /// reads every form of one, where jiff's `%z` reads only `+0100` and its `%Z` nothing.
    parsed_length: usize,
}

#[derive(Debug, thiserror::Error)]
pub enum TimePatternError {
    #[error("{0}")]
    Unreadable(#[from] jiff::Error),
    #[error("it gives no date, such as %Y-%m-%d or %b %d (--time 1,2 joins a date and a time)")]
    NoDate,
    #[error("%I and %l need %p, which tells morning from evening (%H is the hour from 0 to 23)")]
    NoMeridiem,
}

impl TimePattern {
    /// Checks the pattern by writing a time with it and reading that back.
    pub fn new(text: &str) -> Result<Self, TimePatternError> {
        let evening = datetime(DEFAULT_YEAR, 11, 23, 21, 45, 56, 123_456_789);
        let probe = BrokenDownTime::from(Offset::UTC.to_timestamp(evening)?);
        let read_back = |pattern: &str| BrokenDownTime::parse(pattern, probe.to_string(pattern)?);
        let has_hour = |pattern: &&str| read_back(pattern).is_ok_and(|it| it.hour().is_some());

        let zones = ["%z", "%:z", "%::z", "%:::z", "%Z"];
        let before_zone = zones.iter().find_map(|zone| text.strip_suffix(zone));
        let parsed = before_zone
            .filter(has_hour)
            .map_or(text, str::trim_ascii_end);
        let mut fields = read_back(parsed)?;
        if fields.timestamp().is_none() {
            date_of(&mut fields).ok_or(TimePatternError::NoDate)?;
            fields.to_time()?;
        }
        if fields.hour().is_some_and(|hour| hour != evening.hour()) {
            return Err(TimePatternError::NoMeridiem);
        }
        Ok(Self {
            text: text.into(),
            parsed_length: parsed.len(),
        })
    }

    /// As it was typed.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// A blank at the end says that nothing after it belongs to the time.
    pub(super) fn ends_in_blank(&self) -> bool {
        self.text.ends_with(' ')
    }

    /// The time at the start of `text`, and what follows it.
    pub(super) fn read<'a>(&self, mut text: &'a [u8]) -> Result<(Stamp, &'a [u8]), TimeError> {
        let pattern = &self.text[..self.parsed_length];
        if !pattern.starts_with('[') {
            text = without_bracket(text);
        }
        // Mapped bytes can change after jiff has taken them for UTF-8.
        let line = SmallVec::<[u8; 256]>::from_slice(first_line(text));
        let (mut fields, length) = BrokenDownTime::parse_prefix(pattern, &line[..])?;
        let (mut stamp, rest) = (stamp_of(&mut fields, &line)?, &text[length..]);
        if !self.ends_in_blank() {
            let rest = suffix::read(&mut stamp, rest)?;
            return Ok((stamp, rest));
        }
        // jiff lets a blank match nothing, which would cut a word in two.
        match length == line.len() || line[..length].last().is_some_and(u8::is_ascii_whitespace) {
            true => Ok((stamp, rest)),
            false => Err(TimeError::NotATime),
        }
    }
}

fn stamp_of(fields: &mut BrokenDownTime, line: &[u8]) -> Result<Stamp, TimeError> {
    if let Some(seconds) = fields.timestamp() {
        let fraction = i128::from(fields.subsec_nanosecond().unwrap_or(0));
        let is_negative = seconds.as_second() < 0 || line.starts_with(b"-0.");
        let nanoseconds = seconds.as_nanosecond() + if is_negative { -fraction } else { fraction };
        let civil = Offset::UTC.to_datetime(jiff::Timestamp::from_nanosecond(nanoseconds)?);
        return Ok(Stamp {
            date: civil.date(),
            time: Some(civil.time()),
            offset: Some(Offset::UTC),
        });
    }
    if let (Some(name), None) = (fields.iana_time_zone(), fields.offset())
        && !matches!(zone_names::find(name.as_bytes()), Some((ZoneName::Utc, [])))
    {
        return Err(TimeError::ZoneName(name.into()));
    }
    Ok(Stamp {
        date: date_of(fields).ok_or(TimeError::NotATime)?,
        time: fields.hour().map(|_| fields.to_time()).transpose()?,
        offset: fields.offset(),
    })
}

/// A date with no year is in [`DEFAULT_YEAR`]. A year or a month alone means its first day.
fn date_of(fields: &mut BrokenDownTime) -> Option<Date> {
    let weeks = [
        fields.iso_week(),
        fields.sunday_based_week(),
        fields.monday_based_week(),
    ];
    let has_week = weeks.iter().any(Option::is_some);
    let has_day = fields.day().is_some() || fields.day_of_year().is_some() || has_week;
    match fields.year() {
        Some(year) if !has_day && fields.hour().is_none() => {
            return Date::new(year, fields.month().unwrap_or(1), 1).ok();
        }
        None if !has_week => {
            fields.set_year(Some(DEFAULT_YEAR)).ok()?;
            // The weekday is that of the real year.
            fields.set_weekday(None);
        }
        _ => {}
    }
    fields.to_date().ok()
}
