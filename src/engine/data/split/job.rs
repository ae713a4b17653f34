//! Runs the passes of a split, in the way that its [`SplitMethod`] needs.

use std::io::Write;

use super::SplitError;
use super::balance::CellCounter;
use super::dealer::{Dealer, Rule};
use super::quota::RecordCounter;
use crate::engine::data::passes::RecordInputs;
use crate::engine::data::records::RecordCounts;
use crate::engine::data::sample::SampleExtractor;
use crate::engine::data::share::Shares;
use crate::engine::data::shuffle::Shuffler;
use crate::engine::data::writer::RecordWriter;
use crate::engine::hash::random::{Purpose, Seed};

pub struct SplitJob<'a> {
    pub inputs: RecordInputs<'a>,
    pub extractor: &'a SampleExtractor,
    pub shares: &'a Shares,
    pub method: SplitMethod<'a>,
    pub max_groups: usize,
    pub seed: &'a Seed,
    /// The memory for shuffling the parts, or `None` to keep them in input order.
    pub shuffle_memory: Option<u64>,
}

#[derive(Clone, Copy)]
pub enum SplitMethod<'a> {
    /// Each part gets exactly its share of every group. `takes` are the sizes of further parts,
    /// which need ungrouped records.
    Exact { takes: &'a [u64] },
    /// The hash of each record's key decides.
    ByKey,
    /// Keys stay whole, and each part comes near its share of all records and of every group.
    Balanced,
}

impl<'a> SplitJob<'a> {
    /// Writes the parts. There is a writer for each share, then one for each fixed size, and then
    /// optionally one for the remainder.
    pub fn run<W: Write + Send>(
        &self,
        writers: &mut [RecordWriter<W>],
    ) -> Result<RecordCounts, SplitError<'a>> {
        let (inputs, extractor) = (self.inputs, self.extractor);
        let (rule, revisits) = match self.method {
            SplitMethod::ByKey => (Rule::by_key(self.shares), None),
            SplitMethod::Exact { takes } => {
                let mut counter = RecordCounter::new(self.max_groups);
                let revisits = inputs.read_first(extractor, &mut counter)?;
                let random = self.seed.stream(Purpose::Split);
                let quotas = counter.into_quotas(self.shares, takes, random)?;
                (Rule::ByQuota(Box::new(quotas)), Some(revisits))
            }
            SplitMethod::Balanced => {
                let mut counter = CellCounter::new(self.max_groups);
                let revisits = inputs.read_first(extractor, &mut counter)?;
                let random = &mut self.seed.stream(Purpose::Balance);
                let assignment = counter.assign(self.shares, random)?;
                (Rule::Assigned(Box::new(assignment)), Some(revisits))
            }
        };
        let (shuffler, readers) = match self.shuffle_memory {
            None => (None, inputs),
            Some(memory) => (
                Some(Shuffler::new(self.seed, memory, &inputs)),
                Shuffler::fit_readers(inputs, memory),
            ),
        };
        let mut dealer = Dealer::new(rule, writers, shuffler);
        let counts = match revisits {
            None => readers.read_once(extractor, &mut dealer)?,
            Some(revisits) => readers.read_again(revisits, extractor, &mut dealer)?,
        };
        dealer.finish(inputs.threads)?;
        Ok(counts)
    }
}
