//! Tests of input with two readings. It is an error if they differ in something that the run uses,
//! and otherwise at most a warning.

use super::*;
use crate::engine::data::records::Ambiguity::*;
use crate::engine::data::records::FieldSyntax::{Blanks, Csv, Delimited, JsonLines};

const CSV: FieldSyntax = Csv(b',');
const TSV: FieldSyntax = Delimited(b'\t');

#[test]
fn readings_that_differ_are_an_error() {
    let title = |found, expected| Title { found, expected };
    #[rustfmt::skip]
    let cases: &[(_, _, &[&str], _, _, _)] = &[
        (CSV, true, &[], "Title\nmore\na,b\n1,2\n", 3, title(2, 1)),
        (CSV, true, &[], "Title,,\n,,\na,b,c\n", 3, title(3, 1)),
        (CSV, true, &[], "Title\na;b\n1;2\n", 2, title(2, 1)),
        (CSV, true, &[], "Orders, May\na,b,c\n", 2, title(3, 2)),
        (CSV, true, &["b"], "a,b\n1,2\nLee, Ann,2\n", 3, Width { found: 3, expected: 2 }),
        (CSV, true, &["b"], "a,b,c\n1,x,2,say \"hi\"!\n", 2, Width { found: 4, expected: 3 }),
        (CSV, true, &[], "a,b\n1,\"x \\\"y\nz\"\n", 2, RecordEnd),
        (CSV, true, &[], "a,b\n1,\"x \"y\" z\nw\"\n", 3, RecordEnd),
        (CSV, true, &["b"], "a,b\n1,\"x \\\"y\\\" z\"\n", 2, FieldEnds),
        (CSV, false, &["2"], "1,2\n\"x \"y, z\" w\",2\n", 2, FieldEnds),
        (CSV, false, &["2"], "1,5;x\n", 1, Delimiter(b';')),
        (CSV, false, &[], "a,b\rc,d\n", 1, InnerReturn),
        (Csv(b'|'), true, &["1"], "sep=;\na;b\n", 1, OverruledDelimiter(b';')),
        (TSV, false, &[], "a\t1\n\"c\nd\"\t2\n", 2, RecordEnd),
        (TSV, false, &[], "a\t1\n2\t\"c\nd\"\n", 2, RecordEnd),
        (TSV, false, &[], "1\t\"c\nd\"\t2\n", 1, RecordEnd),
        (TSV, false, &["2"], "a\t1\n\"c\td\"\t2\n", 2, FieldEnds),
        (TSV, false, &["2"], "a\t1\nb\t\"1\"\n", 2, FieldEnds),
        (JsonLines, false, &[], "[\n{}\n]\n", 1, NotJsonLines),
        (JsonLines, false, &[], "[{},{}]\n\n", 1, NotJsonLines),
        (JsonLines, false, &[], "{\r\n}\r\n", 1, NotJsonLines),
        (JsonLines, false, &[], "{},\n{}\n", 1, NotJsonLines),
        (JsonLines, false, &[], "// a\n{}\n", 1, NotJsonLines),
    ];
    for &(syntax, has_header, fields, input, line, expected) in cases {
        let seen = read(&plan(format(syntax, has_header), fields), input);
        assert_eq!(seen.error, Some((Some(line), expected.into())), "{input:?}");
    }
}

#[test]
fn readings_that_agree_are_no_error() {
    let narrow = Some(Doubt::NarrowHeader {
        found: 3,
        expected: 2,
    });
    #[rustfmt::skip]
    let cases: &[(_, _, &[&str], _, _, _)] = &[
        (CSV, true, &["b"], "a,b\n5\" disk,3\n\"x\"y,4\n", 2, Some(Doubt::Quoting)),
        (CSV, true, &["a"], "a,b\n1,\"x \\\"y, z\\\"w\"\n", 1, Some(Doubt::Quoting)),
        (CSV, true, &["c"], "a,b,c\n1,\"x \\\"y\\\" z\",3\n", 1, Some(Doubt::Quoting)),
        (CSV, true, &[], "a,b\n1,2\n1,2\n1,2\n1,2,3\n", 4, narrow),
        (CSV, true, &["a"], "a,b\n1,2,\n3\n", 2, None),
        (CSV, true, &["b"], "a,b,c\n1,5\" disk\n", 1, Some(Doubt::Quoting)),
        (CSV, true, &[], "sep=;\na;b\n1;2\nsep=;\r\na;b\n3;4\n", 2, None),
        (CSV, false, &["2"], "a;b\n1,5;x\n", 2, None),
        (CSV, false, &["2"], "1,yes; no\n", 1, None),
        (Csv(b'|'), true, &[], "sep=;\na;b\n", 0, Some(Doubt::OverruledDelimiter(b';'))),
        (TSV, false, &["3"], "a\tb\tc\n\"12 Songs\t5\"\tx\n1\t\"y\" z\t{\"k\":1}\n", 3, None),
        (TSV, false, &["1"], "a\t1\nb\t\"c\td\"\n", 2, None),
        (JsonLines, false, &[], "[{}]\n\n[{}]\n", 2, None),
    ];
    for &(syntax, has_header, fields, input, records, doubt) in cases {
        let seen = read(&plan(format(syntax, has_header), fields), input);
        let doubts: Vec<_> = seen.warnings.iter().map(|warning| warning.1).collect();
        assert_eq!(
            (seen.error, seen.records.len(), doubts),
            (None, records, Vec::from_iter(doubt)),
            "{input:?}"
        );
    }
}

