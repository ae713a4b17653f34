//! Compares record boundaries and fields with csv-core, serde_json and the standard library.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use serde_json::Value;

use super::*;
use crate::engine::hash::random::fit::seeded_cases;

/// Reads every column that a row has, of the first `COLUMNS`.
fn read_columns(format: RecordFormat, input: &str) -> Seen {
    let names: Vec<String> = (1..=COLUMNS).map(|number| number.to_string()).collect();
    let plan = literal_plan(
        format,
        &names.iter().map(String::as_str).collect::<Vec<_>>(),
    );
    let columns = |row: &mut Row| {
        Ok((0..COLUMNS)
            .map_while(|field| row.value(field).ok().map(text))
            .collect())
    };
    read_with(&plan, &Each(columns), input)
}

const COLUMNS: usize = 6;

fn csv(escape: Option<u8>) -> RecordFormat {
    RecordFormat::of(RecordLayout {
        escape,
        ..RecordLayout::of(FieldSyntax::Csv(b','))
    })
}

/// The records of `input` as csv-core reads them.
fn reference_csv(input: &str, escape: Option<u8>) -> Vec<Vec<String>> {
    let (mut reader, mut input) = (
        csv_core::ReaderBuilder::new().escape(escape).build(),
        input.as_bytes(),
    );
    let (mut records, mut fields, mut output) = (Vec::new(), Vec::new(), [0; 512]);
    while !input.is_empty() {
        let (result, read, written) = reader.read_field(input, &mut output);
        input = &input[read..];
        if let csv_core::ReadFieldResult::Field { record_end } = result {
            fields.push(text(&output[..written]));
            if record_end {
                fields.truncate(COLUMNS);
                records.push(std::mem::take(&mut fields));
            }
        }
    }
    records
}

fn with_data(mut rows: Vec<Vec<String>>) -> Vec<Vec<String>> {
    rows.retain(|row| row.iter().any(|value| !value.is_empty()));
    rows
}

struct OneColumn {
    as_weights: bool,
}

impl Extractor for OneColumn {
    type Columns = Vec<Vec<String>>;

    fn row(&self, row: &mut Row, columns: &mut Self::Columns) -> Result<(), RowError> {
        columns.push(match self.as_weights {
            true => vec![format!("{:e}", row.weight(0)?)],
            false => vec![text(row.value(0)?)],
        });
        Ok(())
    }

    fn plain_rows(&self, rows: &mut PlainRows, columns: &mut Self::Columns) {
        let mut weights = Vec::new();
        match self.as_weights {
            true => rows.weights(&mut weights),
            false => rows.values(|value| columns.push(vec![text(value)])),
        }
        columns.extend(weights.iter().map(|weight| vec![format!("{weight:e}")]));
    }
}

/// JSON whose few keys often repeat, and are sometimes written with escapes.
fn json_text() -> impl Strategy<Value = String> {
    let single = select(
        &[
            "1",
            "-2.5",
            "true",
            "null",
            r#""x""#,
            r#""""#,
            r#""\n\u00e9\"}""#,
        ][..],
    );
    single
        .prop_map(String::from)
        .prop_recursive(3, 12, 3, |inner| {
            let key = select(&["a", "b", r"\u0061", "0"][..]);
            let member =
                (key, inner.clone()).prop_map(|(key, value)| format!("\"{key}\": {value}"));
            prop_oneof![
                1 => vec(inner, 0..3).prop_map(|items| format!("[{}]", items.join(","))),
                4 => vec(member, 1..4).prop_map(|members| format!("{{{}}}", members.join(" ,"))),
            ]
        })
}

