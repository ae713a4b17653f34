//! An exactly uniform sample of the lines of plain files, without reading them through.
//!
//! A probe picks a uniform byte offset and accepts it only if a line starts there. Each line has
//! one start, so all are equally likely, whatever their lengths. A line costs as many probes as the
//! mean line has bytes, however large the files are.
//!
//! A seek has a budget of probes. If that runs out, it gives up and the caller streams instead.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use memchr::memchr;

use super::store::RecordStore;
use super::{ReservoirSpec, SampleError, Selection};
use crate::engine::data::records::{
    FirstRows, Heading, InputChecks, Opening, ReadCause, ReadError, ReadPlan, Record, RecordError,
    RecordWarning, Schema,
};
use crate::engine::hash::random::Random;
use crate::engine::io::input::{Ending, InputError, PlainFile};
use crate::engine::sys::stop::Stop;

const PAGE: usize = 4096;
/// The size of each read at the start of a file, while looking for its preamble and header row.
const OPENING_BLOCK: usize = 4 * PAGE;
/// The number of pages that [`Seeker::pilot`] reads.
const PILOT_PROBES: usize = 32;

/// Streaming reads about this many bytes from the page cache in the time that one probe takes.
const BYTES_PER_CACHED_PROBE: u64 = 8192;

/// With [`MIN_BUDGET`], this decides when a seeded seek gives up and streams, and so which sample
/// the seed produces. Neither may change, however [`BYTES_PER_CACHED_PROBE`] is tuned.
const BYTES_PER_BUDGETED_PROBE: u64 = 8192;

// The pilot never allows more than the full budget, so `--method seek` repeats any automatic seek.
const _: () = assert!(BYTES_PER_CACHED_PROBE >= BYTES_PER_BUDGETED_PROBE);

/// Probes allowed on top of the budget by length, so that `--method seek` seeks even in small
/// files. A tiny file gets at most 256 for each byte.
const MIN_BUDGET: u64 = 1 << 20;

/// Probes several files as if their records were concatenated, without preambles and header rows.
/// An offset into that concatenation is called a place.
pub struct Seeker<'a> {
    plan: &'a ReadPlan,
    files: Vec<SeekFile>,
    length: u64,
    heading: Heading,
    warnings: Vec<(usize, RecordWarning)>,
}

struct SeekFile {
    file: PlainFile,
    /// `None` if the file has no record.
    schema: Option<Schema>,
    terminator: u8,
    /// Where the records begin in the file.
    start: u64,
    /// The place of the file's first record.
    base: u64,
}

/// An error, and the index of the file that it is about.
pub type SeekFailure = (usize, ReadError<SampleError>);

/// The result of a seek that stayed within its budget.
pub struct SeekSample {
    pub selection: Selection,
    pub probes: u64,
    pub ending: Ending,
    /// The warnings, each with the index of its file.
    pub warnings: Vec<(usize, RecordWarning)>,
}

impl<'a> Seeker<'a> {
    /// Reads and checks the start of each file. In `plan`, every line must be one record, which
    /// rules out CSV.
    pub fn new(plan: &'a ReadPlan, opened: Vec<PlainFile>) -> Result<Self, SeekFailure> {
        let (mut files, mut length, mut survey) = (Vec::new(), 0, InputChecks::new(plan));
        let warnings = Mutex::new(Vec::new());
        for (index, file) in opened.into_iter().enumerate() {
            let warn = |warning| {
                warnings
                    .lock()
                    .expect("nothing panics with it")
                    .push((index, warning))
            };
            let body = open(plan, &file).map_err(|error| (index, error))?;
            survey.note(&body, &warn).map_err(|error| (index, error))?;
            let FirstRows {
                passed,
                schema,
                rest,
            } = body;
            let layout = schema
                .as_ref()
                .map_or(plan.format.layout, |schema| schema.layout);
            let terminator = layout.terminator;
            if let Some(schema) = &schema {
                let lines = rest.split_inclusive(|&byte| byte == terminator);
                let whole = lines.filter(|line| line.ends_with(&[terminator]));
                let first = passed.lines + 1;
                let blame =
                    |(row, error): (usize, RecordError)| (index, error.at(first + row as u64));
                (survey.check_rows(schema, whole.clone(), first, &warn)).map_err(blame)?;
                for (row, line) in whole.enumerate() {
                    schema.admits(line).map_err(|error| blame((row, error)))?;
                }
            }
            // In a file with no preamble or header row, leading empty rows are probed like any
            // other line. Only leading NULs are left out.
            let has_heading = layout.has_header || !passed.heading.preamble.is_empty();
            let (start, base) = (
                if has_heading {
                    passed.bytes
                } else {
                    passed.hole
                },
                length,
            );
            length += file.length().saturating_sub(start);
            files.push(SeekFile {
                file,
                schema,
                terminator,
                start,
                base,
            });
        }
        Ok(Self {
            plan,
            files,
            length,
            heading: survey.into_heading(),
            warnings: warnings.into_inner().expect("nothing panics with it"),
        })
    }

