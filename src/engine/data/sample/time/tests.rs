//! Tests which timestamps are parsed, to which second, and which are refused.

use super::*;
use crate::engine::data::records::FieldName;

/// From `date -u -d 2000-10-10T20:55:36 +%s`.
const SECOND: i128 = 971_211_336;
const MIDNIGHT: i128 = SECOND - SECOND % DAY as i128;
const DAY: u64 = 86_400;

fn reader(seconds: u64, unit: Option<TimeUnit>, pattern: Option<&str>) -> TimeReader {
    let field = TimeField {
        name: FieldName(b"1".into()),
        windows: TimeWindows {
            length: Duration::from_secs(seconds),
            unit: unit.unwrap_or(TimeUnit::Seconds),
        },
        pattern: pattern.map(|text| TimePattern::new(text).expect(text)),
    };
    TimeReader::new(field, unit.is_some())
}

fn window(reader: &TimeReader, text: &str, field_length: usize) -> Result<i128, TimeError> {
    let (text, record) = (text.as_bytes(), text.as_bytes());
    reader.window(TimeText {
        text,
        field_length,
        record,
    })
}

/// Parses `line` with its first word as the field.
fn in_line(reader: &TimeReader, line: &str) -> Result<i128, TimeError> {
    window(reader, line, line.find([' ', '\t']).unwrap_or(line.len()))
}

/// Returns the second that `text` names. Checks that it parses the same as a whole field and as the
/// first words of a line.
#[track_caller]
fn second(text: &str, pattern: Option<&str>) -> Result<i128, TimeError> {
    let reader = reader(1, None, pattern);
    let whole = window(&reader, text, text.len());
    assert_eq!(in_line(&reader, &format!("{text} INFO x")), whole, "{text}");
    whole
}

#[test]
fn every_form_names_the_same_second() {
    for text in [
        "2000-10-10T20:55:36Z",
        "2000-10-10t20:55:36.999999999z",
        "2000-10-10T205536Z",
        "2000-10-10 20:55:36",
        "2000-10-10\t20:55:36",
        "2000-10-10  \t 20:55:36",
        "2000-10-10 20:55:36,123",
        "2000-10-10 20:55:36,",
        "[2000-10-10 20:55:36]",
        "2000-10-10 20:55:36 UTC",
        "2000-10-10 20:55:36 GMT",
        "2000-10-10 20:55:36 Z",
        "2000-10-10 20:55:36 Etc/UTC",
        "2000-10-10T20:55:36[UTC]",
        "2000-10-11T02:25:36+05:30",
        "2000-10-11 2:25:36 +5:30",
        "2000-10-10T22:55:36+02:00[Europe/Paris]",
        "2000-10-10 13:55:36   -0700",
        "2000-10-10 17:55:36-03",
        "2000-10-10 17:55:36.5 -03",
        "2000-10-10 22:55:36 GMT+2",
        "2000-10-10 22:55:36 UTC+02:00",
        "2000-10-10 22:55:36 UTC +02:00",
        "2000-10-10 22:55:36 GMT+0200 (CEST)",
        "2000-10-10 20:55:36 +0000 UTC",
        "2000-10-10 13:55:36.25 -0700 PDT m=+0.000012",
        "2000-10-10 17:55:36 -0300 -03",
        "2000-10-10 08:55:36 PM",
        "2000-10-10 8:55:36pm",
        "2000-10-10 1:55:36 p.m. -07:00",
        "2000-10-11 12:55:36 AM +04",
        "2000/10/10 20:55:36",
        "[10/Oct/2000:13:55:36 -0700]",
        "10/Oct/2000:20:55:36",
        "Oct 10 20:55:36",
        "Oct  10 20:55:36.123",
        "[Tue Oct 10 20:55:36.123456 2000]",
        "Tue Oct 10 20:55:36 UTC 2000",
        "Tue Oct 10 22:55:36 2000 +0200",
        "I1010 20:55:36.123456",
        "E20001010 20:55:36.123456",
        "971211336",
        "[971211336.9]",
        "9.71211336e8",
    ] {
        assert_eq!(second(text, None), Ok(SECOND), "{text}");
    }
    for (text, unit) in [
        (" 971211336999 ", TimeUnit::Milliseconds),
        ("971211336999999", TimeUnit::Microseconds),
        ("971211336999999999", TimeUnit::Nanoseconds),
    ] {
        assert_eq!(
            window(&reader(1, Some(unit), None), text, text.len()),
            Ok(SECOND)
        );
    }
}

#[test]
fn a_time_without_a_year_is_in_2000() {
    for (text, pattern, same) in [
        ("Feb 29 1:02:03", None, "2000-02-29T01:02:03Z"),
        ("W0229 01:02:03.0", None, "2000-02-29T01:02:03Z"),
        (
            "Sun 29.02. 01:02",
            Some("%a %d.%m. %R"),
            "2000-02-29T01:02Z",
        ),
        ("Sun Dec  4 04:47:44 2005", None, "2005-12-04T04:47:44Z"),
    ] {
        assert_eq!(
            second(text, pattern),
            Ok(second(same, None).unwrap()),
            "{text}"
        );
    }
}

