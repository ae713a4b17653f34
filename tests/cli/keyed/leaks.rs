//! A marker in the masked column never reaches the output, however the table is damaged.
//!
//! Damage that yields another well-formed table is left out, since no reader could see it: a field
//! lost and another added in one row, or the same change to every row of a table with no header.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use crate::support::Scratch;

const MARKER: &str = "MARKER";
const NAMES: [&str; 5] = ["id", "name", "city", "plan", "note"];

#[derive(Clone, Copy, Debug)]
enum Damage {
    /// In one row, but not the masked field itself.
    FieldLost,
    /// In one row, as a delimiter in a value without quotes adds one.
    FieldAdded(&'static str),
    QuoteAdded,
    RowDelimiter(&'static str),
    Delimiter(&'static str),
    HeaderLost,
    HeaderInCapitals,
    Title,
    RowLineEnd(&'static str),
    LineEnd(&'static str),
    /// The table is followed by itself, with its columns rotated by so many.
    Shard(usize),
}

fn damage() -> impl Strategy<Value = Damage> {
    let delimiter = || select(&[",", ";", "\t", "|", " "][..]);
    let line_end = || select(&["\r", "\r\n", "\0", "", "\n\n"][..]);
    prop_oneof![
        Just(Damage::FieldLost),
        select(&["", "Lee"][..]).prop_map(Damage::FieldAdded),
        Just(Damage::QuoteAdded),
        delimiter().prop_map(Damage::RowDelimiter),
        delimiter().prop_map(Damage::Delimiter),
        select(&[Damage::HeaderLost, Damage::HeaderInCapitals, Damage::Title][..]),
        line_end().prop_map(Damage::RowLineEnd),
        line_end().prop_map(Damage::LineEnd),
        (0..3usize).prop_map(Damage::Shard),
    ]
}

#[derive(Clone)]
struct Line {
    fields: Vec<String>,
    delimiter: &'static str,
    end: &'static str,
}

/// `lines` has the header first, and `row` and `column` say where the damage is.
fn apply(damage: Damage, lines: &mut Vec<Line>, row: usize, column: usize) {
    match damage {
        Damage::FieldLost => {
            let fields = &mut lines[row].fields;
            let is_masked = fields[column].contains(MARKER) || fields[column] == "email";
            fields.remove((column + usize::from(is_masked)) % fields.len());
        }
        Damage::FieldAdded(value) => lines[row].fields.insert(column, value.into()),
        Damage::QuoteAdded => lines[row].fields[column].insert(0, '"'),
        Damage::RowDelimiter(delimiter) => lines[row].delimiter = delimiter,
        Damage::Delimiter(delimiter) => {
            lines.iter_mut().for_each(|line| line.delimiter = delimiter)
        }
        Damage::HeaderLost => _ = lines.remove(0),
        Damage::HeaderInCapitals => lines[0]
            .fields
            .iter_mut()
            .for_each(|name| name.make_ascii_uppercase()),
        Damage::Title => lines.insert(
            0,
            Line {
                fields: vec!["Users".into()],
                ..lines[0].clone()
            },
        ),
        Damage::RowLineEnd(end) => lines[row].end = end,
        Damage::LineEnd(end) if !end.is_empty() => lines.iter_mut().for_each(|line| line.end = end),
        Damage::LineEnd(_) => lines.last_mut().unwrap().end = "",
        Damage::Shard(turns) => {
            let mut shard = lines.clone();
            shard
                .iter_mut()
                .for_each(|line| line.fields.rotate_left(turns));
            lines.extend(shard);
        }
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 600,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn the_marker_never_reaches_the_output(
        (format, delimiter) in select(&[("--csv", ","), ("--csv", ";"), ("--tsv", "\t"), ("-d '|'", "|"), ("--words", " ")][..]),
        cells in vec(vec("[a-z]{1,3}|[0-9]{1,2}|", 5), 3..6),
        (width, masked, row, column) in (3..6usize, any::<Index>(), any::<Index>(), any::<Index>()),
        (damage, by_number, with_zero) in (damage(), any::<bool>(), prop::bool::weighted(0.1)),
    ) {
        let masked = masked.index(width);
        let line = |cells: &[String], secret: &str| {
            let mut fields = cells[..width].to_vec();
            fields[masked] = secret.into();
            // Words cannot be empty.
            fields.iter_mut().filter(|it| it.is_empty() && delimiter == " ").for_each(|it| it.push('-'));
            Line { fields, delimiter, end: "\n" }
        };
        let mut lines = vec![line(&NAMES.map(String::from), "email")];
        lines.extend(cells.iter().map(|cells| line(cells, &format!("{MARKER}@x.org"))));
        // By number, the first row defines the table, and the user vouches for the skipped line.
        let by_number = by_number && format != "--words" && !matches!(damage, Damage::HeaderLost | Damage::Delimiter(_));
        let first = if by_number { 2 } else { 0 };
        let row = first + row.index(lines.len() - first);
        apply(damage, &mut lines, row, column.index(width));
        let input: String = lines.iter().map(|line| line.fields.join(line.delimiter) + line.end).collect();

        let field = match by_number {
            true => format!("--skip-lines 1 --field {}", masked + 1),
            false => "--field email".into(),
        };
        let zero = if with_zero { "-z" } else { "" };
        let script = format!("hashkit hmac --key k {format} {field} {zero} 2>&1");
        let output = Scratch::new().shell(&script).write_stdin(input.clone()).output().unwrap();
        let shown = String::from_utf8_lossy(&output.stdout);
        prop_assert!(!shown.contains(MARKER), "{script} of {input:?} gave {shown:?}");
        let is_harmless = matches!(damage, Damage::HeaderInCapitals | Damage::LineEnd("\r" | "\r\n" | "\n\n" | "") | Damage::Shard(0));
        match output.status.code() {
            Some(0) => {}
            code => prop_assert!(code == Some(2) && (!is_harmless || with_zero), "{script} of {input:?} gave {shown:?}"),
        }
    }
}
