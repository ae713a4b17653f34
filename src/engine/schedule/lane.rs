//! A [`Lane`] is a byte range that is being hashed, and [`advance`] moves several lanes forward
//! with one kernel call.
//!
//! A lane kernel takes the same number of whole blocks from every lane. So [`Lane::prepare`] first
//! deals with any partial block, and each step is as long as the shortest run available.

use std::io;
use std::sync::Arc;

use arrayvec::ArrayVec;

use super::pass::Pass;
use super::pieces::{OpenJob, PiecewiseFile};
use crate::engine::hash::kernel::MAX_LANES;
use crate::engine::hash::{Hasher, KernelSelector, LaneFamily};
use crate::engine::io::input::{Input, Mapping, ReadBuffer, Source};
use crate::engine::sys::volatile::VolatileBytes;

/// The most bytes that one step takes from a lane, so that the worker soon gets back to checking
/// the queue and its idle peers.
const MAX_RUN_LEN: usize = 256 << 10;

pub struct Lane<'f> {
    pub owner: Owner<'f>,
    pub source: Source,
    pub pass: Pass,
}

/// The destination of a lane's result.
pub enum Owner<'f> {
    /// A whole job, with its index in the output order.
    Job(u64, Input),
    /// One piece of a file, with the piece's number.
    Piece(Arc<PiecewiseFile<'f>>, u64),
}

impl<'f> Lane<'f> {
    /// Creates a lane for the rest of the job's input, from the offset that its pass has reached.
    pub fn of_job(job: OpenJob, mapping: Mapping, buffer: ReadBuffer) -> Box<Self> {
        Box::new(Self {
            owner: Owner::Job(job.index, job.input),
            source: Source::of_rest(job.opened, job.pass.offset(), mapping, buffer),
            pass: job.pass,
        })
    }

    pub fn of_piece(
        file: &Arc<PiecewiseFile<'f>>,
        number: u64,
        mapping: Mapping,
        buffer: ReadBuffer,
    ) -> Box<Self> {
        let (source, pass) = file.piece(number, mapping, buffer);
        let owner = Owner::Piece(Arc::clone(file), number);
        Box::new(Self {
            owner,
            source,
            pass,
        })
    }

    /// Makes the lane ready for a kernel: the first hasher is at a block boundary, and at least one
    /// whole block is available. Bytes that do not form a whole block go straight to the hashers.
    /// Returns false at the end of the range.
    pub fn prepare(&mut self) -> io::Result<bool> {
        loop {
            let run = self.pass.before_boundary(self.source.fill()?);
            let hasher = &self.pass.hashers.first;
            let partial_len = match hasher.bytes_to_fill_block() {
                _ if run.is_empty() => return Ok(false),
                0 if run.len() >= hasher.block_len() => return Ok(true),
                0 => run.len(),
                missing => missing.min(run.len()),
            };
            self.pass.update(run.take(partial_len));
            self.source.consume(partial_len);
        }
    }

    /// Returns how many of `live` lanes like this one are best advanced together. If the task has
    /// several functions, the one with the widest kernel decides.
    pub fn width(&self, selector: &KernelSelector, live: usize) -> usize {
        let hashers = self.pass.hashers.iter();
        hashers.fold(1, |widest, hasher| widest.max(selector.width(hasher, live)))
    }

    fn family(&self) -> Option<LaneFamily> {
        self.pass.hashers.first.lane_family()
    }

    /// Returns the bytes that the next step could take.
    fn next_run(&self) -> VolatileBytes<'_> {
        let run = self.pass.before_boundary(self.source.chunk());
        run.take(MAX_RUN_LEN)
    }

    fn advance_alone(&mut self) -> usize {
        let len = self.next_run().len();
        self.pass.update(self.source.chunk().take(len));
        self.source.consume(len);
        len
    }
}

/// Advances the first lane, together with as many other lanes of the same family as the
/// kernel can take. Every lane must be prepared. Returns the number of bytes hashed.
pub fn advance(lanes: &mut [Box<Lane<'_>>], selector: &KernelSelector) -> usize {
    advance_together(lanes, selector).unwrap_or_else(|| lanes[0].advance_alone())
}

/// Advances the lanes with lane kernels, and returns the number of bytes hashed. Does nothing and
/// returns `None` if the first lane's functions have no lane kernel, or if the single-stream kernels
/// are faster for so few lanes.
fn advance_together(lanes: &mut [Box<Lane<'_>>], selector: &KernelSelector) -> Option<usize> {
    let family = lanes[0].family();
    let alike = lanes.iter_mut().filter(|lane| lane.family() == family);
    let mut group: ArrayVec<_, MAX_LANES> = alike.take(MAX_LANES).collect();
    let width = Some(group[0].width(selector, group.len())).filter(|&width| width > 1)?;
    group.truncate(width);

    let shortest = group.iter().map(|lane| lane.next_run().len()).min()?;
    let block_len = family.map_or(1, |_| group[0].pass.hashers.first.block_len());
    let run_len = shortest - shortest % block_len;
    {
        let mut firsts = ArrayVec::<_, MAX_LANES>::new();
        let mut runs = ArrayVec::<_, MAX_LANES>::new();
        let mut others = Vec::new();
        for lane in &mut group {
            let (run, hashers) = (lane.source.chunk().slice(..run_len), &mut lane.pass.hashers);
            firsts.push(&mut hashers.first);
            runs.push(run);
            others.extend(hashers.others.iter_mut().map(|other| (other, run)));
        }
        selector.update_all(&mut firsts, &runs);
        advance_others(others, selector);
    }
    for lane in &mut group {
        lane.pass.count_hashed(run_len as u64);
        lane.source.consume(run_len);
    }
    Some(run_len * group.len())
}

/// Feeds each of the tasks' additional hashers its run, one family at a time.
fn advance_others(mut waiting: Vec<(&mut Hasher, VolatileBytes<'_>)>, selector: &KernelSelector) {
    while let Some((leader, _)) = waiting.first() {
        let family = leader.lane_family();
        let alike = waiting.extract_if(.., |(hasher, _)| hasher.lane_family() == family);
        let (mut hashers, runs): (ArrayVec<_, MAX_LANES>, ArrayVec<_, MAX_LANES>) =
            alike.take(MAX_LANES).unzip();
        selector.update_all(&mut hashers, &runs);
    }
}
