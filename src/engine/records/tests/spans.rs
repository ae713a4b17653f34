//! Every occurrence of a field, for a caller that replaces them.

use super::*;
use crate::engine::records::FieldSyntax::{Blanks, Csv, Delimited, JsonLines, Logfmt};

/// Each span as it is written, and its value.
fn spans(syntax: FieldSyntax, has_header: bool, field: &str, input: &str) -> Seen {
    let plan = ReadPlan {
        strict: true,
        ..plan(format(syntax, has_header), &[field])
    };
    let show = |row: &mut Row| {
        let (record, offset, mut shown) = (row.record(), row.offset(), Vec::new());
        row.spans(0, |span| {
            let (range, value) = (span.range, span.value);
            let written = text(&record[range.start - offset..range.end - offset]);
            shown.push(format!(
                "{written} {}",
                value.map_or("none".into(), |value| format!("<{}>", text(value)))
            ));
        })?;
        Ok(shown)
    };
    read_with(&plan, &Each(show), input)
}

#[test]
fn every_occurrence_is_found_once_and_in_order() {
    let table = spans(Csv(b','), true, "b,a,1", "\n,\na,x,b,a\n\"p\"\"\",q,,r\r\n");
    assert_eq!(table.values, [[r#""p""" <p">"#, " <>", "r <r>"]]);
    assert_eq!(table.preamble, "\n,\n");
    let json = "\u{feff}{\"u\":{\"id\":1},\"n\":null,\"u\":{\"id\":\"\\u0061\"},\"u.id\":\"\"}";
    let expected = ["1 <1>", "null none", r#""\u0061" <a>"#, r#""" <>"#];
    assert_eq!(spans(JsonLines, false, "u.id,n", json).values, [expected]);
    let comma = spans(JsonLines, false, "a,b", "{\"a,b\":1,\"b\":2}");
    assert_eq!(comma.values, [["1 <1>", "2 <2>"]]);
    let log = spans(Logfmt, false, "u", "u=a m=\"u=b\" u=\"c d\"\n");
    assert_eq!(log.values, [["a <a>", "\"c d\" <c d>"]]);
    assert_eq!(
        spans(Blanks, false, "2,0", "a  b\r\n").values,
        [["a  b <a  b>"]]
    );
}

#[test]
fn a_value_that_might_be_missed_is_an_error() {
    use RecordError::{DoubtfulQuoting, WideRow};
    let unusable = |why| RecordError::UnusableField {
        name: FieldName(b"b".into()),
        why,
    };
    for (syntax, input, expected) in [
        (Csv(b','), "a,b\n1,2\n\"x\\\",y\",2\n3,4\n", DoubtfulQuoting),
        (
            Csv(b','),
            "a,b\n1,2\nx,y,2\n",
            WideRow {
                found: 3,
                expected: 2,
            },
        ),
        (Csv(b','), "a,b\n1,2\n1\n", unusable(Unusable::Absent)),
        (
            Delimited(b'\t'),
            "a\tb\tc\n1\t2\n\"x\ty\"\t2\n",
            DoubtfulQuoting,
        ),
        (Blanks, "a b\n\"1 2\n1 \"x y\"\n", DoubtfulQuoting),
        (Logfmt, "\nb=1\nb=\"x \"y\" z\"\n", DoubtfulQuoting),
        (
            Blanks,
            "a b\n1 2\nAnn Lee 2\n",
            WideRow {
                found: 3,
                expected: 2,
            },
        ),
        (Logfmt, "\nb=1\nb='x y'\n", DoubtfulQuoting),
        (
            Logfmt,
            "\nb=1\nb=1 m=\"open b=2\n",
            unusable(Unusable::OpenQuote),
        ),
        (
            JsonLines,
            "\n{\"b\":1}\n{\"b\":[1],\"b\":2}\n",
            unusable(Unusable::Nested),
        ),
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
fn a_doubtful_delimiter_or_header_is_an_error() {
    let unheaded = RecordFormat {
        guesses_delimiter: true,
        ..format(Csv(b','), false)
    };
    let commented = RecordFormat {
        comment: Some(b"#".into()),
        ..format(Csv(b','), true)
    };
    for (format, input, line, doubt) in [
        (unheaded, "a;b\n1,5;x\n", 1, Doubt::OtherDelimiter(b';')),
        (commented, "#a,b,c,d\n1,2,3,4\n", 2, Doubt::CommentedHeader),
    ] {
        let plan = ReadPlan {
            strict: true,
            ..plan(format, &["1"])
        };
        let expected = (Some(line), RecordError::Doubted(doubt));
        assert_eq!(read(&plan, input).error, Some(expected));
    }
}

#[test]
fn rows_that_hide_behind_a_carriage_return_are_an_error() {
    let seen = spans(Csv(b','), false, "2", "a,b\rc,d\r\n");
    assert_eq!(seen.error, Some((Some(1), RecordError::MixedLineEnds)));
}
