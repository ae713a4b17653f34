//! A sample of each window of the clock, written as the window closes.

use std::io::Write;
use std::time::{Duration, Instant};

use super::{FixedSampler, Recipe, SampleColumns, SampleError, SampleWriter};
use crate::engine::records::{Consumer, RecordLayout, Records};

/// Holds one window at a time. A record belongs to the window in which it is offered.
pub struct ClockSampler<'a, W> {
    sampler: FixedSampler,
    recipe: Recipe,
    output: &'a mut SampleWriter<W>,
    /// When the first window opened. The others follow end to end, however late each is closed.
    start: Instant,
    length: Duration,
    window: u128,
}

impl<'a, W: Write> ClockSampler<'a, W> {
    /// `length` is not zero.
    pub fn new(
        sampler: FixedSampler,
        recipe: Recipe,
        length: Duration,
        output: &'a mut SampleWriter<W>,
    ) -> Self {
        Self {
            sampler,
            recipe,
            output,
            start: Instant::now(),
            length,
            window: 0,
        }
    }

    /// Writes the sample of the open window, and starts on the next.
    pub fn close_window(&mut self) -> Result<(), SampleError> {
        self.output.write(self.sampler.take_sample(), &self.recipe)
    }

    fn close_window_if_due(&mut self) -> Result<(), SampleError> {
        let now = self.start.elapsed().as_nanos() / self.length.as_nanos();
        match std::mem::replace(&mut self.window, now) == now {
            true => Ok(()),
            false => self.close_window(),
        }
    }
}

impl<W: Write + Send> Consumer<SampleColumns> for ClockSampler<'_, W> {
    type Error = SampleError;

    fn preamble(&mut self, lines: &[u8]) -> Result<(), SampleError> {
        self.output.for_heading().preamble(lines)
    }

    fn header(&mut self, record: &[u8], layout: RecordLayout) -> Result<(), SampleError> {
        self.recipe.format.layout = layout;
        self.sampler.header(record, layout)?;
        let output = self.output.for_heading();
        output.header(record, layout).and_then(|()| output.pause())
    }

    fn offer(&mut self, records: &mut Records, columns: &SampleColumns) -> Result<(), SampleError> {
        self.close_window_if_due()?;
        self.recipe.format.layout = records.layout();
        self.sampler.offer(records, columns)
    }

    fn pass_unseen(&mut self) -> bool {
        self.sampler.pass_unseen()
    }

    fn pause(&mut self) -> Result<(), SampleError> {
        self.close_window_if_due()
    }
}
