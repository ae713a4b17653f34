//! Detects repeats of the header among the rows, as left by `cat part1.csv part2.csv`.
//!
//! [`HeaderRepeats::candidates`] searches a whole chunk for one or a few of the header's names, the
//! needles. [`HeaderRepeats::compare`] then compares each row that has one with the header.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use bstr::ByteSlice;
use foldhash::HashSet;
use indexmap::IndexSet;
use regex::bytes::{Regex, RegexBuilder};
use smallvec::SmallVec;

use super::RecordLayout;
use super::column_names::{ColumnNames, normalize, unquote};
use super::opening::stated_delimiter;
use crate::engine::io::text::UTF8_BOM;

/// Longer names are not used as needles. They would be slow to compile, and a real header has
/// shorter ones.
const LONGEST_NEEDLE: usize = 256;
/// The number of needles when masking, where a header with some names changed must be found too. In
/// a header of up to twelve names, any majority of them includes one of these six.
const NEEDLES_WHEN_MASKING: usize = 6;

pub(super) struct HeaderRepeats {
    layout: RecordLayout,
    names: ColumnNames,
    /// The distinct names, in lower case.
    known: HashSet<Vec<u8>>,
    /// Matches the needles as written, in lower case, in upper case and capitalised, and Excel's
    /// `sep=` line. Rows without a match are never compared.
    needle: Regex,
    /// Whether a row with more than half of the names counts as a header. Otherwise it needs all.
    accepts_majority: bool,
    /// An upper bound on the length of a repeated header, allowing for quotes and padding.
    pub longest: usize,
}

/// How a row compares with the header.
#[derive(Debug, PartialEq)]
pub(super) enum HeaderMatch {
    /// The same names in the same order, or a repeat of the `sep=` line.
    Same,
    /// A header, but with names that differ or are in another order.
    Changed,
    NotHeader,
}

impl HeaderRepeats {
    /// Prepares the search for `header`. When masking, `masked` is a masked column. Its name
    /// becomes a needle too, so that the column cannot move unnoticed.
    ///
    /// Returns `None` if no name can serve as a needle. A needle must contain a letter, since a
    /// header such as `0,1,2` cannot be distinguished from a data row.
    pub fn new(layout: RecordLayout, header: &[u8], masked: Option<usize>) -> Option<Self> {
        let names = ColumnNames::of(layout, header);
        let is_searchable = |name: &&[u8]| {
            let is_letter = |byte: &u8| byte.is_ascii_alphabetic() || !byte.is_ascii();
            let is_escaped = |&byte: &u8| byte == b'"' || Some(byte) == layout.escape;
            name.len() <= LONGEST_NEEDLE
                && name.iter().any(is_letter)
                && !name.iter().any(is_escaped)
        };
        let mut longest: Vec<_> = names.iter().filter(is_searchable).collect();
        longest.sort_by_key(|name| Reverse(name.len()));
        longest.truncate(masked.map_or(1, |_| NEEDLES_WHEN_MASKING));
        longest.first()?;
        longest.extend(
            masked
                .and_then(|column| names.iter().nth(column))
                .filter(is_searchable),
        );
        // An alternation of literals is much faster to search for than a case-insensitive pattern.
        let variants = longest.into_iter().flat_map(|name| {
            let mut capitalised = name.to_lowercase();
            capitalised[0].make_ascii_uppercase();
            [
                name.to_vec(),
                name.to_lowercase(),
                name.to_uppercase(),
                capitalised,
            ]
        });
        // If the concatenated files came from Excel, each may have its own `sep=;` line too.
        let sep_line = layout
            .syntax
            .delimiter()
            .map(|byte| [b"sep=", &[byte][..]].concat());
        let escaped = variants
            .chain(sep_line)
            .map(|name| name.iter().map(|byte| format!(r"\x{byte:02x}")).collect());
        let pattern = escaped
            .collect::<IndexSet<String>>()
            .into_iter()
            .collect::<Vec<_>>()
            .join("|");
        let needle = RegexBuilder::new(&pattern).unicode(false).build();
        Some(Self {
            layout,
            known: names
                .iter()
                .map(normalize)
                .filter(|name| !name.is_empty())
                .collect(),
            names,
            needle: needle.expect("a few short literals are a valid pattern"),
            accepts_majority: masked.is_some(),
            longest: 4 * header.len(),
        })
    }

    /// Returns the offsets of the needles in `bytes` that could be whole fields, judging by the
    /// bytes on either side.
    pub fn candidates(&self, bytes: &[u8]) -> impl Iterator<Item = usize> {
        let delimiter = self.layout.syntax.delimiter();
        let is_edge = move |byte: Option<&u8>| {
            byte.is_none_or(|&byte| {
                byte <= b' ' || byte == b'"' || byte == UTF8_BOM[2] || Some(byte) == delimiter
            })
        };
        let whole = self.needle.find_iter(bytes).filter(move |found| {
            is_edge(bytes[..found.start()].last()) && is_edge(bytes.get(found.end()))
        });
        whole.map(|found| found.start())
    }

    /// Compares `text`, a row without its line ending, with the header. This is slow, so it is
    /// meant for rows that [`Self::candidates`] has found.
    pub fn compare(&self, text: &[u8]) -> HeaderMatch {
        if stated_delimiter(text, self.layout)
            .is_some_and(|it| Some(it) == self.layout.syntax.delimiter())
        {
            return HeaderMatch::Same;
        }
        let (mut shared, mut scratch) = (SmallVec::<[&[u8]; 8]>::new(), Vec::new());
        let outcome = self.layout.each_column(text, |column| {
            let value = self.layout.decode_column(&text[column], &mut scratch);
            let value = unquote(value.trim_ascii());
            // Avoid allocating if the value is already normalized. This can run for every row, for
            // example if a `contact_by` column holds `email`, which is also a column name.
            let is_normalized = value
                .iter()
                .all(|byte| matches!(byte, b'!'..=b'@' | b'['..=b'~'));
            let name = if is_normalized {
                self.known.get(value)
            } else {
                self.known.get(&normalize(value))
            };
            match name {
                Some(name) => shared.push(name),
                None if value.is_empty() || self.accepts_majority => {}
                None => return ControlFlow::Break(()),
            }
            ControlFlow::Continue(())
        });
        shared.sort_unstable();
        shared.dedup();
        let (shared, known) = (shared.len(), self.known.len());
        let is_header = outcome.is_continue()
            && (shared == known || self.accepts_majority && shared * 2 > known);
        if is_header && self.names.is_same_as(&ColumnNames::of(self.layout, text)) {
            HeaderMatch::Same
        } else if is_header && shared > 1 {
            HeaderMatch::Changed
        } else {
            HeaderMatch::NotHeader
        }
    }

    pub fn has_one_name(&self) -> bool {
        self.known.len() == 1
    }
}
