//! Extracts what the samplers need from each record: its weight, group, key hash and time window,
//! and whether a keep rule matches it.
//!
//! [`SampleExtractor`] runs on the threads that parse, and fills one [`SampleColumns`] for each
//! batch of records. That leaves little work for the sampler, which sees the batches one at a time.

use std::ops::Range;
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

use bstr::ByteSlice;
use memchr::memmem::Finder;

use super::shape::append_shape;
use super::time::TimeReader;
use super::{KeepRule, TimeField};
use crate::engine::data::groups::GroupNames;
use crate::engine::data::key::KeyHasher;
use crate::engine::data::records::{
    Columns, Extractor, FieldName, FieldRequest, FieldSyntax, PlainRows, Row, RowError, Unusable,
};

/// The fields that a job reads, and the purpose of each.
#[derive(Clone, Default)]
pub struct FieldRoles {
    pub weight: Option<FieldName>,
    pub group: Option<FieldName>,
    /// Whether a group is the shape of `group`, or without one the shape of the whole record.
    pub by_shape: bool,
    pub key: Option<(FieldName, KeyHasher)>,
    pub time: Option<TimeField>,
    /// Whether the user named the unit of numeric times. Only then are times near 1970 accepted.
    pub is_time_unit_given: bool,
    pub keep: Vec<KeepRule>,
    /// The JSON or logfmt key that `--add-weight` will add. Every record is checked for a clash
    /// with it, so that the error does not depend on which records are drawn.
    pub added_key: Option<FieldName>,
}

/// Reads the fields of [`FieldRoles`] from each row. Each `usize` is an index into `requests`.
pub struct SampleExtractor {
    requests: Vec<FieldRequest>,
    weight: Option<usize>,
    group: Option<usize>,
    shape: Option<ShapeOf>,
    key: Option<(usize, KeyHasher)>,
    time: Option<(usize, TimeReader)>,
    keep: Vec<KeepField>,
    added_key: Option<(usize, Finder<'static>)>,
    /// Whether `shape`, `time`, `keep` or `added_key` is in use. Their code is kept out of the
    /// inlined path.
    needs_slow_path: bool,
}

#[derive(Clone, Copy)]
enum ShapeOf {
    Record,
    Fields,
}

struct KeepField {
    field: usize,
    rule: KeepRule,
    /// Whether any record has had the field, on any thread.
    is_found: AtomicBool,
}

/// The values extracted from one batch of records. A column is empty if its role is unused, and
/// otherwise has a value for every row, with placeholders for the rows that a keep rule matched.
#[derive(Default)]
pub struct SampleColumns {
    weights: Vec<f64>,
    key_hashes: Vec<u64>,
    groups: GroupNames,
    /// The rows that a keep rule matched, in order.
    kept: Vec<usize>,
    /// The number of rows so far. Only the slow path counts them.
    rows: usize,
    /// Scratch space for a group name that includes a time window or a shape.
    name: Vec<u8>,
}

impl SampleColumns {
    pub(super) fn weights(&self) -> &[f64] {
        &self.weights
    }

    pub fn key_hashes(&self) -> &[u64] {
        &self.key_hashes
    }

    /// Returns the group name of each row, or `None` if the rows are not grouped.
    #[inline]
    pub fn groups(&self) -> Option<&GroupNames> {
        (!self.groups.is_empty()).then_some(&self.groups)
    }

    #[inline(never)]
    fn push_shape(&mut self, text: &[u8]) {
        self.name.clear();
        append_shape(text, &mut self.name);
        self.groups.push(&self.name);
    }

