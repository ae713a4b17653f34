//! Tests of what the opening detects from the first lines of an input.

use super::*;
use crate::engine::data::records::FieldSyntax::{Blanks, Csv, Delimited, JsonLines, Logfmt};

const CSV: FieldSyntax = Csv(b',');

/// Returns the values of an input that must be read with no error or warning.
#[track_caller]
fn values(format: RecordFormat, field: &str, input: &str) -> Vec<String> {
    let seen = read(&plan(format, &[field]), input);
    assert_eq!((seen.error, seen.warnings), (None, vec![]), "{input:?}");
    seen.values.concat()
}

#[test]
fn every_way_to_save_a_table_gives_its_values() {
    for input in [
        "id,note\n1,a\n2,\"b\nc\"\n",
        "id;note\r\n1;a\r\n2;\"b\nc\"\r\n",
        "id\tnote\n1\ta\n2\t\"b\nc\"",
        ";\n\n\"i\nd\";\"note\"\n1;a\n;\n2;\"b\nc\"\n",
        "\u{feff}sep=|\r\nid|note\r\n1|a\r\n2|\"b\nc\"\r\n",
        "\"SEP=;\"\ni,d;note\n1,5;a\n2;\"b\nc\"\n",
        "id,note\r1,a\r2,\"b\nc\"\r",
        "sep=;\r\rid;note\r1;a\r;\r2;\"b\nc\"",
        "ID, NOTE \n1,a\n2,\"b\nc\"\n",
        "id, \"note\"\n1,a\n2,  \"b\nc\"\n",
        "\0\0\0id,note\n1,a\n\u{feff}\"id\", note\r\n2,\"b\nc\"\nid,note",
        "Note,note\n1,a\n2,\"b\nc\"\n",
    ] {
        assert_eq!(
            values(format(CSV, true), "note", input),
            ["a", "b\nc"],
            "{input:?}"
        );
    }
}

#[test]
fn quoted_names_make_a_delimited_file_quoted() {
    let (tsv, input) = (
        format(Delimited(b'\t'), true),
        "\"id\"\t\"note\"\n1\t\"a\tb\"\n",
    );
    assert_eq!(values(tsv.clone(), "Note", input), ["a\tb"]);
    let by_number = read(&plan(tsv, &["2"]), input);
    assert_eq!(
        by_number.error,
        Some((Some(2), Ambiguity::FieldEnds.into()))
    );
}

#[test]
fn a_name_that_fits_twice_is_refused() {
    let seen = read(&plan(format(CSV, true), &["id"]), "Id,ID\n1,2\n");
    assert!(matches!(
        seen.error,
        Some((
            Some(1),
            RecordError::AmbiguousField {
                columns: [1, 2],
                ..
            }
        ))
    ));
}

#[test]
fn a_preamble_is_set_apart_and_counted() {
    let comment = Some(b"##".into());
    let vcf = RecordFormat {
        skip_lines: 1,
        comment,
        ..format(Delimited(b'\t'), true)
    };
    let seen = read(
        &plan(vcf.clone(), &[]),
        "\"title\n##a\n\n##b\n#c\td\n1\t2\n##3\n",
    );
    assert_eq!(
        (&*seen.preamble, &*seen.header),
        ("\"title\n##a\n\n##b\n", "#c\td\n")
    );
    assert_eq!(
        (seen.records.concat(), seen.numbers),
        ("1\t2\n##3\n".into(), vec![6, 7])
    );
    assert_eq!(
        read(&plan(vcf.clone(), &[]), "title\n##a").preamble,
        "title\n##a\n"
    );
    let small = ReadPlan {
        max_record: 8,
        ..plan(vcf, &[])
    };
    let too_long = RecordError::PreambleTooLong { limit: 8 };
    assert_eq!(
        read(&small, "title\n##a\n").error,
        Some((Some(2), too_long))
    );
}

#[test]
fn an_empty_value_is_a_row_only_in_a_table_of_one_column() {
    for (has_header, input, expected) in [
        (true, "h\n\"\"\n\n5\r\n\"\"", "\"\"\n5\r\n\"\"\n"),
        (false, "\n\"\"\n5\n\"\"\n", "\"\"\n5\n\"\"\n"),
        (true, "h,i\n\"\"\n\"\",\"\"\n5,6\n", "5,6\n"),
        (false, "5,6\n\"\"\n", "5,6\n"),
    ] {
        assert_eq!(
            read(&plan(format(CSV, has_header), &[]), input)
                .records
                .concat(),
            expected
        );
    }
}

#[test]
fn an_escape_works_within_quotes_and_outside() {
    let mut escaped = format(CSV, false);
    escaped.layout.escape = Some(b'\\');
    let input = "1,\"a \\\"b, c\\\"\"\n2,\\\"d\\,e\\\\\n3,f\\\ng\n";
    assert_eq!(
        values(escaped.clone(), "2", input),
        ["a \"b, c\"", "\"d,e\\", "f\ng"]
    );
    assert_eq!(
        read(&plan(escaped, &[]), "a\nb\\").error,
        Some((Some(2), RecordError::DanglingEscape))
    );
}

#[test]
fn a_list_is_several_fields_unless_it_is_a_name() {
    let table = "a,b,\"a,b\",c\nw,x,y,z\n";
    for (field, expected) in [
        ("a,b", "y".into()),
        ("b,a", joined(&["x", "w"])),
        ("4, a", joined(&["z", "w"])),
        ("c,a,b", joined(&["z", "y"])),
    ] {
        assert_eq!(
            values(format(CSV, true), field, table),
            [expected],
            "{field}"
        );
    }
    let json = "{\"a\":1,\"b\":\"\"}\n{\"a,b\":3,\"a\":1}\n{\"a\\u002cb\":4}\n";
    assert_eq!(
        values(format(JsonLines, false), "a,b", json),
        [&joined(&["1", ""]), "3", "4"]
    );
    let name = FieldName(b"3".into());
    let missing = RecordError::UnusableField {
        name,
        why: Unusable::Absent,
    };
    assert_eq!(
        read(&plan(format(Blanks, false), &["1,3"]), "a b\n").error,
        Some((Some(1), missing))
    );
}

#[test]
fn the_keys_of_a_long_record_are_on_its_first_line() {
    let record_start = RecordStart::new("^ts=").ok();
    let log = RecordFormat {
        record_start,
        ..format(Logfmt, false)
    };
    let input = "ts=1 user=a user=\"b c\"\r\n  at \"f user=x\nts=2 user=\n";
    assert_eq!(values(log, "user", input), ["b c", ""]);
}

#[test]
fn a_line_feed_far_into_lines_that_end_in_cr_is_an_error() {
    let input = format!("{}\r", "a".repeat(1023)).repeat(9 << 10) + "b\nc\r";
    let seen = read_in_chunks(&plan(format(Blanks, false), &[]), &(), &input, 100_000);
    assert_eq!(
        seen.error,
        Some((Some((9 << 10) + 1), RecordError::MixedLineEnds))
    );
    let headed = read(&plan(format(CSV, true), &[]), "a\rb\nc\n");
    assert_eq!(headed.error, Some((Some(1), Ambiguity::InnerReturn.into())));
}
