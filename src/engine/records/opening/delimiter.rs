//! The delimiter that the first lines of a CSV file show or state.

use std::ops::ControlFlow;

use crate::engine::records::{FieldSyntax, RecordLayout};
use crate::engine::text::strip_utf8_mark;

/// The commoner of semicolon and tab, in a CSV record that has no comma outside quotes.
pub fn other_delimiter(record: &[u8]) -> Option<u8> {
    let (commas, (count, delimiter)) = count_delimiters(record, |_| true);
    (commas == 0 && count > 0).then_some(delimiter)
}

/// The same in a record that has commas too, but no more of them, as `1,5;x` has. A semicolon with
/// a blank after it is taken for prose.
pub fn rival_delimiter(record: &[u8]) -> Option<u8> {
    let (commas, (count, delimiter)) = count_delimiters(record, |rest| !rest.starts_with(b"; "));
    (commas > 0 && count >= commas).then_some(delimiter)
}

/// The number of commas outside quotes, and the commoner of semicolon and tab with its number.
/// `counts` gets the text that starts at each of them, and says whether to count it.
fn count_delimiters(record: &[u8], counts: fn(&[u8]) -> bool) -> (usize, (usize, u8)) {
    let count = |wanted: u8| {
        let outside_quotes = strip_utf8_mark(record)
            .split(|&byte| byte == b'"')
            .step_by(2);
        let each =
            outside_quotes.flat_map(|text| memchr::memchr_iter(wanted, text).map(|at| &text[at..]));
        each.filter(|rest| counts(rest)).count()
    };
    (count(b','), (count(b'\t'), b'\t').max((count(b';'), b';')))
}

/// Whether the first row has a blank after every delimiter, as `name, city, plan` has. A row of
/// data needs three fields to show that, since two may be one sentence.
pub fn pads_delimiters(layout: RecordLayout, text: &[u8]) -> bool {
    let mut count = 0;
    let outcome = layout.each_column(text, |column| {
        count += 1;
        match count == 1 || text[column].starts_with(b" ") {
            true => ControlFlow::Continue(()),
            false => ControlFlow::Break(()),
        }
    });
    outcome.is_continue() && count >= if layout.has_header { 2 } else { 3 }
}

/// The delimiter that Excel's `sep=;` line states. Without `--csv` only the flag's own counts.
pub fn stated_delimiter(line: &[u8], layout: RecordLayout) -> Option<u8> {
    let line = match line {
        [b'"', inside @ .., b'"'] => inside,
        _ => line,
    };
    let (&delimiter, prefix) = line.split_last()?;
    let fits = match layout.syntax {
        FieldSyntax::Csv(_) => {
            (delimiter.is_ascii_punctuation() || matches!(delimiter, b'\t' | b' '))
                && delimiter != b'"'
                && Some(delimiter) != layout.escape
        }
        syntax => syntax.delimiter() == Some(delimiter),
    };
    (fits && prefix.eq_ignore_ascii_case(b"sep=")).then_some(delimiter)
}
