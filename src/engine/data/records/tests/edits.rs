//! Tests of appending fields to records, and of quoting the values.

use proptest::prelude::*;

use super::*;
use crate::engine::data::records::FieldSyntax::{Blanks, Csv, Delimited, JsonLines, Logfmt};
use crate::engine::hash::random::fit::seeded_cases;

fn appended(syntax: FieldSyntax, record: &str) -> Option<String> {
    let mut out = Vec::new();
    let fits = RecordLayout::of(syntax).append_field(record.as_bytes(), b"w", b"2.5", &mut out);
    fits.then(|| text(&out))
}

#[test]
fn a_field_is_added_before_the_line_end() {
    for (syntax, record, expected) in [
        (Blanks, "a b\n", "a b 2.5\n"),
        (Delimited(b'\t'), "a\r\ntrace\n", "a\t2.5\r\ntrace\n"),
        (Csv(b';'), "\"a\nb\"\r\n", "\"a\nb\";2.5\r\n"),
        (Csv(b'.'), "a\n", "a.\"2.5\"\n"),
        (Logfmt, "a=1\n", "a=1 w=2.5\n"),
        (
            JsonLines,
            "\u{feff}{\"a\":{} } \r\n",
            "\u{feff}{\"a\":{},\"w\":2.5 } \r\n",
        ),
        (JsonLines, "{ }\n", "{\"w\":2.5 }\n"),
    ] {
        assert_eq!(appended(syntax, record).as_deref(), Some(expected));
    }
    assert_eq!(appended(JsonLines, "[{}]\n"), None);
}

#[test]
fn a_name_is_known_to_exist() {
    for (syntax, with, without) in [
        (Csv(b','), "a,\"w\"\n", "a,\"x,w\"\n"),
        (Delimited(b'\t'), "a\t\"w\"\r\n", "a w\n"),
        (Logfmt, "a=1 w=\n", "w a=\"x w=1\"\n"),
        (JsonLines, "{\"\\u0077\":null}\n", "{\"a\":{\"w\":1}}\n"),
    ] {
        let has = |record: &str| RecordLayout::of(syntax).has_field(record.as_bytes(), b"w");
        assert_eq!((has(with), has(without)), (true, false), "{syntax:?}");
    }
}

proptest! {
    #![proptest_config(seeded_cases(100))]

    #[test]
    fn a_written_value_reads_back(value in "[a,\"\\\\ \t\n=é]{1,6}") {
        let escaped = RecordLayout { escape: Some(b'\\'), ..RecordLayout::of(Csv(b',')) };
        for (layout, before, after, field) in [
            (RecordLayout::of(Blanks), "x ", "", "2"),
            (RecordLayout::of(Delimited(b',')), "x,", "", "2"),
            (RecordLayout::of(Csv(b',')), "x,", "", "2"),
            (escaped, "x,", "", "2"),
            (RecordLayout::of(Logfmt), "k=", " x=1", "k"),
            (RecordLayout::of(JsonLines), "{\"k\":", "}", "k"),
        ] {
            let mut record = before.as_bytes().to_vec();
            layout.push_value(value.as_bytes(), &mut record);
            let seen = read(&literal_plan(RecordFormat::of(layout), &[field]), &(text(&record) + after));
            prop_assert_eq!(seen.values == [[value.as_str()]], layout.can_hold(value.as_bytes()), "{:?}", layout);
        }
    }
}
