//! A file in flight, and the step that advances several of them through one kernel call.

use std::io::{self, BufRead};

use arrayvec::ArrayVec;

use super::pass::Pass;
use crate::engine::hash::Plans;
use crate::engine::input::{Input, Source};
use crate::engine::kernel::MAX_LANES;

/// The most that one step takes from a lane, so that the worker soon looks up again.
const MAX_RUN_LEN: usize = 256 << 10;

pub struct Lane {
    /// The job's place in the order of results.
    pub index: u64,
    pub input: Input,
    pub source: Source,
    pub pass: Pass,
}

impl Lane {
    /// Makes sure that the hasher is at a block boundary with a whole block at hand, by giving it
    /// any odd bytes directly. Returns false at the end of the file.
    pub fn prepare(&mut self) -> io::Result<bool> {
        loop {
            let chunk = self.source.fill_buf()?;
            let odd_len = match self.pass.first.gap() {
                _ if chunk.is_empty() => return Ok(false),
                0 if chunk.len() >= self.pass.first.block_len() => return Ok(true),
                0 => chunk.len(),
                gap => gap.min(chunk.len()),
            };
            self.pass.update(&chunk[..odd_len]);
            self.source.consume(odd_len);
        }
    }

    fn advance_alone(&mut self) -> usize {
        let chunk = self.source.chunk();
        let len = chunk.len().min(MAX_RUN_LEN);
        self.pass.update(&chunk[..len]);
        self.source.consume(len);
        len
    }
}

/// Advances the first lane, and as many others of its compression function as its kernel has room for.
/// Every lane must be prepared. Returns the number of bytes hashed.
pub fn advance(lanes: &mut [Box<Lane>], plans: &Plans) -> usize {
    advance_together(lanes, plans).unwrap_or_else(|| lanes[0].advance_alone())
}

/// `None` if the single-stream kernel is the faster for so few lanes.
fn advance_together(lanes: &mut [Box<Lane>], plans: &Plans) -> Option<usize> {
    let compression = lanes[0].pass.first.compression()?;
    let alike = lanes
        .iter_mut()
        .map(|lane| &mut **lane)
        .filter(|lane| lane.pass.first.compression() == Some(compression));
    let mut group: ArrayVec<&mut Lane, MAX_LANES> = alike.take(MAX_LANES).collect();
    let kernel = plans.kernel(compression, group.len())?;
    group.truncate(kernel.lanes());

    let shortest = group
        .iter()
        .fold(MAX_RUN_LEN, |len, lane| len.min(lane.source.chunk().len()));
    let run_len = shortest - shortest % compression.block_len();
    {
        let (mut hashers, runs): (ArrayVec<_, MAX_LANES>, ArrayVec<_, MAX_LANES>) = group
            .iter_mut()
            .map(|lane| (&mut lane.pass.first, &lane.source.chunk()[..run_len]))
            .unzip();
        kernel.advance(&mut hashers, &runs);
    }
    for lane in &mut group {
        for other in &mut lane.pass.others {
            other.update(&lane.source.chunk()[..run_len]);
        }
        lane.pass.offset += run_len as u64;
        lane.source.consume(run_len);
    }
    Some(run_len * group.len())
}
