//! Finds the header again among the rows, as it is after `cat` of several shards.

use std::cmp::Reverse;
use std::ops::ControlFlow;

use bstr::ByteSlice;
use foldhash::HashSet;
use indexmap::IndexSet;
use regex::bytes::{Regex, RegexBuilder};
use smallvec::SmallVec;

use super::RecordLayout;
use super::column_names::{ColumnNames, loosen, unquote};
use super::opening::stated_delimiter;
use crate::engine::text::UTF8_MARK;

/// A longer name would be slow to compile, and a header has shorter ones.
const LONGEST_NEEDLE: usize = 256;
/// How many names are searched for when masking, where some of them may have been changed. Any
/// majority of up to twelve names has one of these.
const NEEDLES_WHEN_MASKING: usize = 6;

pub(super) struct HeaderRepeats {
    layout: RecordLayout,
    names: ColumnNames,
    /// The distinct names, in lower case.
    known: HashSet<Vec<u8>>,
    /// A few of the names, in the usual cases. A row without any of them is not looked at.
    needle: Regex,
    /// Whether a row with most of the names is a header too, and not only one with all of them.
    is_wary: bool,
    /// A longer record is not the header, even with every name in quotes and padded.
    pub longest: usize,
}

#[derive(Debug, PartialEq)]
pub(super) enum Likeness {
    Same,
    /// A header whose columns are not the same.
    Changed,
    Unlike,
}

impl HeaderRepeats {
    /// `masked` is a column that must not move unnoticed. `None` if no name has a letter, since a
    /// header such as `0,1,2` cannot be told from a row.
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
        // Plain alternatives are searched for much faster than a pattern that ignores case.
        let spellings = longest.into_iter().flat_map(|name| {
            let mut capitalised = name.to_lowercase();
            capitalised[0].make_ascii_uppercase();
            [
                name.to_vec(),
                name.to_lowercase(),
                name.to_uppercase(),
                capitalised,
            ]
        });
        // Each shard that Excel saved may have its `sep=;` line too.
        let sep_line = layout
            .syntax
            .delimiter()
            .map(|byte| [b"sep=", &[byte][..]].concat());
        let escaped = spellings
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
                .map(loosen)
                .filter(|name| !name.is_empty())
                .collect(),
            names,
            needle: needle.expect("a few short literals are a valid pattern"),
            is_wary: masked.is_some(),
            longest: 4 * header.len(),
        })
    }

    /// Where in `bytes` a needle stands as a whole field might.
    pub fn candidates(&self, bytes: &[u8]) -> impl Iterator<Item = usize> {
        let delimiter = self.layout.syntax.delimiter();
        let is_edge = move |byte: Option<&u8>| {
            byte.is_none_or(|&byte| {
                byte <= b' ' || byte == b'"' || byte == UTF8_MARK[2] || Some(byte) == delimiter
            })
        };
        let whole = self.needle.find_iter(bytes).filter(move |found| {
            is_edge(bytes[..found.start()].last()) && is_edge(bytes.get(found.end()))
        });
        whole.map(|found| found.start())
    }

    /// `text` is a row without its line end. Most rows are never compared: see [`Self::candidates`].
    pub fn compare(&self, text: &[u8]) -> Likeness {
        if stated_delimiter(text, self.layout)
            .is_some_and(|it| Some(it) == self.layout.syntax.delimiter())
        {
            return Likeness::Same;
        }
        let (mut shared, mut scratch) = (SmallVec::<[&[u8]; 8]>::new(), Vec::new());
        let outcome = self.layout.each_column(text, |column| {
            let value = self.layout.decode_column(&text[column], &mut scratch);
            let value = unquote(value.trim_ascii());
            // A column such as `contact_by` can hold a name in every row, so this avoids allocating.
            let is_loose = value
                .iter()
                .all(|byte| matches!(byte, b'!'..=b'@' | b'['..=b'~'));
            let name = if is_loose {
                self.known.get(value)
            } else {
                self.known.get(&loosen(value))
            };
            match name {
                Some(name) => shared.push(name),
                None if value.is_empty() || self.is_wary => {}
                None => return ControlFlow::Break(()),
            }
            ControlFlow::Continue(())
        });
        shared.sort_unstable();
        shared.dedup();
        let (shared, known) = (shared.len(), self.known.len());
        let is_header =
            outcome.is_continue() && (shared == known || self.is_wary && shared * 2 > known);
        if is_header && self.names.is_same_as(&ColumnNames::of(self.layout, text)) {
            Likeness::Same
        } else if is_header && shared > 1 {
            Likeness::Changed
        } else {
            Likeness::Unlike
        }
    }

    pub fn has_one_name(&self) -> bool {
        self.known.len() == 1
    }
}