#[test]
fn times_before_1970_round_down() {
    let plain = reader(1, Some(TimeUnit::Seconds), None);
    for text in ["1969-12-31T23:59:59.5Z", "-0.5", "-1", "-1e-20"] {
        assert_eq!(in_line(&plain, text), Ok(-1), "{text}");
    }
    assert_eq!(second("-0.5", Some("%s%.f")), Ok(-1));
}

#[test]
fn doubtful_numbers_are_refused() {
    assert_eq!(second("99999999999", None), Ok(99_999_999_999));
    assert_eq!(second("100000000", None), Ok(100_000_000));
    assert_eq!(second("100000000000", None), Err(TimeError::TooLarge));
    for text in ["0", "-1", "12.5", "2026", "081109", "20260131", "99999999"] {
        assert_eq!(second(text, None), Err(TimeError::TooSmall), "{text}");
    }
}

#[test]
fn part_of_a_time_is_no_time() {
    for text in [
        "",
        "-",
        "noon",
        "20:55:36",
        "Oct 10",
        "Oct 10 2000 20:55:36",
        "I1010",
        "2001-02-29T00:00:00Z",
        "2000-10-10T",
        "2000-10-10_20:55:36",
        "2000-10-10-20.55.36",
        "2000-10-10 25:55:36",
        "2000-10-10 20:55:36:123",
        "2000-10-10 20:55:36x",
        "2000-10-10 20:55:36 PM",
        "2000-10-10 20:55:36 -9999",
        "2000-10-10 20:55:36 GMT+123",
        "10/10/2000:20:55:36",
        "00/10/10 20:55:36",
    ] {
        assert_eq!(second(text, None), Err(TimeError::NotATime), "{text}");
    }
    let text = "2000-10-10 20:55:36 INFO";
    assert_eq!(
        window(&reader(1, None, None), text, text.len()),
        Err(TimeError::NotATime)
    );
}

#[test]
fn a_zone_name_is_refused() {
    for (text, name) in [
        ("2000-10-10 20:55:36 PST", "PST"),
        ("2000-10-10 20:55:36CEST", "CEST"),
        ("2000-10-10 8:55:36 PM  (EDT)", "EDT"),
        ("2000-10-10 20:55:36 CET+1", "CET"),
        ("2000-10-10 20:55:36 Europe/Paris", "Europe/Paris"),
        ("2000-10-10 20:55:36 Etc/GMT+2", "Etc/GMT+2"),
        ("2000-10-10T20:55:36[Europe/Paris]", "Europe/Paris"),
        ("[10/Oct/2000:13:55:36 PDT]", "PDT"),
        ("Oct 10 20:55:36 MSK:", "MSK"),
        ("Tue Oct 10 20:55:36 JST 2000", "JST"),
    ] {
        assert_eq!(
            second(text, None),
            Err(TimeError::ZoneName(name.into())),
            "{text}"
        );
    }
    for pattern in ["%F %T", "%F %T %Z", "%F %T %Q"] {
        let read = second("2000-10-10 20:55:36 Asia/Tokyo", Some(pattern));
        assert_eq!(read, Err(TimeError::ZoneName(b"Asia/Tokyo".into())));
    }
}

#[test]
fn other_words_after_a_time_are_left_alone() {
    let reader = reader(1, None, None);
    for after in [
        " INFO",
        " ERROR",
        " GET /",
        " POST",
        " ALERT",
        " [main]",
        " west",
        " PST.log",
        " AMQP",
        " HTTP/1.1",
        " - x",
        " -5",
        " -40",
        " -12.5",
        " -12ms",
        "\t-03",
        "\n-0100",
        "] -0100",
        "Z -0100",
        " +0000 -0100",
        " 1999",
    ] {
        let line = format!("2000-10-10 20:55:36{after}");
        assert_eq!(in_line(&reader, &line), Ok(SECOND), "{line}");
    }
    assert_eq!(in_line(&reader, "971211336 -0100"), Ok(SECOND));
    assert_eq!(
        in_line(&reader, "I1010 20:55:36.1    2019 a.go:1]"),
        Ok(SECOND)
    );
}

#[test]
fn a_date_is_midnight_only_if_no_time_of_day_goes_unread() {
    let (hourly, daily) = (reader(3600, None, None), reader(DAY, None, None));
    let (hour, day) = (Ok(MIDNIGHT / 3600), Ok(MIDNIGHT / DAY as i128));
    let unread = Err(TimeError::UnreadTimeOfDay);
    for (afters, by_hour, by_day) in [
        (&["", "x", "200"][..], &hour, &day),
        (
            &[
                "20.55.36", "20-55-36", "20h55", "8pm", "8 PM", "[20:55]", "T20:55",
            ],
            &unread,
            &unread,
        ),
        (
            &[
                "205536", "2055", "20", "8.55", "at 20:55", "- 20:55", "x 20:55",
            ],
            &unread,
            &day,
        ),
    ] {
        for after in afters {
            let line = format!("2000-10-10 {after}");
            assert_eq!(in_line(&hourly, &line), *by_hour, "{line}");
            assert_eq!(in_line(&daily, &line), *by_day, "{line}");
        }
    }
    assert_eq!(in_line(&daily, "2000-10-10 10.11.12.130"), day);
    assert_eq!(
        in_line(&reader(DAY, None, Some("%d.%m.%Y")), "10.10.2000 20:55"),
        unread
    );
}

