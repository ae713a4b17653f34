//! Turns a run of bytes into a [`Batch`]. This is the work that threads share.

use std::ops::Range;

use super::batch::Cursor;
use super::field::Field;
use super::shortcut::{Shortcut, small_integer};
use super::{Batch, FieldName, Format, Layout, Splitter, Unusable};
use crate::engine::kernel::count::Marker;
use crate::engine::sample::KeyHasher;
use crate::engine::sample::{Excerpt, Fault};

/// The fields that a run needs from each record.
#[derive(Default)]
pub struct Fields {
    pub weight: Option<FieldName>,
    pub group: Option<FieldName>,
    pub key: Option<(FieldName, KeyHasher)>,
    /// Whether a record with no usable value is left out, rather than an error.
    pub skip_unusable: bool,
}

impl Fields {
    pub fn names(&self) -> impl Iterator<Item = &FieldName> {
        let key = self.key.as_ref().map(|(name, _)| name);
        self.weight.iter().chain(&self.group).chain(key)
    }
}

/// All that decides what the records of an input are.
pub struct Reading {
    pub layout: Layout,
    pub fields: Fields,
    /// Whether this is CSV whose comma is only the default.
    pub assumes_comma: bool,
    /// The most bytes in a record that must be held, not counting its terminator.
    pub max_record: usize,
    pub marker: Marker,
}

impl Reading {
    pub fn needs_fields(&self) -> bool {
        self.fields.names().next().is_some()
    }

    /// Whether the input is a table, in which an empty row is no record.
    pub fn is_tabular(&self) -> bool {
        self.layout.format != Format::Blanks
            || self.fields.names().any(|name| !name.is_whole_record())
    }

    /// Whether records can be passed over without a look at their contents.
    pub fn only_counts(&self) -> bool {
        !self.is_tabular() && !self.needs_fields()
    }

    pub fn is_no_record(&self, record: &[u8]) -> bool {
        self.is_tabular() && self.layout.is_empty_row(record)
    }
}

