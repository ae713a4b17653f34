//! Turns a run of bytes into a [`Batch`]. This is the work that threads share.

use super::batch::Cursor;
use super::field::{Field, parse_number};
use super::{Batch, FieldName, Format, Layout, Splitter, Unusable};
use crate::engine::kernel::count::Marker;
use crate::engine::sample::rate::KeyHasher;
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

    pub fn is_no_record(&self, record: &[u8]) -> bool {
        self.is_tabular() && self.layout.is_empty_row(record)
    }
}

/// A [`Reading`] whose field names have been looked up.
pub struct Parser<'a> {
    reading: &'a Reading,
    tabular: bool,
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
            weight: weight.as_ref().map(resolve).transpose()?,
            group: group.as_ref().map(resolve).transpose()?,
            key: key.as_ref().map(keyed).transpose()?,
        })
    }

    /// Parses the whole records of `bytes`, which begin at the start of a record.
    pub fn parse(&self, bytes: &[u8], batch: &mut Batch) {
        batch.clear();
        self.split(bytes, batch);
        if batch.counted_lines.is_none() {
            self.read_rows(bytes, batch);
        }
    }

    fn split(&self, bytes: &[u8], batch: &mut Batch) {
        let Reading { layout, marker, .. } = *self.reading;
        let lines = marker.mark(bytes, layout.terminator, &mut batch.terminators);
        let lines_per_record = layout.lines_per_record;
        batch.positions = lines / lines_per_record;
        batch.lines = batch.positions * lines_per_record;
        let counting = !self.tabular && !self.reading.needs_fields();
        batch.counted_lines = counting.then_some(lines_per_record);
        if counting {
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

    fn read_rows(&self, bytes: &[u8], batch: &mut Batch) {
        let ends = std::mem::take(&mut batch.ends);
        let (mut start, mut scratch) = (0, Vec::new());
        for (position, &end) in ends.iter().enumerate() {
            let record = &bytes[start..end];
            if !(self.tabular && self.reading.layout.is_empty_row(record)) {
                match self.read_fields(record, batch, &mut scratch) {
                    Ok(()) => batch.rows.push(position as u32),
                    Err(Fault::UnusableField { .. }) if self.reading.fields.skip_unusable => {
                        batch.skipped += 1;
                        batch.weights.truncate(batch.rows.len());
                    }
                    Err(fault) => {
                        batch.length = start;
                        batch.lines = self.reading.layout.count_lines(&bytes[..start]);
                        batch.fault = Some(fault);
                        break;
                    }
                }
            }
            start = end;
        }
        batch.ends = ends;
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
            match parse_number(text) {
                Some(weight @ 0.0..=f64::MAX) => batch.weights.push(weight),
                Some(_) => return Err(Fault::WeightOutOfRange(Excerpt::of(text))),
                None => return Err(unusable(name, Unusable::NotANumber(Excerpt::of(text)))),
            }
        }
        if let Some((name, field)) = &self.group {
            let value = layout.value(content, field, scratch);
            let value = value.map_err(|why| unusable(name, why))?;
            batch.group_names.extend_from_slice(value);
            batch.group_ends.push(batch.group_names.len());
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
