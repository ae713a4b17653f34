//! Checks that sampling could have produced a state that was read from a file.
//!
//! The code that merges and writes samples relies on these invariants, and may panic without them.

use super::SampleState;
use crate::engine::data::records::RecordLayout;

impl SampleState {
    pub(super) fn is_valid(&mut self) -> bool {
        self.has_valid_settings()
            && self.has_valid_counts()
            && self.has_valid_records()
            && self.has_valid_ids()
    }

    fn has_valid_settings(&self) -> bool {
        let Self {
            settings, sample, ..
        } = self;
        let layout = settings.format.layout;
        let is_grouped = settings.has_groups() || settings.time.is_some();
        matches!(layout.terminator, b'\n' | b'\r' | 0)
            && layout.lines_per_record > 0
            && sample.spec == settings.spec(self.size())
            && (layout.has_header || sample.heading.header.is_none())
            && (is_grouped || sample.groups.names().all(<[u8]>::is_empty))
            && (!settings.keep.is_empty() || sample.kept.is_empty())
    }

    fn has_valid_counts(&self) -> bool {
        let Self { counts, sample, .. } = self;
        let at_most = |count: Option<u64>, most| count.is_some_and(|count| count <= most);
        let population = sample.groups.values().iter().try_fold(0u64, |sum, group| {
            sum.checked_add(group.min_population(sample.spec)?)
        });
        at_most(population, sample.eligible)
            && at_most(
                sample.eligible.checked_add(sample.kept.len() as u64),
                counts.offered,
            )
            && at_most(counts.offered.checked_add(counts.skipped), counts.positions)
            && self.streams.is_empty() == (counts.offered == 0)
    }

    fn has_valid_records(&self) -> bool {
        let RecordLayout { terminator, .. } = self.settings.format.layout;
        // One input's lines may end in LF, and another's in CR.
        let ends: &[u8] = if terminator == 0 { b"\0" } else { b"\n\r" };
        self.sample.store.is_numbered_within(self.counts.positions)
            && (self.whole_lines())
                .all(|bytes| bytes.last().is_some_and(|last| ends.contains(last)))
    }

    /// Returns everything that must end with a terminator: records, header row and preamble.
    fn whole_lines(&self) -> impl Iterator<Item = &[u8]> {
        let heading = &self.sample.heading;
        let preamble = Some(&heading.preamble[..]).filter(|lines| !lines.is_empty());
        let records = self.sample.store.iter().map(|record| record.bytes);
        records.chain(heading.header.as_deref()).chain(preamble)
    }

    /// Checks that every id refers to a stored record, and that ids repeat only in a sample with
    /// replacement.
    fn has_valid_ids(&mut self) -> bool {
        let sample = &mut self.sample;
        let (mut used, mut fit) = (vec![false; sample.store.len()], true);
        let may_repeat = sample.spec.replace;
        sample.visit_ids(|id| match used.get_mut(*id as usize) {
            Some(used) if may_repeat || !*used => *used = true,
            _ => fit = false,
        });
        fit
    }
}
