//! Heuristics for the delimiter of a CSV file. The default is a comma, but the first line may use
//! semicolons or tabs instead, or Excel's `sep=` line may name the delimiter.

use std::ops::ControlFlow;

use crate::engine::data::records::column_names::unquote;
use crate::engine::data::records::{FieldSyntax, RecordLayout};
use crate::engine::io::text::strip_utf8_bom;

/// Returns whichever of semicolon and tab is more frequent in `record`, if it has either of them
/// and no commas. Quoted text is ignored.
pub fn other_delimiter(record: &[u8]) -> Option<u8> {
    let (commas, (count, delimiter)) = count_delimiters(record, |_| true);
    (commas == 0 && count > 0).then_some(delimiter)
}

/// Returns semicolon or tab if `record` has commas, but at least as many of that byte, so that
/// either could be the delimiter. An example is `1,5;x`. A semicolon followed by a space is assumed
/// to be prose, and is not counted.
pub fn rival_delimiter(record: &[u8]) -> Option<u8> {
    let (commas, (count, delimiter)) = count_delimiters(record, |rest| !rest.starts_with(b"; "));
    (commas > 0 && count >= commas).then_some(delimiter)
}

/// Counts candidate delimiters outside quotes. Returns the number of commas, and then the count and
/// byte of whichever of semicolon and tab is more frequent. `counts` is called with the text that
/// starts at each candidate, and returns whether to count it.
fn count_delimiters(record: &[u8], counts: fn(&[u8]) -> bool) -> (usize, (usize, u8)) {
    let count = |wanted: u8| {
        let outside_quotes = strip_utf8_bom(record)
            .split(|&byte| byte == b'"')
            .step_by(2);
        let each =
            outside_quotes.flat_map(|text| memchr::memchr_iter(wanted, text).map(|at| &text[at..]));
        each.filter(|rest| counts(rest)).count()
    };
    (count(b','), (count(b'\t'), b'\t').max((count(b';'), b';')))
}

/// Whether the first row has a space after every delimiter, like `name, city, plan`. A header needs
/// two fields to show this. A data row needs three, since two could be a sentence with a comma.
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

/// If `line` is Excel's `sep=;` line, returns the delimiter that it names. Without `--csv`, the
/// line is recognised only if it names the delimiter that the flags gave.
pub fn stated_delimiter(line: &[u8], layout: RecordLayout) -> Option<u8> {
    let (&delimiter, prefix) = unquote(line).split_last()?;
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
