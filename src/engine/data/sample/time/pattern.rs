//! Parses timestamps by the strftime pattern of `--time-format`. jiff does most of the work. This
//! module checks the pattern beforehand, and supplies the parts of a date that it leaves out.

use jiff::civil::{Date, datetime};
use jiff::fmt::strtime::BrokenDownTime;
use jiff::tz::Offset;

use super::words::{first_line, without_bracket};
use super::zone_names::{self, ZoneName};
use super::{DEFAULT_YEAR, ParsedTime, TimeError, suffix};

#[derive(Clone, Debug, PartialEq)]
pub struct TimePattern {
    text: String,
    /// The length of the prefix of `text` that jiff parses. A final zone after a time of day is
    /// left to [`suffix`], which reads every form of zone. jiff's `%z` reads only `+0100`, and its
    /// `%Z` cannot parse at all.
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

    /// Returns the pattern as it was typed.
    pub fn as_str(&self) -> &str {
        &self.text
    }

    /// Returns whether the pattern ends with a space, which is how the user says that nothing after
    /// it belongs to the timestamp.
    pub(super) fn ends_in_blank(&self) -> bool {
        self.text.ends_with(' ')
    }

    /// Parses the timestamp at the start of `text`, and returns it with the text that follows.
    pub(super) fn read<'a>(&self, mut text: &'a [u8]) -> Result<(ParsedTime, &'a [u8]), TimeError> {
        let pattern = &self.text[..self.parsed_length];
        if !pattern.starts_with('[') {
            text = without_bracket(text);
        }
        let line = first_line(text);
        let (mut fields, length) = BrokenDownTime::parse_prefix(pattern, line)?;
        let (mut parsed_time, rest) = (stamp_of(&mut fields, line)?, &text[length..]);
        if !self.ends_in_blank() {
            let rest = suffix::read(&mut parsed_time, rest)?;
            return Ok((parsed_time, rest));
        }
        // jiff lets a space in the pattern match nothing, which could end the timestamp in the
        // middle of a word.
        match length == line.len() || line[..length].last().is_some_and(u8::is_ascii_whitespace) {
            true => Ok((parsed_time, rest)),
            false => Err(TimeError::NotATime),
        }
    }
}

fn stamp_of(fields: &mut BrokenDownTime, line: &[u8]) -> Result<ParsedTime, TimeError> {
    if let Some(seconds) = fields.timestamp() {
        let fraction = i128::from(fields.subsec_nanosecond().unwrap_or(0));
        let is_negative = seconds.as_second() < 0 || line.starts_with(b"-0.");
        let nanoseconds = seconds.as_nanosecond() + if is_negative { -fraction } else { fraction };
        let civil = Offset::UTC.to_datetime(jiff::Timestamp::from_nanosecond(nanoseconds)?);
        return Ok(ParsedTime {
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
    Ok(ParsedTime {
        date: date_of(fields).ok_or(TimeError::NotATime)?,
        time: fields.hour().map(|_| fields.to_time()).transpose()?,
        offset: fields.offset(),
    })
}

/// Completes the parsed date. A missing year is [`DEFAULT_YEAR`], and a year or a month alone means
/// its first day.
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
            // The weekday belongs to the real year, and would contradict the default one.
            fields.set_weekday(None);
        }
        _ => {}
    }
    fields.to_date().ok()
}
