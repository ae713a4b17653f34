//! Samples each window of wall-clock time, for `--every` without `--time`.
//!
//! One [`FixedSampler`] is filled until its window ends, and its sample is then written and
//! emptied. There is no timer: the clock is checked whenever records arrive or the reader reports a
//! pause.

use std::io::Write;
use std::time::{Duration, Instant};

use super::{FixedSampler, SampleColumns, SampleError, SampleSettings, SampleWriter};
use crate::engine::data::records::{Consumer, RecordLayout, Records};

/// Holds one window at a time. A record belongs to the window in which it is offered.
pub struct ClockSampler<'a, W> {
    sampler: FixedSampler,
    settings: SampleSettings,
    output: &'a mut SampleWriter<W>,
    /// When the first window opened. The others follow end to end, however late each is closed.
    start: Instant,
    length: Duration,
    /// The index of the open window, counted from `start`.
    window: u128,
}

impl<'a, W: Write> ClockSampler<'a, W> {
    /// Opens the first window. `length` must not be zero.
    pub fn new(
        sampler: FixedSampler,
        settings: SampleSettings,
        length: Duration,
        output: &'a mut SampleWriter<W>,
    ) -> Self {
        Self {
            sampler,
            settings,
            output,
            start: Instant::now(),
            length,
            window: 0,
        }
    }

    /// Writes the sample of the open window, and starts on the next.
    pub fn close_window(&mut self) -> Result<(), SampleError> {
        self.output
            .write(self.sampler.take_sample(), &self.settings)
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
        Ok(self.output.for_heading().write_preamble(lines)?)
    }

    fn header(&mut self, record: &[u8], layout: RecordLayout) -> Result<(), SampleError> {
        self.settings.format.layout = layout;
        self.sampler.header(record, layout)?;
        let output = self.output.for_heading();
        output.write_header(record, layout)?;
        Ok(output.flush()?)
    }

    fn offer(&mut self, records: &mut Records, columns: &SampleColumns) -> Result<(), SampleError> {
        self.close_window_if_due()?;
        self.settings.format.layout = records.layout();
        self.sampler.offer(records, columns)
    }

    fn try_discard_next(&mut self) -> bool {
        self.sampler.try_discard_next()
    }

    fn pause(&mut self) -> Result<(), SampleError> {
        self.close_window_if_due()
    }
}
