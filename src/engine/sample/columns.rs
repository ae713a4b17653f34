//! What selectors need to know of each record, worked out on the threads that parse.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use memchr::memmem::Finder;

use super::groups::GroupNames;
use super::time::TimeReader;
use super::{KeepRule, KeyHasher, TimeField};
use crate::engine::records::{
    Columns, Extractor, FieldName, FieldRequest, FieldSyntax, PlainRows, Row, RowError, Unusable,
};

/// The fields that a run uses, and what for.
#[derive(Clone, Default)]
pub struct FieldRoles {
    pub weight: Option<FieldName>,
    pub group: Option<FieldName>,
    pub key: Option<(FieldName, KeyHasher)>,
    pub time: Option<TimeField>,
    /// Whether the unit of the time was named, which vouches for numbers that land near 1970.
    pub is_time_unit_given: bool,
    pub keep: Vec<KeepRule>,
    /// A JSON or logfmt key that will be added. Every record is checked for it, so that a refusal
    /// does not depend on which are chosen.
    pub added_key: Option<FieldName>,
}

/// [`FieldRoles`], with each field's index among those that are requested.
pub struct SampleExtractor {
    requests: Vec<FieldRequest>,
    weight: Option<usize>,
    group: Option<usize>,
    key: Option<(usize, KeyHasher)>,
    time: Option<(usize, TimeReader)>,
    keep: Vec<KeepField>,
    added_key: Option<(usize, Finder<'static>)>,
    /// Whether any of the last three is in use.
    has_rarer_roles: bool,
}

struct KeepField {
    field: usize,
    rule: KeepRule,
    /// Whether any record has had the field, on any thread.
    is_found: AtomicBool,
}

/// A column that is in use has one value for each row, kept ones included.
#[derive(Default)]
pub struct SampleColumns {
    weights: Vec<f64>,
    key_hashes: Vec<u64>,
    groups: GroupNames,
    /// The rows that a keep rule matched, in order.
    kept: Vec<usize>,
    rows: usize,
    name: Vec<u8>,
}

impl SampleColumns {
    pub(super) fn weights(&self) -> &[f64] {
        &self.weights
    }

    pub(super) fn key_hashes(&self) -> &[u64] {
        &self.key_hashes
    }

    /// `None` if the rows are not grouped.
    #[inline]
    pub(super) fn groups(&self) -> Option<&GroupNames> {
        (!self.groups.is_empty()).then_some(&self.groups)
    }

    /// Divides `rows` into runs of the population, each with the kept row that ends it.
    pub(super) fn runs(&self, rows: usize) -> impl Iterator<Item = (Range<usize>, Option<usize>)> {
        let starts = [0].into_iter().chain(self.kept.iter().map(|row| row + 1));
        let ends = self.kept.iter().copied().map(Some).chain([None]);
        (starts.zip(ends)).map(move |(start, kept)| (start..kept.unwrap_or(rows), kept))
    }
}

impl Columns for SampleColumns {
    fn truncate(&mut self, rows: usize) {
        self.weights.truncate(rows);
        self.key_hashes.truncate(rows);
        self.groups.truncate(rows);
        (self.kept).truncate(self.kept.partition_point(|&row| row < rows));
        self.rows = rows;
    }
}

impl SampleExtractor {
    pub fn new(roles: FieldRoles) -> Self {
        let mut requests = Vec::new();
        let mut request = |request| {
            requests.push(request);
            requests.len() - 1
        };
        let (one, list) = (FieldRequest::one, |name| {
            FieldRequest::list(name).compared()
        });
        Self {
            has_rarer_roles: roles.time.is_some()
                || roles.added_key.is_some()
                || !roles.keep.is_empty(),
            weight: roles.weight.map(|name| request(one(name))),
            group: roles.group.map(|name| request(list(name))),
            key: roles
                .key
                .map(|(name, hasher)| (request(list(name)), hasher)),
            time: roles.time.map(|time| {
                let name = time.name.clone();
                let reader = TimeReader::new(time, roles.is_time_unit_given);
                (request(reader.request(name)), reader)
            }),
            keep: (roles.keep.into_iter())
                .map(|rule| KeepField {
                    field: request(rule.request()),
                    rule,
                    is_found: AtomicBool::new(false),
                })
                .collect(),
            added_key: roles.added_key.map(|name| {
                let finder = Finder::new(&name.0).into_owned();
                (request(one(name)), finder)
            }),
            requests,
        }
    }

    /// The fields of the plan that this must be used with.
    pub fn requests(&self) -> Vec<FieldRequest> {
        self.requests.clone()
    }

