//! An exactly uniform sample of the lines of plain files, without reading them through.
//!
//! A probe picks a uniform byte offset and accepts it only if a line starts there. Each line has
//! one start, so all are equally likely, whatever their lengths. A line costs as many probes as
//! the mean line has bytes, however large the files are.

use std::collections::BTreeMap;
use std::collections::btree_map::Entry;
use std::io;
use std::sync::Mutex;
use std::time::{Duration, Instant};

use memchr::memchr;

use super::store::Store;
use super::{Design, SampleError, Selection};
use crate::engine::input::{Ending, InputError, PlainFile};
use crate::engine::random::Random;
use crate::engine::records::{
    FirstRows, Heading, Opening, ReadCause, ReadError, ReadPlan, Record, RecordError,
    RecordWarning, Schema, Survey,
};
use crate::engine::stop::Stop;

const PAGE: usize = 4096;
/// What is read at a time from the start of a file, to find its header.
const OPENING_BLOCK: usize = 4 * PAGE;
const PILOT_PROBES: usize = 32;

/// Streaming reads about this many cached bytes in the time of one probe.
const BYTES_PER_CACHED_PROBE: u64 = 8192;

/// With [`LEAST_BUDGET`], this decides where a seeded seek gives up and streams, and so what the
/// seed gives. Neither may change, however [`BYTES_PER_CACHED_PROBE`] is tuned.
const BYTES_PER_BUDGETED_PROBE: u64 = 8192;

// The pilot never allows more than the full budget, so `--method seek` repeats any automatic seek.
const _: () = assert!(BYTES_PER_CACHED_PROBE >= BYTES_PER_BUDGETED_PROBE);

/// Probes that even small files are allowed, so that asking to seek in them does.
const LEAST_BUDGET: u64 = 1 << 20;

/// The lines of several files, addressed as one run of bytes that leaves out their headers.
pub struct Seeker<'a> {
    plan: &'a ReadPlan,
    parts: Vec<Part>,
    length: u64,
    heading: Heading,
    warnings: Vec<(usize, RecordWarning)>,
}

struct Part {
    file: PlainFile,
    /// `None` if the file has no record.
    schema: Option<Schema>,
    terminator: u8,
    /// Where the records begin in the file.
    start: u64,
    /// Where they begin in the run of all records.
    base: u64,
}

/// An error, and the index of the file that it is about.
pub type SeekFailure = (usize, ReadError<SampleError>);

pub struct Sought {
    pub selection: Selection,
    pub probes: u64,
    pub ending: Ending,
    /// Each with the index of its file.
    pub warnings: Vec<(usize, RecordWarning)>,
}

impl<'a> Seeker<'a> {
    /// `plan` must have one line to a record, and no quoting.
    pub fn new(plan: &'a ReadPlan, files: Vec<PlainFile>) -> Result<Self, SeekFailure> {
        let (mut parts, mut length, mut survey) = (Vec::new(), 0, Survey::new(plan));
        let warnings = Mutex::new(Vec::new());
        for (index, file) in files.into_iter().enumerate() {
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
            // Empty rows that stand above nothing else are probed like any others.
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
            parts.push(Part {
                file,
                schema,
                terminator,
                start,
                base,
            });
        }
        Ok(Self {
            plan,
            parts,
            length,
            heading: survey.into_heading(),
            warnings: warnings.into_inner().expect("nothing panics with it"),
        })
    }

    /// The most probes to spend when seeking was asked for. It depends on the length alone, so
    /// that a seed repeats, and it is never less than what [`Self::pilot`] allows.
    pub fn full_budget(&self) -> u64 {
        full_budget(self.length)
    }

