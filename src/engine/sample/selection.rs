//! A finished sample, ready to be written in input order or shuffled.

use std::io;
use std::iter::repeat_n;

use super::Sink;
use super::store::{RecordId, Store};
use crate::engine::random::Random;
use crate::engine::records::Heading;

pub struct Selection {
    pub(super) heading: Heading,
    pub(super) store: Store,
    /// How often each record of the store was chosen.
    pub(super) uses: Vec<u32>,
}

impl Selection {
    pub fn write(&self, sink: &mut impl Sink, shuffle: Option<Random>) -> io::Result<()> {
        let repeated = |(id, &uses): (usize, &u32)| repeat_n(id as RecordId, uses as usize);
        let in_order = self.uses.iter().enumerate().flat_map(repeated);
        let Some(mut random) = shuffle else {
            return self.write_ids(in_order, sink);
        };
        let mut ids: Vec<_> = in_order.collect();
        let count = ids.len();
        random.shuffle_front(&mut ids, count);
        self.write_ids(ids.into_iter(), sink)
    }

    fn write_ids(
        &self,
        mut ids: impl Iterator<Item = RecordId>,
        sink: &mut impl Sink,
    ) -> io::Result<()> {
        sink.preamble(&self.heading.preamble)?;
        if let Some(header) = &self.heading.header {
            sink.header(header)?;
        }
        ids.try_for_each(|id| sink.record(self.store.get(id)))?;
        sink.flush()
    }
}
