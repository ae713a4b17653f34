//! The names in a header, and the columns that a FIELD means among them.

use std::collections::BTreeSet;
use std::ops::ControlFlow;

use bstr::ByteSlice;

use super::{Excerpt, FieldName, FieldRequest, FieldSyntax, RecordError, RecordLayout};

/// The names in a header.
pub(super) struct ColumnNames {
    exact: Vec<Vec<u8>>,
    /// As they are compared when no name fits exactly.
    loose: Vec<Vec<u8>>,
}

impl ColumnNames {
    /// What a spreadsheet can hold, in case the "header" is one endless line.
    const MOST_COLUMNS: usize = 16_384;

    pub fn of(layout: RecordLayout, header: &[u8]) -> Self {
        let (mut exact, mut scratch) = (Vec::new(), Vec::new());
        let _ = layout.each_column(header, |column| {
            let name = layout.decode_column(&header[column], &mut scratch);
            exact.push(name.trim_ascii().to_vec());
            match exact.len() {
                Self::MOST_COLUMNS => ControlFlow::Break(()),
                _ => ControlFlow::Continue(()),
            }
        });
        // Quoted names make a delimited file CSV instead, since its values will be quoted too.
        let keeps_quotes = matches!(layout.syntax, FieldSyntax::Delimited(_));
        let loosen = |name: &Vec<u8>| loosen(if keeps_quotes { name } else { unquote(name) });
        let loose = exact.iter().map(loosen).collect();
        Self { exact, loose }
    }

    pub fn contains(&self, name: &[u8]) -> bool {
        (self.exact.iter()).any(|found| found == name || unquote(found) == name)
    }

    /// The fields that `request` lists. A run of its pieces that is a name of the header, commas
    /// and all, is one field.
    pub fn parts_of(&self, request: &FieldRequest) -> Vec<FieldName> {
        let (pieces, parts) = (request.pieces(), request.parts());
        let comma_counts = self.exact.iter().map(|name| name.find_iter(",").count());
        let comma_counts: BTreeSet<usize> = comma_counts.filter(|&count| count > 0).collect();
        let (mut found, mut from) = (Vec::new(), 0);
        while from < pieces.len() {
            let ends = comma_counts.iter().rev().map(|commas| from + commas + 1);
            let mut runs = ends.filter_map(|to| Some((to, pieces.get(from..to)?.join(&b','))));
            let (to, name) = match runs.find(|(_, name)| !self.fitting(name).is_empty()) {
                Some((to, name)) => (to, FieldName(name)),
                None => (from + 1, parts[from].clone()),
            };
            found.push(name);
            from = to;
        }
        found
    }

    /// The columns, from 0, that `name` means: one, unless a name may be `repeated`.
    pub fn columns(&self, name: &FieldName, repeated: bool) -> Result<Vec<usize>, RecordError> {
        let (fitting, name) = (self.fitting(&name.0), name.clone());
        let is_repeat = |&other: &usize| self.exact[other] == self.exact[fitting[0]];
        match (name.number(), &fitting[..]) {
            (Some(number), [first, ..]) if number > self.exact.len() => {
                let column = first + 1;
                Err(RecordError::NumberAsName { name, column })
            }
            (Some(number), _) => Ok(vec![number - 1]),
            (None, []) => {
                let names = self.exact.iter().map(|name| Excerpt::of(name)).collect();
                Err(RecordError::UnknownField { name, names })
            }
            (None, [first, second, ..]) if !(repeated && fitting.iter().all(is_repeat)) => {
                let columns = [first + 1, second + 1];
                Err(RecordError::AmbiguousField { name, columns })
            }
            (None, _) => Ok(fitting),
        }
    }

    fn fitting(&self, name: &[u8]) -> Vec<usize> {
        let among = |names: &[Vec<u8>], name: &[u8]| -> Vec<usize> {
            let fits = |&index: &usize| !name.is_empty() && names[index] == name;
            (0..names.len()).filter(fits).collect()
        };
        match among(&self.exact, name) {
            none if none.is_empty() => among(&self.loose, &loosen(name)),
            exact => exact,
        }
    }
}

fn unquote(name: &[u8]) -> &[u8] {
    match name {
        [b'"', inside @ .., b'"'] => inside,
        _ => name,
    }
}

fn loosen(name: &[u8]) -> Vec<u8> {
    name.trim().to_lowercase()
}
