//! Deals records into 256 piles by one byte of their words, and hands the piles back in order.
//!
//! Each pile gathers its records in a small buffer. A full buffer goes into the log as a *segment*,
//! followed by a link to the pile's previous segment. So one file serves every pile, and memory
//! holds no index that would grow with the input.

use std::io;
use std::ops::Range;
use std::path::Path;

use super::entry::{Entry, HEADER_LEN};
use super::leaf::Leaf;
use super::log::SpillLog;
use crate::engine::sys::prefault::Prefault;

const PILES: usize = 256;
/// The length of a segment that stays in memory. The buffers of all piles then fit in the cache.
const HELD_SEGMENT_LEN: usize = 4 << 10;
/// A link is the start and the end of a segment, or two zeros if there is none.
const LINK_LEN: u64 = 16;

/// How the memory is divided.
#[derive(Clone, Copy)]
pub struct Limits {
    /// The bytes of the log that are kept in memory.
    pub held: usize,
    /// The length of a segment that goes to the file.
    pub segment: usize,
    /// The largest pile that is sorted as it is.
    pub leaf: u64,
}

impl Limits {
    /// The log gets 7/8 of `memory`, and the buffers 1/16. Each of two leaves gets 1/16, and up to
    /// half as much again for its index. Piles that are dealt again get 1/32 of the log's part.
    pub fn of(memory: u64) -> Self {
        let size = usize::try_from(memory).unwrap_or(usize::MAX);
        Self {
            held: size - size / 8,
            segment: (size / 16 / PILES).clamp(HELD_SEGMENT_LEN, 1 << 20),
            leaf: (memory / 16).max(1 << 20),
        }
    }
}

#[derive(Default)]
struct Pile {
    buffer: Vec<u8>,
    last_segment: Range<u64>,
    records: u64,
    /// The length of all its entries.
    len: u64,
}

impl Pile {
    /// Makes a segment of the buffer and of `rest`, which completes the buffer's last entry.
    #[inline(never)]
    fn store(&mut self, rest: &[u8], log: &mut SpillLog) -> io::Result<()> {
        let segment = log.len()..log.len() + (self.buffer.len() + rest.len()) as u64;
        self.len += segment.end - segment.start;
        if !rest.is_empty() {
            log.append(&self.buffer)?;
            log.append(rest)?;
            self.buffer.clear();
        }
        let Range { start, end } = std::mem::replace(&mut self.last_segment, segment);
        (self.buffer).extend([start, end].map(u64::to_le_bytes).as_flattened());
        log.append(&self.buffer)?;
        self.buffer.clear();
        Ok(())
    }

    /// Returns the pile's segments, oldest first.
    fn segments(&self, log: &SpillLog) -> io::Result<Vec<Range<u64>>> {
        let (mut segments, mut segment, mut link) = (vec![], self.last_segment.clone(), vec![]);
        while !segment.is_empty() {
            link.clear();
            log.read(segment.end..segment.end + LINK_LEN, &mut link)?;
            let [start, end] = [0, 1].map(|index| u64::from_le_bytes(link.as_chunks().0[index]));
            segments.push(std::mem::replace(&mut segment, start..end));
        }
        segments.reverse();
        Ok(segments)
    }
}

pub struct Piles<'a> {
    piles: Vec<Pile>,
    log: SpillLog<'a>,
    limits: Limits,
    /// How many leading bytes the words of all these records have in common.
    shared_bytes: u32,
}

impl<'a> Piles<'a> {
    pub fn new(limits: Limits, shared_bytes: u32, directory: &'a Path) -> Self {
        Self {
            piles: (0..PILES).map(|_| Pile::default()).collect(),
            log: SpillLog::new(limits.held, directory),
            limits,
            shared_bytes,
        }
    }

    pub fn set_prefault(&mut self, prefault: Prefault) {
        self.log.prefault = prefault;
    }

    /// Returns about how many bytes the piles hold.
    pub fn len(&self) -> u64 {
        self.log.len()
    }

    #[inline(always)]
    pub fn push(&mut self, entry: Entry) -> io::Result<()> {
        let pile = &mut self.piles[(entry.word << (8 * self.shared_bytes) >> 56) as usize];
        let segment_len = match self.log.has_spilled() {
            true => self.limits.segment,
            false => HELD_SEGMENT_LEN,
        };
        pile.records += 1;
        pile.buffer.extend_from_slice(&entry.header());
        // A long record bypasses the buffer, which would otherwise keep that size.
        if entry.record.len() > segment_len / 4 {
            return pile.store(entry.record, &mut self.log);
        }
        pile.buffer.extend_from_slice(entry.record);
        match pile.buffer.len() + HEADER_LEN > segment_len / 4 * 3 {
            true => pile.store(&[], &mut self.log),
            false => Ok(()),
        }
    }

    pub fn into_sorted(mut self) -> io::Result<SortedPiles<'a>> {
        self.close()?;
        Ok(SortedPiles(vec![self]))
    }

    /// Stores and frees the buffers, and reverses the piles so that `pop` returns the first.
    fn close(&mut self) -> io::Result<()> {
        for pile in &mut self.piles {
            if !pile.buffer.is_empty() {
                pile.store(&[], &mut self.log)?;
            }
            pile.buffer = Vec::new();
        }
        self.piles.retain(|pile| pile.records > 0);
        self.piles.reverse();
        Ok(())
    }

    /// Deals the records of `pile` into new piles, by the next byte of their words.
    fn deal_again(&self, pile: &Pile, scratch: &mut Vec<u8>) -> io::Result<Self> {
        let limits = Limits {
            held: self.limits.held / 32,
            ..self.limits
        };
        let mut piles = Self::new(limits, self.shared_bytes + 1, self.log.directory());
        for segment in pile.segments(&self.log)? {
            scratch.clear();
            self.log.read(segment, scratch)?;
            Entry::all_in(scratch).try_for_each(|(_, entry)| piles.push(entry))?;
        }
        piles.close()?;
        Ok(piles)
    }
}

/// The piles that have not been written yet. Each level was dealt from a pile of the level before,
/// and comes before the rest of that level.
pub struct SortedPiles<'a>(Vec<Piles<'a>>);

impl SortedPiles<'_> {
    /// Loads the pile with the smallest words into `leaf`. Returns false if there is none.
    pub fn load_next(&mut self, leaf: &mut Leaf) -> io::Result<bool> {
        while let Some(level) = self.0.last_mut() {
            let Some(pile) = level.piles.pop() else {
                self.0.pop();
                continue;
            };
            leaf.shared_bytes = level.shared_bytes + 1;
            if pile.len > level.limits.leaf && pile.records > 1 && leaf.shared_bytes < 8 {
                let finer = level.deal_again(&pile, &mut leaf.entries)?;
                self.0.push(finer);
                continue;
            }
            leaf.entries.clear();
            leaf.entries.reserve(pile.len as usize);
            for segment in pile.segments(&level.log)? {
                level.log.read(segment, &mut leaf.entries)?;
            }
            return Ok(true);
        }
        Ok(false)
    }
}