    /// Splits the batch at the kept rows. Each item is a range of rows to sample from, and the kept
    /// row that follows it. Five rows with row 2 kept yield `(0..2, Some(2))` and `(3..5, None)`.
    pub(super) fn segments(
        &self,
        rows: usize,
    ) -> impl Iterator<Item = (Range<usize>, Option<usize>)> {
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
        let group = (roles.group).or_else(|| roles.by_shape.then(|| FieldName(b"0".into())));
        let shape_of = |name: &FieldName| match name.is_whole_record() {
            true => ShapeOf::Record,
            false => ShapeOf::Fields,
        };
        Self {
            shape: group.as_ref().filter(|_| roles.by_shape).map(shape_of),
            needs_slow_path: roles.by_shape
                || roles.time.is_some()
                || roles.added_key.is_some()
                || !roles.keep.is_empty(),
            weight: roles.weight.map(|name| request(one(name))),
            group: group.map(|name| request(list(name))),
            key: roles
                .key
                .map(|(name, hasher)| (request(FieldRequest::key(name)), hasher)),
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

    /// Returns the fields to put in the `ReadPlan` that this extractor is used with.
    pub fn requests(&self) -> Vec<FieldRequest> {
        self.requests.clone()
    }

    /// Returns the fields that keep rules name and that no record so far has had, without repeats.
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

    /// Appends the row's values to `columns`, with `name_group` for its group.
    #[inline(always)]
    fn extract(
        &self,
        row: &mut Row,
        columns: &mut SampleColumns,
        name_group: impl FnOnce(&mut Row, &mut SampleColumns) -> Result<(), RowError>,
    ) -> Result<(), RowError> {
        if let Some(field) = self.weight {
            columns.weights.push(row.weight(field)?);
        }
        name_group(row, columns)?;
        if let Some((field, hasher)) = &self.key {
            columns.key_hashes.push(hasher.hash(row.value(*field)?));
        }
        Ok(())
    }

    #[inline(always)]
    fn name_by_value(&self, row: &mut Row, columns: &mut SampleColumns) -> Result<(), RowError> {
        if let Some(field) = self.group {
            columns.groups.push(row.value(field)?);
        }
        Ok(())
    }

    /// Names the row's group in any way. With a time `window`, the name is `WINDOW:GROUP`, so that
    /// each window is sampled separately. Saved states hold these names, so they must not change.
    #[inline(always)]
    fn compose_name(
        &self,
        row: &mut Row,
        window: Option<i128>,
        columns: &mut SampleColumns,
    ) -> Result<(), RowError> {
        let name = &mut columns.name;
        name.clear();
        if let Some(window) = window {
            let mut digits = itoa::Buffer::new();
            let digits = match i64::try_from(window) {
                Ok(small) => digits.format(small),
                Err(_) => digits.format(window),
            };
            name.extend_from_slice(digits.as_bytes());
            name.push(b':');
        }
        match (self.group, self.shape) {
            (_, None) if window.is_none() => return self.name_by_value(row, columns),
            (None, _) => {}
            (Some(field), None) => name.extend_from_slice(row.value(field)?),
            (_, Some(ShapeOf::Record)) => row.without_csv_quotes(|text| append_shape(text, name)),
            (Some(field), Some(ShapeOf::Fields)) => row.parts(field, |value| {
                append_shape(value, name);
                name.push(b',');
            })?,
        }
        columns.groups.push(name);
        Ok(())
    }

    /// Whether the shape of the row's text is all that is needed, as it usually is for `--by-shape`.
    #[inline(always)]
    fn is_shape_of_line(&self, row: &Row) -> bool {
        matches!(self.shape, Some(ShapeOf::Record))
            && self.requests.len() == 1
            && !row.layout().syntax.is_csv()
    }

    #[inline(never)]
    fn extract_on_slow_path(
        &self,
        mut row: Row,
        columns: &mut SampleColumns,
    ) -> Result<(), RowError> {
        if let Some((field, name)) = &self.added_key {
            check_key_can_be_added(&row, *field, name)?;
        }
        if self.is_kept(&mut row)? {
            // A kept record is outside the population, so its other fields are not read.
            columns.kept.push(columns.rows);
            columns.weights.extend(self.weight.map(|_| 0.0));
            columns.key_hashes.extend(self.key.as_ref().map(|_| 0));
            if self.group.is_some() || self.time.is_some() {
                columns.groups.push(b"");
            }
        } else {
            let window = (self.time.as_ref()).map(|(field, time)| time.window_of(&mut row, *field));
            let window = window.transpose()?;
            self.extract(&mut row, columns, |row, columns| {
                self.compose_name(row, window, columns)
            })?;
        }
        columns.rows += 1;
        Ok(())
    }

    /// Returns whether any keep rule matches the row. A missing, null or nested field does not
    /// match. A field that cannot be read might have matched, so it is an error unless another rule
    /// matches.
    fn is_kept(&self, row: &mut Row) -> Result<bool, RowError> {
        let (mut is_kept, mut read_error) = (false, None);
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
                    read_error = Some(error);
                    continue;
                }
            }
            if !was_found {
                keep.is_found.store(true, Relaxed);
            }
        }
        read_error.filter(|_| !is_kept).map_or(Ok(is_kept), Err)
    }
}

impl Extractor for SampleExtractor {
    type Columns = SampleColumns;

    fn reads_rows(&self) -> bool {
        !self.requests.is_empty()
    }

    #[inline(always)]
    fn row(&self, row: &mut Row, columns: &mut SampleColumns) -> Result<(), RowError> {
        match self.needs_slow_path {
            true if self.is_shape_of_line(row) => {
                columns.push_shape(row.content());
                Ok(())
            }
            true => self.extract_on_slow_path(row.reborrow(), columns),
            false => self.extract(row, columns, |row, columns| {
                self.name_by_value(row, columns)
            }),
        }
    }

    #[inline]
    fn plain_rows(&self, rows: &mut PlainRows, columns: &mut SampleColumns) {
        if self.weight.is_some() {
            rows.weights(&mut columns.weights);
        } else if self.group.is_some() && self.shape.is_none() {
            rows.values(|name| columns.groups.push(name));
        } else if let Some((_, hasher)) = &self.key {
            rows.values(|key| columns.key_hashes.push(hasher.hash(key)));
        }
    }
}

/// Returns the time window that starts a group's name.
pub(super) fn window_in(name: &[u8]) -> Option<i128> {
    let (digits, _) = name.split_once_str(":")?;
    digits.to_str().ok()?.parse().ok()
}

/// Checks that the record lacks the key `name`, and that a JSON record is an object.
fn check_key_can_be_added(row: &Row, field: usize, name: &Finder) -> Result<(), RowError> {
    let content = row.content();
    if row.layout().syntax == FieldSyntax::JsonLines
        && !matches!(content.trim_ascii(), [b'{', .., b'}'])
    {
        let why = Unusable::NoObject;
        return Err(RowError::Unusable { field, why });
    }
    // Parse only if the name occurs in the text, or could be hidden by a backslash escape.
    let may_have = name.find(content).is_some() || memchr::memchr(b'\\', content).is_some();
    match may_have && row.has_key(name.needle()) {
        true => {
            let why = "exists already; give --add-weight another NAME".into();
            Err(RowError::Invalid { field, why })
        }
        false => Ok(()),
    }
}