#[test]
fn blanks_around_a_compared_value_need_a_decision() {
    let values = |header: &str, trims, keeps_padding| {
        let input = format!("{header}\n1 , \" x\"\n , \n2, y \n{}", "3,z\n".repeat(20));
        let mut plan = ReadPlan {
            keeps_padding,
            ..plan(format(CSV, true), &["b"])
        };
        plan.format.layout.trims = trims;
        let seen = read(&plan, &input);
        (seen.values.concat().concat().replace('z', ""), seen.error)
    };
    let error = RecordError::UnusableField {
        name: FieldName(b"b".into()),
        why: Unusable::Padded,
    };
    assert_eq!(
        values("a,b", false, false),
        (" x".into(), Some((Some(4), error)))
    );
    assert_eq!(values("a,b", true, false), (" xy".into(), None));
    assert_eq!(values("a, b", false, false), (" xy".into(), None));
    assert_eq!(values("a, b", false, true), (" x y ".into(), None));
}

#[test]
fn a_comment_that_may_be_the_header_is_settled_by_a_name_or_a_count() {
    let input = "##a\n#a\tb\tc\td\ne\tf\tg\th\n";
    let error = |skip_lines, fields: &[&str]| {
        let format = RecordFormat {
            skip_lines,
            comment: Some(b"#".into()),
            ..format(TSV, true)
        };
        read(&plan(format, fields), input).error
    };
    assert_eq!(error(0, &[]), Some((Some(3), CommentedHeader.into())));
    assert_eq!((error(0, &["f"]), error(2, &[])), (None, None));
}

#[test]
fn a_header_that_comes_again_is_dropped_unless_it_has_changed() {
    for (syntax, header, again, changed) in [
        (CSV, "id,e mail", "\u{feff}\"id\", e mail\r", "e mail,id"),
        (TSV, "id\tmail", "\"id\"\t\"mail\"", "ID\tMail"),
        (Blanks, "id mail", " id  mail", "mail id"),
    ] {
        let input = format!("{header}\nid\n{again}\nmail\n{changed}\nx\n");
        let seen = read(&plan(format(syntax, true), &[]), &input);
        assert_eq!(
            (seen.records.concat(), seen.numbers),
            ("id\nmail\n".into(), vec![2, 4])
        );
        assert_eq!(seen.error, Some((Some(5), RecordError::HeaderChanged)));
    }
    let numbers = read(&plan(format(CSV, true), &[]), "0,1\n1,0\n0,1\n");
    assert_eq!(numbers.records.len(), 2);
    let words = read(&plan(format(CSV, true), &[]), "word\nWord\nword\n");
    assert_eq!(words.error, Some((Some(3), Ambiguity::RepeatedName.into())));
}

#[test]
fn empty_lines_are_a_record_only_if_more_follows() {
    let mut pairs = format(Blanks, false);
    pairs.layout.lines_per_record = 2;
    for (input, expected) in [
        ("a\nb\n\n", &["a\nb\n"][..]),
        ("a\r\n\r\n\r\n\r\n\r\n", &["a\r\n\r\n"]),
        ("a\nb\n\n\n\nc\n\n\n", &["a\nb\n", "\n\n", "\nc\n"]),
    ] {
        let seen = read(&plan(pairs.clone(), &[]), input);
        assert_eq!(seen.error, None);
        assert_eq!(seen.records, expected);
    }
}

#[test]
fn nuls_before_the_first_line_are_dropped() {
    let lines = plan(format(Blanks, false), &[]);
    assert_eq!(read(&lines, "\0\0\0a\0\nb\n").records, ["a\0\n", "b\n"]);
    assert_eq!(read(&lines, "\0\0\nb\n").records, ["\0\0\n", "b\n"]);
    let small = ReadPlan {
        max_record: 2,
        ..lines
    };
    let error = RecordError::RecordTooLong { limit: 2 };
    assert_eq!(
        read(&small, &("\0".repeat(129) + "a")).error,
        Some((Some(1), error))
    );
}
