//! Sampling at a rate: each record is decided, and written, as it arrives.

use std::io;

use super::{Fault, SampleColumns, Sink};
use crate::engine::dispatch::Dispatch;
use crate::engine::hash::siphash::{SipHash, SipWidth};
use crate::engine::hash::{Computable, HashFunction, SipRounds};
use crate::engine::random::{Geometric, Random};
use crate::engine::records::{Consumer, RecordLayout, Records};

/// Maps a key to the number that decides it: SipHash-2-4 under a key made from the salt.
#[derive(Clone)]
pub struct KeyHasher(SipHash);

impl KeyHasher {
    pub fn new(salt: &[u8], dispatch: Dispatch) -> Self {
        let digest = HashFunction::plain(Computable::SHA256, dispatch).digest(salt);
        let key = std::array::from_fn(|index| digest[index]);
        Self(SipHash::new(&key, SipRounds::STANDARD, SipWidth::Bits64))
    }

    #[inline]
    pub fn hash(&self, value: &[u8]) -> u64 {
        self.0.hash64(value)
    }
}

/// How the next chosen record is found.
pub struct Rule(Kind);

enum Kind {
    Independent {
        gap: Geometric,
        skip: u64,
        random: Box<Random>,
    },
    Keyed {
        /// Hashes below this are chosen. At a rate of 1 it is 2^64.
        threshold: u128,
    },
}

impl Rule {
    /// Each record by itself, with probability `rate`.
    pub fn independent(rate: f64, mut random: Random) -> Self {
        let gap = Geometric::new(rate);
        Self(Kind::Independent {
            gap,
            skip: gap.failures(&mut random),
            random: Box::new(random),
        })
    }

    /// The records whose key hashes to less than `rate` × 2^64.
    pub fn keyed(rate: f64) -> Self {
        let threshold = (rate * (1u128 << 64) as f64).ceil() as u128;
        Self(Kind::Keyed { threshold })
    }

    fn next_chosen(
        &mut self,
        records: &Records,
        columns: &SampleColumns,
        from: usize,
    ) -> Option<usize> {
        match &mut self.0 {
            Kind::Independent { gap, skip, random } => {
                let left = (records.len() - from) as u64;
                if *skip >= left {
                    *skip -= left;
                    return None;
                }
                Some(from + std::mem::replace(skip, gap.failures(random)) as usize)
            }
            Kind::Keyed { threshold } => {
                let mut hashes = columns.key_hashes[from..].iter();
                Some(from + hashes.position(|&hash| u128::from(hash) < *threshold)?)
            }
        }
    }
}

pub struct RateSampler<'a> {
    rule: Rule,
    chosen: &'a mut dyn Sink,
    rest: Option<&'a mut dyn Sink>,
}

impl<'a> RateSampler<'a> {
    pub fn new(rule: Rule, chosen: &'a mut dyn Sink, rest: Option<&'a mut dyn Sink>) -> Self {
        Self { rule, chosen, rest }
    }

    fn each_sink(&mut self, act: impl Fn(&mut dyn Sink) -> io::Result<()>) -> Result<(), Fault> {
        if let Some(rest) = &mut self.rest {
            act(*rest).map_err(Fault::Write)?;
        }
        act(self.chosen).map_err(Fault::Write)
    }
}

impl Consumer<SampleColumns> for RateSampler<'_> {
    type Error = Fault;

    fn preamble(&mut self, lines: &[u8]) -> Result<(), Fault> {
        self.each_sink(|sink| sink.preamble(lines))
    }

    fn header(&mut self, record: &[u8], _: RecordLayout) -> Result<(), Fault> {
        self.each_sink(|sink| sink.header(record))
    }

    fn offer(&mut self, records: &mut Records, columns: &SampleColumns) -> Result<(), Fault> {
        let mut from = 0;
        loop {
            let chosen = self.rule.next_chosen(records, columns, from);
            if let Some(rest) = &mut self.rest {
                for index in from..chosen.unwrap_or(records.len()) {
                    rest.record(records.get(index)?).map_err(Fault::Write)?;
                }
            }
            let Some(index) = chosen else {
                return Ok(());
            };
            self.chosen
                .record(records.get(index)?)
                .map_err(Fault::Write)?;
            from = index + 1;
        }
    }

    fn pass_unseen(&mut self) -> bool {
        match &mut self.rule.0 {
            Kind::Independent { skip, .. } if *skip > 0 && self.rest.is_none() => {
                *skip -= 1;
                true
            }
            _ => false,
        }
    }

    fn pause(&mut self) -> Result<(), Fault> {
        self.each_sink(|sink| sink.flush())
    }
}
