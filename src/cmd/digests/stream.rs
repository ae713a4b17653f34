//! Reads one input to its end on this thread, for the modes that need its bytes as well as its
//! digest.

use std::io::{self, BufRead};

use crate::engine::input::{Input, Mapping, Source};
use crate::engine::meter::Meter;

/// Passes each chunk of `input` to `receive` as it arrives. The outer error is `receive`'s, which
/// usually ends the run. The inner one is the input's, which affects only that input.
pub fn for_each_chunk<E>(
    input: &Input,
    meter: &Meter,
    mut receive: impl FnMut(&[u8]) -> Result<(), E>,
) -> Result<io::Result<()>, E> {
    let mut source = match input
        .open()
        .map(|opened| Source::new(opened, Mapping::NEVER))
    {
        Ok(source) => source,
        Err(error) => return Ok(Err(error)),
    };
    match source.remaining() {
        Some(len) => meter.expect(len),
        None => meter.expect_unknown(),
    }
    loop {
        let chunk = match source.fill_buf() {
            Ok([]) => return Ok(Ok(())),
            Ok(chunk) => chunk,
            Err(error) => return Ok(Err(error)),
        };
        receive(chunk)?;
        let len = chunk.len();
        source.consume(len);
        meter.advance(len as u64);
    }
}
