//! A range of bytes in flight, and the step that advances several through one kernel call.

use std::io::{self, BufRead};
use std::sync::Arc;

use arrayvec::ArrayVec;

use super::pass::Pass;
use super::split::{OpenJob, Split};
use crate::engine::hash::{Compression, Hasher, Plans};
use crate::engine::input::{Input, Mapping, ReadBuffer, Source};
use crate::engine::kernel::MAX_LANES;

/// The most that one step takes from a lane, so that the worker soon looks up again.
const MAX_RUN_LEN: usize = 256 << 10;
const LONGEST_BLOCK_LEN: usize = 128;

pub struct Lane<'f> {
    pub owner: Owner<'f>,
    pub source: Source,
    pub pass: Pass,
}

/// Who gets a lane's result.
pub enum Owner<'f> {
    /// With the job's place in the order of results.
    Job(u64, Input),
    /// With the piece's number.
    Piece(Arc<Split<'f>>, u64),
}

impl<'f> Lane<'f> {
    /// For whatever the job's pass has yet to take.
    pub fn of_job(job: OpenJob, mapping: Mapping, buffer: ReadBuffer) -> Box<Self> {
        Box::new(Self {
            owner: Owner::Job(job.index, job.input),
            source: Source::of_rest(job.opened, job.pass.offset(), mapping, buffer),
            pass: job.pass,
        })
    }

    pub fn of_piece(
        split: &Arc<Split<'f>>,
        number: u64,
        mapping: Mapping,
        buffer: ReadBuffer,
    ) -> Box<Self> {
        let (source, pass) = split.piece(number, mapping, buffer);
        let owner = Owner::Piece(Arc::clone(split), number);
        Box::new(Self {
            owner,
            source,
            pass,
        })
    }

    /// Makes sure that the first hasher is at a block boundary with a whole block at hand, by
    /// giving it any odd bytes directly. Returns false at the end of the range.
    pub fn prepare(&mut self) -> io::Result<bool> {
        loop {
            let run = self.pass.before_boundary(self.source.fill_buf()?);
            let hasher = &self.pass.hashers.first;
            let odd_len = match hasher.gap() {
                _ if run.is_empty() => return Ok(false),
                0 if run.len() >= hasher.block_len() => return Ok(true),
                0 => run.len(),
                gap => gap.min(run.len()),
            };
            self.pass.update(&run[..odd_len]);
            self.source.consume(odd_len);
        }
    }

    pub fn compression(&self) -> Option<Compression> {
        self.pass.hashers.first.compression()
    }

    /// The bytes that the next step could take.
    fn run(&self) -> &[u8] {
        let run = self.pass.before_boundary(self.source.chunk());
        &run[..run.len().min(MAX_RUN_LEN)]
    }

    fn advance_alone(&mut self) -> usize {
        let len = self.run().len();
        self.pass.update(&self.source.chunk()[..len]);
        self.source.consume(len);
        len
    }
}

/// Advances the first lane, and as many others of its compression function as its kernel has room
/// for. Every lane must be prepared. Returns the number of bytes hashed.
pub fn advance(lanes: &mut [Box<Lane<'_>>], plans: &Plans) -> usize {
    advance_together(lanes, plans).unwrap_or_else(|| lanes[0].advance_alone())
}

/// `None` if the single-stream kernel is the faster for so few lanes.
fn advance_together(lanes: &mut [Box<Lane<'_>>], plans: &Plans) -> Option<usize> {
    let compression = lanes[0].compression()?;
    let alike = (lanes.iter_mut()).filter(|lane| lane.compression() == Some(compression));
    let mut group: ArrayVec<_, MAX_LANES> = alike.take(MAX_LANES).collect();
    let kernel = plans.kernel(compression, group.len())?;
    group.truncate(kernel.lanes());

    let shortest = group.iter().map(|lane| lane.run().len()).min()?;
    // Whole blocks for any other hashers too, unless there is less than that at hand.
    let has_others = !group[0].pass.hashers.others.is_empty();
    let unit = match has_others && shortest >= LONGEST_BLOCK_LEN {
        true => LONGEST_BLOCK_LEN,
        false => compression.block_len(),
    };
    let run_len = shortest - shortest % unit;
    {
        let mut firsts = ArrayVec::<_, MAX_LANES>::new();
        let mut runs = ArrayVec::<_, MAX_LANES>::new();
        let mut others = Vec::new();
        for lane in &mut group {
            let (run, hashers) = (&lane.source.chunk()[..run_len], &mut lane.pass.hashers);
            firsts.push(&mut hashers.first);
            runs.push(run);
            others.extend(hashers.others.iter_mut().map(|other| (other, run)));
        }
        kernel.advance(&mut firsts, &runs);
        advance_others(others, plans);
    }
    for lane in &mut group {
        lane.pass.moved_on(run_len as u64);
        lane.source.consume(run_len);
    }
    Some(run_len * group.len())
}

/// Gives each hasher its run, in lanes where that pays. The runs are equally long, but these
/// hashers may have other blocks than the ones that the length was chosen for.
fn advance_others(mut waiting: Vec<(&mut Hasher, &[u8])>, plans: &Plans) {
    while let Some((leader, _)) = waiting.first() {
        let compression = leader.compression();
        let alike = waiting.extract_if(.., |(hasher, _)| hasher.compression() == compression);
        let (mut hashers, runs): (ArrayVec<_, MAX_LANES>, ArrayVec<_, MAX_LANES>) =
            alike.take(MAX_LANES).unzip();
        let is_whole_blocks = |hasher: &&mut Hasher| {
            hasher.gap() == 0 && runs[0].len().is_multiple_of(hasher.block_len())
        };
        let kernel = compression
            .filter(|_| hashers.iter().all(is_whole_blocks))
            .and_then(|compression| plans.kernel(compression, hashers.len()));
        match kernel {
            Some(kernel) => (hashers.chunks_mut(kernel.lanes()))
                .zip(runs.chunks(kernel.lanes()))
                .for_each(|(hashers, runs)| kernel.advance(hashers, runs)),
            None => (hashers.into_iter().zip(runs)).for_each(|(hasher, run)| hasher.update(run)),
        }
    }
}