/// A [`Reading`] whose field names have been looked up.
pub struct Parser<'a> {
    reading: &'a Reading,
    tabular: bool,
    /// Whether every record is in the population, whatever it holds.
    counting: bool,
    weight: Option<(&'a FieldName, Field)>,
    group: Option<(&'a FieldName, Field)>,
    key: Option<(&'a FieldName, Field, &'a KeyHasher)>,
}

impl<'a> Parser<'a> {
    /// `header` is the header record, or empty if there is none.
    pub fn new(reading: &'a Reading, header: &[u8]) -> Result<Self, Fault> {
        let layout = reading.layout;
        let resolve = |name: &'a FieldName| {
            let field = name.resolve(layout, layout.content(header))?;
            Ok::<_, Fault>((name, field))
        };
        let Fields {
            weight, group, key, ..
        } = &reading.fields;
        let keyed =
            |(name, hasher): &'a _| resolve(name).map(|(name, field)| (name, field, hasher));
        Ok(Self {
            reading,
            tabular: reading.is_tabular(),
            counting: reading.only_counts(),
            weight: weight.as_ref().map(resolve).transpose()?,
            group: group.as_ref().map(resolve).transpose()?,
            key: key.as_ref().map(keyed).transpose()?,
        })
    }

    /// Parses the whole records of `bytes`, which begin at the start of a record.
    pub fn parse(&self, bytes: &[u8], batch: &mut Batch) {
        batch.clear();
        self.split(bytes, batch);
        match batch.counted_lines {
            Some(_) => {}
            None if self.counting => batch.rows.extend(0..batch.positions as u32),
            None => self.read_rows(bytes, batch),
        }
    }

    fn split(&self, bytes: &[u8], batch: &mut Batch) {
        let Reading { layout, marker, .. } = *self.reading;
        let lines = marker.mark(bytes, layout.terminator, &mut batch.terminators);
        let lines_per_record = layout.lines_per_record;
        batch.positions = lines / lines_per_record;
        batch.lines = batch.positions * lines_per_record;
        batch.counted_lines = None;
        if self.counting && !batch.is_in_demand() {
            batch.counted_lines = Some(lines_per_record);
            batch.length = match lines_per_record {
                1 => memchr::memrchr(layout.terminator, bytes).map_or(0, |last| last + 1),
                _ => Cursor::default().end_of_lines(&batch.terminators, batch.lines),
            };
            return;
        }
        let quoted =
            matches!(layout.format, Format::Csv(_)) && memchr::memchr(b'"', bytes).is_some();
        if quoted || lines_per_record > 1 {
            let (mut splitter, mut end) = (Splitter::new(layout), 0);
            batch.ends.clear();
            while let Some(length) = splitter.find_end(&bytes[end..]) {
                end += length;
                batch.ends.push(end);
            }
            batch.positions = batch.ends.len() as u64;
            batch.lines = lines - layout.count_lines(&bytes[end..]);
        } else {
            list_line_ends(&batch.terminators, lines as usize, &mut batch.ends);
        }
        batch.length = batch.ends.last().copied().unwrap_or(0);
    }

    /// Most runs need one column of each record, and get a loop made for just that.
    fn read_rows(&self, bytes: &[u8], batch: &mut Batch) {
        let shortcut = |field| Shortcut::new(self.reading.layout, field);
        match (&self.weight, &self.group, &self.key) {
            (Some((_, field)), None, None) => {
                self.read_rows_by(shortcut(field), bytes, batch, |ahead, field, batch| {
                    small_integer(ahead, field).map(|weight| batch.weights.push(weight.into()))
                })
            }
            (None, Some((_, field)), None) => {
                self.read_rows_by(shortcut(field), bytes, batch, |ahead, field, batch| {
                    ahead.get(field).map(|name| batch.push_group(name))
                })
            }
            (None, None, Some((_, field, hasher))) => {
                self.read_rows_by(shortcut(field), bytes, batch, |ahead, field, batch| {
                    ahead
                        .get(field)
                        .map(|key| batch.key_hashes.push(hasher.hash(key)))
                })
            }
            _ => self.read_rows_by(None, bytes, batch, |_, _, _| None),
        }
    }

    /// `take` is given the field that `shortcut` found, and may still decline it.
    #[inline(never)]
    fn read_rows_by(
        &self,
        shortcut: Option<Shortcut>,
        bytes: &[u8],
        batch: &mut Batch,
        take: impl Fn(&[u8], Range<usize>, &mut Batch) -> Option<()>,
    ) {
        let shortcut = shortcut.filter(|_| bytes.len() <= self.reading.max_record);
        let ends = std::mem::take(&mut batch.ends);
        let (mut start, mut scratch) = (0, Vec::new());
        for (position, &end) in (0..).zip(&ends) {
            let ahead = &bytes[start..];
            if let Some(shortcut) = shortcut
                && let Some(field) = shortcut.find(ahead, end - start)
                && take(ahead, field, batch).is_some()
            {
                batch.rows.push(position);
            } else if let Err(fault) =
                self.read_row(&bytes[start..end], position, batch, &mut scratch)
            {
                batch.length = start;
                batch.lines = self.reading.layout.count_lines(&bytes[..start]);
                batch.fault = Some(fault);
                break;
            }
            start = end;
        }
        batch.ends = ends;
    }

    #[inline(never)]
    fn read_row(
        &self,
        record: &[u8],
        position: u32,
        batch: &mut Batch,
        scratch: &mut Vec<u8>,
    ) -> Result<(), Fault> {
        if self.tabular && self.reading.layout.is_empty_row(record) {
            return Ok(());
        }
        match self.read_fields(record, batch, scratch) {
            Ok(()) => batch.rows.push(position),
            Err(Fault::UnusableField { .. }) if self.reading.fields.skip_unusable => {
                batch.skipped += 1;
                batch.weights.truncate(batch.rows.len());
            }
            Err(fault) => return Err(fault),
        }
        Ok(())
    }

    /// Adds a value to each column in use.
    #[inline(always)]
    fn read_fields(
        &self,
        record: &[u8],
        batch: &mut Batch,
        scratch: &mut Vec<u8>,
    ) -> Result<(), Fault> {
        let limit = self.reading.max_record;
        if record.len() - 1 > limit && self.reading.needs_fields() {
            return Err(Fault::RecordTooLong { limit });
        }
        let layout = self.reading.layout;
        let content = layout.content(record);
        if let Some((name, field)) = &self.weight {
            let text = layout.value(content, field, scratch);
            let text = text.map_err(|why| unusable(name, why))?;
            match str::from_utf8(text.trim_ascii())
                .ok()
                .and_then(|text| text.parse().ok())
            {
                Some(weight @ 0.0..=f64::MAX) => batch.weights.push(weight),
                Some(_) => return Err(Fault::WeightOutOfRange(Excerpt::of(text))),
                None => return Err(unusable(name, Unusable::NotANumber(Excerpt::of(text)))),
            }
        }
        if let Some((name, field)) = &self.group {
            let value = layout.value(content, field, scratch);
            let value = value.map_err(|why| unusable(name, why))?;
            batch.push_group(value);
        }
        if let Some((name, field, hasher)) = &self.key {
            let value = layout.value(content, field, scratch);
            let value = value.map_err(|why| unusable(name, why))?;
            batch.key_hashes.push(hasher.hash(value));
        }
        Ok(())
    }
}

#[cold]
fn unusable(name: &FieldName, why: Unusable) -> Fault {
    Fault::UnusableField {
        name: name.clone(),
        why,
    }
}

/// Lists the offset past each of the `count` set bits of `terminators`.
fn list_line_ends(terminators: &[u64], count: usize, ends: &mut Vec<usize>) {
    ends.resize(count + 1, 0);
    let mut listed = 0;
    for (word, mut bits) in terminators.iter().copied().enumerate() {
        // How many lines end in 64 bytes is too random to branch on. So two ends are written
        // whether they are there or not, and only a real one moves the next write along.
        loop {
            for _ in 0..2 {
                ends[listed] = word * 64 + bits.trailing_zeros() as usize + 1;
                listed += usize::from(bits != 0);
                bits &= bits.wrapping_sub(1);
            }
            if bits == 0 {
                break;
            }
        }
    }
    ends.truncate(count);
}