    /// Returns the budget for `--method seek`. It depends only on the length of the files, so that
    /// a seed always gives the same sample, and is never less than what [`Self::pilot`] allows.
    pub fn full_budget(&self) -> u64 {
        full_budget(self.length)
    }

    /// Decides whether seeking is worthwhile, and if so returns its budget. It reads a few random
    /// pages to estimate the mean line length and the time of a probe, and requires seeking to take
    /// at most half as long as streaming. Nothing that is read here enters the sample.
    pub fn pilot(&self, size: u64, random: &mut Random) -> Option<u64> {
        if self.length / BYTES_PER_CACHED_PROBE < 4 * PILOT_PROBES as u64 {
            return None;
        }
        let (mut bytes, mut lines) = (0, 0);
        let (mut page, mut latencies) = ([0; PAGE], [Duration::ZERO; PILOT_PROBES]);
        for latency in &mut latencies {
            let (index, offset) = self.locate(random.below(self.length));
            let began = Instant::now();
            let count = self.files[index].file.read_at(&mut page, offset).ok()?;
            *latency = began.elapsed();
            bytes += count as u64;
            lines +=
                memchr::memchr_iter(self.files[index].terminator, &page[..count]).count() as u64;
        }
        // The upper quartile is slow if part of the file is outside the page cache, but ignores one
        // unlucky context switch.
        latencies.sort_unstable();
        let latency = latencies[PILOT_PROBES * 3 / 4];
        // A disk streams about a byte a nanosecond.
        let budget = self.length / BYTES_PER_CACHED_PROBE.max(latency.as_nanos() as u64);
        debug_assert!(budget <= self.full_budget());
        let expected = size.saturating_mul(bytes).checked_div(lines)?;
        (expected <= budget / 2).then_some(budget)
    }

    /// Draws the sample, or returns `None` if `budget` probes were not enough. Running out does not
    /// depend on which lines were found, so neither this sample nor the one that the caller streams
    /// in its place is biased.
    pub fn draw(
        self,
        spec: ReservoirSpec,
        budget: u64,
        stop: &Stop,
        random: &mut Random,
    ) -> Result<Option<SeekSample>, SeekFailure> {
        let size = if self.length == 0 { 0 } else { spec.size };
        if size > budget {
            return Ok(None);
        }
        // Each line found, by its place, with the number of times it was chosen. That stays zero
        // for an empty row, which is not a record.
        let mut found = BTreeMap::<u64, (Vec<u8>, u32)>::new();
        let (mut chosen, mut probes, mut ending) = (0, 0, Ending::Complete);
        while chosen < size {
            if probes == budget {
                return Ok(None);
            }
            if probes % 64 == 0 && stop.is_due() {
                ending = Ending::Stopped;
                break;
            }
            probes += 1;
            let place = random.below(self.length);
            let (index, offset) = self.locate(place);
            let (line, uses) = match found.entry(place) {
                Entry::Occupied(_) if !spec.replace => continue,
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => match self.line_starting_at(index, offset) {
                    Ok(Some(line)) => entry.insert((line, 0)),
                    Ok(None) => continue,
                    Err(error) => return Err((index, error)),
                },
            };
            let schema = self.files[index].schema.as_ref();
            let is_record = schema.map_or(Ok(false), |schema| schema.admits(line));
            if is_record.map_err(|error| (index, error.into()))? {
                *uses += 1;
                chosen += 1;
            }
        }
        for (index, part) in self.files.iter().enumerate() {
            part.file
                .finish()
                .map_err(|error| (index, unreadable(error)))?;
        }
        let (mut store, mut uses) = (RecordStore::default(), Vec::new());
        for (bytes, count) in found.into_values() {
            // Lines have no known numbers here, which is why numbering rules out seeking.
            store
                .push(Record {
                    number: 0,
                    bytes: &bytes,
                })
                .map_err(|error| {
                    (
                        0,
                        ReadError {
                            line: None,
                            cause: ReadCause::Consumer(error),
                        },
                    )
                })?;
            uses.push(count);
        }
        let heading = self.heading;
        Ok(Some(SeekSample {
            selection: Selection {
                heading,
                store,
                uses,
            },
            probes,
            ending,
            warnings: self.warnings,
        }))
    }

