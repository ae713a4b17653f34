//! Parses a header into column names, and resolves a FIELD argument to a column.
//!
//! Names match regardless of case and surrounding whitespace. An exact match is used only to choose
//! between columns that differ in case.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use bstr::ByteSlice;
use foldhash::{HashMap, HashMapExt};

use super::{Excerpt, FieldName, FieldRequest, FieldSyntax, RecordError, RecordLayout};

/// The names in a header.
pub(super) struct ColumnNames {
    /// Each column's name, decoded and trimmed.
    exact: Vec<Vec<u8>>,
    /// Maps each normalized name to the columns that have it. Empty names are left out.
    normalized: HashMap<Vec<u8>, Vec<usize>>,
    /// Whether quotes count as part of a name, as they do in a delimited format without quoting.
    /// The lookup of a quoted name then fails, and the opening retries the input as CSV, since its
    /// values will be quoted too.
    keeps_quotes: bool,
}

impl ColumnNames {
    /// Parsing stops beyond this many columns, in case the "header" is really one enormous line.
    pub const MAX_COLUMNS: usize = 1_000_000;

    pub fn of(layout: RecordLayout, header: &[u8]) -> Self {
        let mut names = Self {
            exact: Vec::new(),
            normalized: HashMap::new(),
            keeps_quotes: matches!(layout.syntax, FieldSyntax::Delimited(_)),
        };
        let mut scratch = Vec::new();
        let _ = layout.each_column(header, |column| {
            let name = layout.decode_column(&header[column], &mut scratch);
            names.push(name.trim_ascii());
            match names.is_truncated() {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        });
        names
    }

    fn push(&mut self, name: &[u8]) {
        let normalized = normalize(if self.keeps_quotes {
            name
        } else {
            unquote(name)
        });
        if !normalized.is_empty() {
            self.normalized
                .entry(normalized)
                .or_default()
                .push(self.exact.len());
        }
        self.exact.push(name.to_vec());
    }

    /// Whether the header has more than [`Self::MAX_COLUMNS`] columns, so that some may be unread.
    pub fn is_truncated(&self) -> bool {
        self.exact.len() > Self::MAX_COLUMNS
    }

    /// Returns the names in column order, without their quotes.
    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        self.exact.iter().map(|name| unquote(name))
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        !self.is_truncated() && self.iter().eq(other.iter())
    }

    pub fn contains(&self, name: &[u8]) -> bool {
        (self.exact.iter()).any(|found| found == name || unquote(found) == name)
    }

    /// Splits `request` into field names at its commas, but keeps together pieces that form a name
    /// in the header. For example, `id,Last, First` is two fields if a column is named
    /// `Last, First`.
    pub fn parts_of(&self, request: &FieldRequest) -> Vec<FieldName> {
        let (pieces, parts) = (request.pieces(), request.parts());
        if pieces.len() == 1 {
            return parts;
        }
        let comma_counts = self.exact.iter().map(|name| name.find_iter(",").count());
        let comma_counts: BTreeSet<usize> = comma_counts.filter(|&count| count > 0).collect();
        let (mut found, mut from) = (Vec::new(), 0);
        while from < pieces.len() {
            let ends = comma_counts.iter().rev().map(|commas| from + commas + 1);
            let mut runs = ends.filter_map(|to| Some((to, pieces.get(from..to)?.join(&b','))));
            let (to, name) = match runs.find(|(_, name)| !self.in_any_case(name).is_empty()) {
                Some((to, name)) => (to, FieldName(name)),
                None => (from + 1, parts[from].clone()),
            };
            found.push(name);
            from = to;
        }
        found
    }

    /// Returns the 0-based index of the column that `name` refers to, by number or by name. Case is
    /// ignored, unless several columns would match.
    pub fn column(&self, name: &FieldName) -> Result<usize, RecordError> {
        let (alike, name) = (self.in_any_case(&name.0), name.clone());
        let is_exact = |&column: &usize| self.exact[column] == name.0;
        let exact: Vec<usize> = alike.iter().copied().filter(is_exact).collect();
        match (name.number(), if exact.is_empty() { alike } else { &exact }) {
            (Some(number), [first, ..]) if number > self.exact.len() => {
                let column = first + 1;
                Err(RecordError::NumberAsName { name, column })
            }
            (Some(number), _) => Ok(number - 1),
            (None, []) => {
                let names = self.exact.iter().map(|name| Excerpt::of(name)).collect();
                Err(RecordError::UnknownField { name, names })
            }
            (None, &[only]) => Ok(only),
            (None, [first, second, ..]) => {
                let columns = [first + 1, second + 1];
                Err(RecordError::AmbiguousField { name, columns })
            }
        }
    }

    /// Returns the 0-based index of every column that has this name, ignoring case.
    pub fn in_any_case(&self, name: &[u8]) -> &[usize] {
        self.normalized
            .get(&normalize(name))
            .map_or(&[], Vec::as_slice)
    }
}

pub(super) fn unquote(name: &[u8]) -> &[u8] {
    match name {
        [b'"', inside @ .., b'"'] => inside,
        _ => name,
    }
}

/// Trims and lowercases a name, for case-insensitive lookup.
pub(super) fn normalize(name: &[u8]) -> Vec<u8> {
    name.trim().to_lowercase()
}