proptest! {
    #![proptest_config(seeded_cases(150))]

    #[test]
    fn plain_fields_agree_with_the_standard_library(line in "a([a-cé]{0,30}[ \t]{0,3}){0,5}") {
        let fields = |syntax| read_columns(RecordFormat::of(RecordLayout::of(syntax)), &line).values.concat();
        let words: Vec<_> = line.split_ascii_whitespace().take(COLUMNS).collect();
        let cells: Vec<_> = line.split('\t').take(COLUMNS).collect();
        prop_assert_eq!(fields(FieldSyntax::Blanks), words);
        prop_assert_eq!(fields(FieldSyntax::Delimited(b'\t')), cells);
    }

    #[test]
    fn any_csv_agrees_with_csv_core(input in "([ab,\"\n]|\r\n){0,70}\n") {
        let seen = read_columns(csv(None), &input);
        // csv-core reads on past a stray quote, so only the records before one are compared.
        let lines = seen.error.as_ref().map_or(usize::MAX, |(line, _)| line.unwrap() as usize - 1);
        let accepted: String = input.split_inclusive('\n').take(lines).collect();
        prop_assert_eq!(with_data(seen.values), with_data(reference_csv(&accepted, None)));
    }

    #[test]
    fn only_csv_that_breaks_rfc_4180_draws_a_warning(input in "[ab,\"\"\n]{0,16}\n") {
        let rfc = regex::Regex::new(r#"^(("([^"]|"")*"|[^",\n]*)[,\n])*$"#);
        let seen = read_in_chunks(&plan(csv(None), &[]), &(), &input, 3);
        prop_assert_eq!(seen.warnings.is_empty() && seen.error.is_none(), rfc.unwrap().is_match(&input));
    }

    #[test]
    fn escapes_in_quotes_agree_with_csv_core(input in r#"((a{1,3}|"([a,\n]|""|\\[a,"\\]){0,6}")(,|\n|\r\n)){0,8}a\n"#) {
        let seen = read_columns(csv(Some(b'\\')), &input);
        prop_assert_eq!((seen.error, seen.warnings), (None, vec![]));
        prop_assert_eq!(with_data(seen.values), with_data(reference_csv(&input, Some(b'\\'))));
    }

    #[test]
    fn json_paths_agree_with_serde_json(record in json_text(), path in r"[ab](\.[ab0]){0,2}") {
        // Alone in its file, such an array is refused as a whole document.
        prop_assume!(!record.starts_with("[{"));
        let tree: Value = serde_json::from_str(&record).unwrap();
        let expected = match tree.pointer(&format!("/{}", path.replace('.', "/"))) {
            None => Err(Unusable::Absent),
            Some(Value::Null) => Err(Unusable::Null),
            Some(Value::Array(_) | Value::Object(_)) => Err(Unusable::Nested),
            Some(Value::String(string)) => Ok(string.clone()),
            Some(other) => Ok(other.to_string()),
        };
        let seen = read(&plan(format(FieldSyntax::JsonLines, false), &[&path]), &format!("\n{record}\r\n"));
        let found = match seen.error {
            Some((Some(2), RecordError::UnusableField { why, .. })) => Err(why),
            _ => Ok(seen.values.concat().concat()),
        };
        prop_assert_eq!(found, expected);
    }

    #[test]
    fn a_pattern_starts_records_at_its_lines(input in "([>a]{0,4}\r?\n){0,14}>?a?") {
        let mut expected: Vec<String> = Vec::new();
        for line in input.split_inclusive('\n') {
            match expected.last_mut() {
                Some(record) if !line.starts_with(">a") => *record += line,
                _ => expected.push(line.into()),
            }
        }
        prop_assume!(input.lines().any(|line| line.starts_with(">a")));
        expected.iter_mut().filter(|last| !last.ends_with('\n')).for_each(|last| last.push('\n'));
        let record_start = RecordStart::new("^>a").ok();
        let seen = read(&plan(RecordFormat { record_start, ..RecordFormat::lines(b'\n') }, &[]), &input);
        prop_assert_eq!(seen.records, expected);
    }

    #[test]
    fn the_loop_for_one_column_agrees_with_rows(
        input in "(\u{feff}?(([0-9]{0,9}|[0-9][.e]-?[0-9]{1,3}|\"7\")[ ,]){0,4}[0-9]?\r?\n){30}",
        syntax in select(&[FieldSyntax::Blanks, FieldSyntax::Delimited(b','), FieldSyntax::Csv(b',')][..]),
        field in "[123]",
    ) {
        let plan = ReadPlan { skip_unusable: true, ..literal_plan(format(syntax, false), &[&field]) };
        for as_weights in [false, true] {
            // No shortcut looks at a record that is parsed alone and is under 64 bytes.
            let by_rows = read_in_chunks(&plan, &OneColumn { as_weights }, &input, 1);
            prop_assert_eq!(read_in_chunks(&plan, &OneColumn { as_weights }, &input, usize::MAX), by_rows);
        }
    }

    #[test]
    fn chunks_never_show(
        input in "\u{feff}?(sep=;\n)?([ab#=,;\t \"\\\\\r\n\n]){0,40}",
        syntax in select(&[FieldSyntax::Blanks, FieldSyntax::Delimited(b'\t'), FieldSyntax::Csv(b','), FieldSyntax::Logfmt][..]),
        (has_header, escapes, comments) in any::<(bool, bool, bool)>(),
        skip_lines in 0..2u64,
        fields in select(vec![vec![], vec!["0"], vec!["1,2"]]),
    ) {
        let mut format = RecordFormat { skip_lines, comment: comments.then(|| b"#".into()), ..format(syntax, has_header) };
        format.layout.escape = (escapes && syntax.is_csv()).then_some(b'\\');
        let seen = read(&ReadPlan { skip_unusable: true, ..plan(format, &fields) }, &input);
        prop_assert!(seen.numbers.is_sorted());
    }
}