    /// Returns the index of the file that holds `place`, and the offset within that file.
    fn locate(&self, place: u64) -> (usize, u64) {
        let index = self.files.partition_point(|part| part.base <= place) - 1;
        let part = &self.files[index];
        (index, part.start + (place - part.base))
    }

    /// Returns the line that starts at `offset`, or `None` if no line starts there. A last line
    /// that lacks its terminator is given one.
    fn line_starting_at(
        &self,
        index: usize,
        offset: u64,
    ) -> Result<Option<Vec<u8>>, ReadError<SampleError>> {
        let SeekFile {
            ref file,
            start,
            terminator,
            ..
        } = self.files[index];
        if offset > start {
            let mut before = [0];
            let count = file.read_at(&mut before, offset - 1).map_err(unreadable)?;
            if before[..count] != [terminator] {
                return Ok(None);
            }
        }
        let (mut line, mut page, limit) = (Vec::new(), [0; PAGE], self.plan.max_record);
        loop {
            let at = offset + line.len() as u64;
            let count = file.read_at(&mut page, at).map_err(unreadable)?;
            if count == 0 && line.is_empty() {
                return Ok(None);
            }
            let end = memchr(terminator, &page[..count]);
            let part = &page[..end.unwrap_or(count)];
            if line.len() + part.len() > limit {
                return Err(RecordError::RecordTooLong { limit }.into());
            }
            if terminator == b'\r' && part.contains(&b'\n') {
                return Err(RecordError::MixedLineEnds.into());
            }
            line.extend_from_slice(part);
            if end.is_some() || count < PAGE {
                line.push(terminator);
                return Ok(Some(line));
            }
        }
    }
}

fn full_budget(length: u64) -> u64 {
    MIN_BUDGET.min(length.saturating_mul(256)) + length / BYTES_PER_BUDGETED_PROBE
}

/// Reads the preamble, the header row and the first records of `file`.
fn open(plan: &ReadPlan, file: &PlainFile) -> Result<FirstRows, ReadError<SampleError>> {
    let (mut opening, mut block, mut offset) = (Opening::new(plan), [0; OPENING_BLOCK], 0);
    loop {
        let count = file.read_at(&mut block, offset).map_err(unreadable)?;
        offset += count as u64;
        if let Some(body) = opening.push((count > 0).then_some(&block[..count]))? {
            return Ok(body);
        }
    }
}

fn unreadable(error: io::Error) -> ReadError<SampleError> {
    InputError::Io(error).into()
}

#[cfg(test)]
mod tests {
    /// Seeded samples depend on these values. If this fails, fix the code and not the values.
    #[test]
    fn the_full_budget_is_pinned() {
        let lengths = [0, 10, 8191, 8192, 1 << 30, u64::MAX];
        let budgets = [
            0,
            2560,
            1_048_576,
            1_048_577,
            1_179_648,
            (1 << 51) + 1_048_575,
        ];
        assert_eq!(lengths.map(super::full_budget), budgets);
    }
}