#[test]
fn a_pattern_reads_other_forms() {
    for (pattern, text) in [
        ("%y%m%d %H%M%S", "001010 205536"),
        ("%Y%m%d-%T:%f", "20001010-20:55:36:606"),
        ("%m/%d/%Y %I:%M:%S %p", "10/10/2000 8:55:36 PM"),
        ("%m/%d/%Y %T", "10/10/2000 8:55:36 PM"),
        ("%d.%m.%Y %T", "[10.10.2000 22:55:36 +0200]"),
        ("[%d.%m.%Y %T]", "[10.10.2000 20:55:36]"),
        ("%a, %d %b %Y %T %Z", "Tue, 10 Oct 2000 20:55:36 GMT"),
        ("%FT%T%z", "2000-10-10T22:55:36+02:00"),
        ("%z %F %T", "+0200 2000-10-10 22:55:36"),
        ("%F %T PST", "2000-10-10 20:55:36 PST"),
        ("%Y.%j %T", "2000.284 20:55:36"),
        ("@%s%.f", "@971211336.5"),
    ] {
        assert_eq!(second(text, Some(pattern)), Ok(SECOND), "{pattern}");
    }
    assert_eq!(second("20001010", Some("%Y%m%d")), Ok(MIDNIGHT));
    assert_eq!(
        second("2000-10-10 -0100", Some("%F %z")),
        Ok(MIDNIGHT + 3600)
    );
    assert_eq!(second("2000", Some("%Y")), second("2000-01-01", None));
    for pattern in ["%F %R", "%F %R "] {
        assert_eq!(
            second("2000-10-10 20:55:36", Some(pattern)),
            Err(TimeError::NotATime)
        );
    }
}

#[test]
fn a_blank_at_the_end_of_a_pattern_ends_the_time() {
    for (pattern, line, expected) in [
        ("%F %T ", "2000-10-10 20:55:36 -12 degrees", SECOND),
        ("%F %T ", "2000-10-10 20:55:36 WEST", SECOND),
        ("%F %T ", "2000-10-10 20:55:36", SECOND),
        ("%F ", "2000-10-10 20:55:36", MIDNIGHT),
    ] {
        assert_eq!(
            in_line(&reader(1, None, Some(pattern)), line),
            Ok(expected),
            "{line}"
        );
    }
}

#[test]
fn a_pattern_must_be_able_to_give_a_time() {
    for pattern in [
        "", "%T", "%d %T", "%Y %T", "%F %M", "%F %I:%M", "%F %", "%F %K", "%c", "YYYY",
    ] {
        assert!(TimePattern::new(pattern).is_err(), "{pattern}");
    }
}

proptest::proptest! {
    #[test]
    fn no_text_is_a_crash(
        text in r"\[?(2000-10-10|Oct 10|I1010|10/Oct/2000:)?[ T]?(8:55:36)?(UTC|PM|[ \t:.,+\[\]()/0-9Zé-]){0,12}",
        pattern in r"(%[-_0^#.:3]{0,2}[A-Za-z%]|[ :é%]){0,3}",
    ) {
        let pattern = format!("%F{pattern}");
        let pattern = TimePattern::new(&pattern).is_ok().then_some(&*pattern);
        for reader in [reader(1, None, None), reader(1, None, pattern)] {
            for window in [in_line(&reader, &text), window(&reader, &text, text.len())] {
                assert!(window.unwrap_or(0).abs() < 10i128.pow(12));
            }
        }
    }
}

#[test]
fn what_follows_a_time_counts_whatever_punctuation_comes_next() {
    let reader = reader(1, None, None);
    for line in [
        "[2000-10-10 13:55:36 -0700][INFO] x",
        "[2000-10-10 08:55:36 PM][INFO] x",
        "[2000-10-10 20:55:36][INFO] x",
        "2000-10-10 13:55:36 -07:00|INFO|x",
        "2000-10-10 20:55:36 pm-host x",
    ] {
        assert_eq!(in_line(&reader, line), Ok(SECOND), "{line}");
    }
    for suffix in [
        "PST:10.0.0.1(5432):u",
        "PST,\"u\"",
        "PT",
        "pst",
        "Pacific Standard Time",
        "PM,x",
        "-0700,x",
    ] {
        assert!(
            in_line(&reader, &format!("2000-10-10 08:55:36 {suffix}")).is_err(),
            "{suffix}"
        );
    }
    assert_eq!(
        second("2000-10-10 20:55:36 PST", Some("%F %T ")),
        Ok(SECOND)
    );
}