    /// The fields of keep rules that no record so far has had, each once.
    pub fn unseen_keep_fields(&self) -> Vec<FieldName> {
        let mut names = Vec::new();
        for keep in &self.keep {
            let name = keep.rule.field();
            if !keep.is_found.load(Relaxed) && !names.contains(&name) {
                names.push(name);
            }
        }
        names
    }

    /// Each window has groups of its own.
    #[inline(always)]
    fn extract(
        &self,
        row: &mut Row,
        window: Option<i128>,
        columns: &mut SampleColumns,
    ) -> Result<(), RowError> {
        if let Some(field) = self.weight {
            columns.weights.push(row.weight(field)?);
        }
        if let Some(window) = window {
            // Saved states hold this name.
            let name = &mut columns.name;
            name.clear();
            let mut digits = itoa::Buffer::new();
            let digits = match i64::try_from(window) {
                Ok(small) => digits.format(small),
                Err(_) => digits.format(window),
            };
            name.extend_from_slice(digits.as_bytes());
            name.push(b':');
            if let Some(field) = self.group {
                name.extend_from_slice(row.value(field)?);
            }
            columns.groups.push(name);
        } else if let Some(field) = self.group {
            columns.groups.push(row.value(field)?);
        }
        if let Some((field, hasher)) = &self.key {
            columns.key_hashes.push(hasher.hash(row.value(*field)?));
        }
        Ok(())
    }

    #[inline(never)]
    fn extract_with_rarer_roles(
        &self,
        mut row: Row,
        columns: &mut SampleColumns,
    ) -> Result<(), RowError> {
        if let Some((field, name)) = &self.added_key {
            check_room_for_key(&row, *field, name)?;
        }
        if self.is_kept(&mut row)? {
            // It is outside the population, and so needs none of the other fields.
            columns.kept.push(columns.rows);
            columns.weights.extend(self.weight.map(|_| 0.0));
            columns.key_hashes.extend(self.key.as_ref().map(|_| 0));
            if self.group.is_some() || self.time.is_some() {
                columns.groups.push(b"");
            }
        } else {
            let window = (self.time.as_ref()).map(|(field, time)| time.window_of(&mut row, *field));
            self.extract(&mut row, window.transpose()?, columns)?;
        }
        columns.rows += 1;
        Ok(())
    }

    /// A record without the field does not match. One that cannot be read might have.
    fn is_kept(&self, row: &mut Row) -> Result<bool, RowError> {
        let (mut is_kept, mut doubt) = (false, None);
        for keep in &self.keep {
            let was_found = keep.is_found.load(Relaxed);
            // After a match, a field is read only to learn whether any record has it.
            if is_kept && was_found {
                continue;
            }
            match row.value(keep.field) {
                Ok(value) => is_kept = is_kept || keep.rule.matches(value),
                Err(RowError::Unusable {
                    why: Unusable::Null | Unusable::Nested,
                    ..
                }) => {}
                Err(RowError::Unusable {
                    why: Unusable::Absent,
                    ..
                }) => continue,
                Err(error) => {
                    doubt = Some(error);
                    continue;
                }
            }
            if !was_found {
                keep.is_found.store(true, Relaxed);
            }
        }
        doubt.filter(|_| !is_kept).map_or(Ok(is_kept), Err)
    }
}

impl Extractor for SampleExtractor {
    type Columns = SampleColumns;

    fn reads_rows(&self) -> bool {
        !self.requests.is_empty()
    }

    #[inline(always)]
    fn row(&self, row: &mut Row, columns: &mut SampleColumns) -> Result<(), RowError> {
        match self.has_rarer_roles {
            true => self.extract_with_rarer_roles(row.reborrow(), columns),
            false => self.extract(row, None, columns),
        }
    }

    #[inline]
    fn plain_rows(&self, rows: &mut PlainRows, columns: &mut SampleColumns) {
        if self.weight.is_some() {
            rows.weights(&mut columns.weights);
        } else if self.group.is_some() {
            rows.values(|name| columns.groups.push(name));
        } else if let Some((_, hasher)) = &self.key {
            rows.values(|key| columns.key_hashes.push(hasher.hash(key)));
        }
    }
}

fn check_room_for_key(row: &Row, field: usize, name: &Finder) -> Result<(), RowError> {
    let content = row.content();
    if row.layout().syntax == FieldSyntax::JsonLines
        && !matches!(content.trim_ascii(), [b'{', .., b'}'])
    {
        let why = Unusable::NoObject;
        return Err(RowError::Unusable { field, why });
    }
    // Parsing is needed only if the name is there, or may be in disguise.
    let may_have = name.find(content).is_some() || memchr::memchr(b'\\', content).is_some();
    match may_have && row.has_key(name.needle()) {
        true => {
            let why = "exists already; give --add-weight another NAME".into();
            Err(RowError::Invalid { field, why })
        }
        false => Ok(()),
    }
}
