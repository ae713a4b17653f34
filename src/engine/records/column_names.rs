//! The names in a header, and the columns that a FIELD means among them.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use bstr::ByteSlice;
use foldhash::{HashMap, HashMapExt};

use super::{Excerpt, FieldName, FieldRequest, FieldSyntax, RecordError, RecordLayout};

/// The names in a header.
pub(super) struct ColumnNames {
    /// Decoded, and without blanks around them.
    exact: Vec<Vec<u8>>,
    /// The columns of each name in lower case. Empty names are left out.
    loose: HashMap<Vec<u8>, Vec<usize>>,
    /// Quoted names make a delimited file CSV instead, since its values will be quoted too.
    keeps_quotes: bool,
}

impl ColumnNames {
    /// More are not read, in case the "header" is one endless line.
    pub const MOST_COLUMNS: usize = 1_000_000;

    pub fn of(layout: RecordLayout, header: &[u8]) -> Self {
        let mut names = Self {
            exact: Vec::new(),
            loose: HashMap::new(),
            keeps_quotes: matches!(layout.syntax, FieldSyntax::Delimited(_)),
        };
        let mut scratch = Vec::new();
        let _ = layout.each_column(header, |column| {
            let name = layout.decode_column(&header[column], &mut scratch);
            names.push(name.trim_ascii());
            match names.is_cut() {
                true => ControlFlow::Break(()),
                false => ControlFlow::Continue(()),
            }
        });
        names
    }

    fn push(&mut self, name: &[u8]) {
        let loose = loosen(if self.keeps_quotes {
            name
        } else {
            unquote(name)
        });
        if !loose.is_empty() {
            self.loose.entry(loose).or_default().push(self.exact.len());
        }
        self.exact.push(name.to_vec());
    }

    /// Whether the header has more columns than were read.
    pub fn is_cut(&self) -> bool {
        self.exact.len() > Self::MOST_COLUMNS
    }

    /// In order, without quotes.
    pub fn iter(&self) -> impl Iterator<Item = &[u8]> {
        self.exact.iter().map(|name| unquote(name))
    }

    pub fn is_same_as(&self, other: &Self) -> bool {
        !self.is_cut() && self.iter().eq(other.iter())
    }

    pub fn contains(&self, name: &[u8]) -> bool {
        (self.exact.iter()).any(|found| found == name || unquote(found) == name)
    }

    /// The fields that `request` lists. A run of its pieces that is a name of the header, commas
    /// and all, is one field.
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

    /// The one column, from 0, that `name` means. Case counts only to tell two names apart.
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

    /// Every column, from 0, that has this name in any case.
    pub fn in_any_case(&self, name: &[u8]) -> &[usize] {
        self.loose.get(&loosen(name)).map_or(&[], Vec::as_slice)
    }
}

pub(super) fn unquote(name: &[u8]) -> &[u8] {
    match name {
        [b'"', inside @ .., b'"'] => inside,
        _ => name,
    }
}

pub(super) fn loosen(name: &[u8]) -> Vec<u8> {
    name.trim().to_lowercase()
}
