//! Tests that masking finds every occurrence of a field, or else fails.

use super::*;
use crate::engine::data::records::FieldSyntax::{Blanks, Csv, Delimited, JsonLines, Logfmt};

/// Reads `input` for masking. Each span is shown as `written <value>`.
fn spans(syntax: FieldSyntax, has_header: bool, field: &str, input: &str) -> Seen {
    let plan = ReadPlan {
        purpose: ReadPurpose::Mask,
        ..plan(format(syntax, has_header), &[field])
    };
    let show = |row: &mut Row| {
        let (record, offset, mut shown) = (row.record(), row.offset(), Vec::new());
        row.spans(|span| {
            let written = text(&record[span.range.start - offset..span.range.end - offset]);
            shown.push(format!("{written} <{}>", text(span.value)));
        })?;
        Ok(shown)
    };
    read_with(&plan, &Each(show), input)
}

#[test]
fn every_occurrence_is_found_once_and_in_order() {
    let table = spans(
        Csv(b','),
        true,
        "b,a,a",
        "\n,\na,x,b,A\n\"p\"\"\",q,, \"r\"\r\n",
    );
    assert_eq!(table.values, [[r#""p""" <p">"#, r#""r" <r>"#]]);
    assert_eq!(table.preamble, "\n,\n");
    let json = "\u{feff}{\"u\":{\"id\":1},\"n\":null,\"U\":{\"id\":\"\\u0061\"},\"u.id\":NaN}";
    let expected = ["1 <1>", r#""\u0061" <a>"#, "NaN <NaN>"];
    assert_eq!(spans(JsonLines, false, "u.id,n", json).values, [expected]);
    let comma = spans(JsonLines, false, "a,b", "{\"a,b\":1,\"b\":2}");
    assert_eq!(comma.values, [["1 <1>", "2 <2>"]]);
    let log = spans(Logfmt, false, "u", "u=a m=\"u=b\" U=\"c d\"\n");
    assert_eq!(log.values, [["a <a>", "\"c d\" <c d>"]]);
    assert_eq!(
        spans(Blanks, false, "2,0", "a  b\r\n").values,
        [["a  b <a  b>"]]
    );
}

#[test]
fn a_value_that_might_be_missed_is_an_error() {
    use Ambiguity::FieldEnds;
    let width = |found, expected| Ambiguity::Width { found, expected }.into();
    for (syntax, input, expected) in [
        (
            Csv(b','),
            "a,b\n1,2\n\"x\\\",y\",2\n3,4\n",
            FieldEnds.into(),
        ),
        (Csv(b','), "a,b\n1,2\nx,y,\n", width(3, 2)),
        (Csv(b','), "a,b,c\n1,2,3\n1,2\n", width(2, 3)),
        (Csv(b','), "a,b\n1,2\nB,\"A\"\n", RecordError::HeaderChanged),
        (
            Csv(b','),
            "a,b,c\n1,2,3\nb,x,a\n",
            RecordError::HeaderChanged,
        ),
        (
            Delimited(b'\t'),
            "a\tb\tc\n1\t2\t3\n\"x\ty\"\t2\n",
            FieldEnds.into(),
        ),
        (Blanks, "a b\n\"1 2\n1 \"x y\"\n", FieldEnds.into()),
        (Blanks, "a b\n1 2\nAnn Lee 2\n", width(3, 2)),
        (Blanks, "a b\n1 2\n1\r2\n", RecordError::OtherTerminator),
        (Logfmt, "\nb=1\nb=\"x \"y\" z\"\n", FieldEnds.into()),
        (Logfmt, "\nb=1\nb='x y=z'\n", FieldEnds.into()),
        (Logfmt, "\nb=1\nb=1 m=\"open b=2\n", FieldEnds.into()),
    ] {
        let seen = spans(syntax, !syntax.has_keys(), "b", input);
        assert_eq!(
            (seen.records.len(), seen.error),
            (1, Some((Some(3), expected))),
            "{input:?}"
        );
    }
}

#[test]
fn without_a_header_the_first_row_gives_the_width() {
    let seen = spans(Csv(b','), false, "2", "\"a\nb\";c;d\n1;2;3\n4;5\n");
    assert_eq!(seen.values, [["c <c>"], ["2 <2>"]]);
    let error = Ambiguity::Width {
        found: 2,
        expected: 3,
    };
    assert_eq!(seen.error, Some((Some(4), error.into())));
}

#[test]
fn no_rows_hide_in_the_first_line() {
    for (syntax, has_header, field, input, expected) in [
        (
            Csv(b','),
            false,
            "2",
            "a,b\rc,d\r\n",
            Ambiguity::InnerReturn.into(),
        ),
        (
            Csv(b','),
            false,
            "2",
            "a;b;1,5\n",
            Ambiguity::Delimiter(b';').into(),
        ),
        (
            Csv(b','),
            true,
            "b",
            "a,b\0c,d\n",
            RecordError::NulInFirstLine,
        ),
        (
            Csv(b','),
            true,
            "b",
            "a,b,\"c\n1,2,3\"\n",
            RecordError::RowInHeader,
        ),
        (Blanks, true, "b", "a\tb\n", Ambiguity::TabsInHeader.into()),
    ] {
        assert_eq!(
            spans(syntax, has_header, field, input).error,
            Some((Some(1), expected))
        );
    }
}