    /// Reads a few pages to learn the length of a line and the cost of a probe. If seeking
    /// promises to take at most half as long as streaming, returns the probes to allow it.
    /// Nothing that is read here enters the sample.
    pub fn pilot(&self, size: u64, random: &mut Random) -> Option<u64> {
        if self.length / BYTES_PER_CACHED_PROBE < 4 * PILOT_PROBES as u64 {
            return None;
        }
        let (mut bytes, mut lines) = (0, 0);
        let (mut page, mut latencies) = ([0; PAGE], [Duration::ZERO; PILOT_PROBES]);
        for latency in &mut latencies {
            let (index, offset) = self.locate(random.below(self.length));
            let began = Instant::now();
            let count = self.parts[index].file.read_at(&mut page, offset).ok()?;
            *latency = began.elapsed();
            bytes += count as u64;
            lines +=
                memchr::memchr_iter(self.parts[index].terminator, &page[..count]).count() as u64;
        }
        // The upper quartile sees a partly cold file, but not one unlucky context switch.
        latencies.sort_unstable();
        let latency = latencies[PILOT_PROBES * 3 / 4];
        // A disk streams about a byte a nanosecond.
        let budget = self.length / BYTES_PER_CACHED_PROBE.max(latency.as_nanos() as u64);
        debug_assert!(budget <= self.full_budget());
        let expected = size.saturating_mul(bytes).checked_div(lines)?;
        (expected <= budget / 2).then_some(budget)
    }

    /// `None` if `budget` probes were not enough. Whether they are does not depend on which lines
    /// were found, so both this sample and the one that the caller then streams are exact.
    pub fn draw(
        self,
        design: Design,
        budget: u64,
        stop: &Stop,
        random: &mut Random,
    ) -> Result<Option<Sought>, SeekFailure> {
        let size = if self.length == 0 { 0 } else { design.size };
        if size > budget {
            return Ok(None);
        }
        // Each line found, by its place, with how often it was chosen. An empty row never is.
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
                Entry::Occupied(_) if !design.replace => continue,
                Entry::Occupied(entry) => entry.into_mut(),
                Entry::Vacant(entry) => match self.line_starting_at(index, offset) {
                    Ok(Some(line)) => entry.insert((line, 0)),
                    Ok(None) => continue,
                    Err(error) => return Err((index, error)),
                },
            };
            let schema = self.parts[index].schema.as_ref();
            let is_record = schema.map_or(Ok(false), |schema| schema.admits(line));
            if is_record.map_err(|error| (index, error.into()))? {
                *uses += 1;
                chosen += 1;
            }
        }
        for (index, part) in self.parts.iter().enumerate() {
            part.file
                .finish()
                .map_err(|error| (index, unreadable(error)))?;
        }
        let (mut store, mut uses) = (Store::default(), Vec::new());
        for (bytes, count) in found.into_values() {
            // Lines have no known numbers here, which is why numbering rules out seeking.
            store
                .push(Record {
                    number: 0,
                    bytes: &bytes,
                })
                .map_err(|fault| {
                    (
                        0,
                        ReadError {
                            line: None,
                            cause: ReadCause::Consumer(fault),
                        },
                    )
                })?;
            uses.push(count);
        }
        let heading = self.heading;
        Ok(Some(Sought {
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

    /// The file that holds a place in the run of all records, and the offset there.
    fn locate(&self, place: u64) -> (usize, u64) {
        let index = self.parts.partition_point(|part| part.base <= place) - 1;
        let part = &self.parts[index];
        (index, part.start + (place - part.base))
    }

    /// The line at `offset`, if one starts there, with a terminator even if the file has none.
    fn line_starting_at(
        &self,
        index: usize,
        offset: u64,
    ) -> Result<Option<Vec<u8>>, ReadError<SampleError>> {
        let Part {
            ref file,
            start,
            terminator,
            ..
        } = self.parts[index];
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
    LEAST_BUDGET.min(length.saturating_mul(256)) + length / BYTES_PER_BUDGETED_PROBE
}

/// Reads what stands above the records of `file`.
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
    /// A failure here is a broken promise, never a value to update.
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
