//! Unpacks the members of a gzip stream, one after another.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;

use super::signature::Stream;

const BUFFER_SIZE: usize = 32 << 10;

/// Zeros may follow the last member, as tapes and block devices pad it and as gzip allows.
pub struct Members<'a>(GzDecoder<BufReader<Stream<'a>>>);

#[derive(Debug, thiserror::Error)]
#[error("data after the last member")]
pub struct TrailingData;

impl<'a> Members<'a> {
    pub fn new(stream: Stream<'a>) -> Self {
        Self(GzDecoder::new(BufReader::with_capacity(
            BUFFER_SIZE,
            stream,
        )))
    }
}

impl Read for Members<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            let count = self.0.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let rest = self.0.get_mut();
            if rest.fill_buf()?.first() != Some(&0x1f) {
                return skip_padding(rest).map(|()| 0);
            }
            // Resetting keeps the decoder's tables, which counts when members are small.
            let rest = std::mem::replace(rest, BufReader::with_capacity(0, Box::new(io::empty())));
            self.0.reset(rest);
        }
    }
}

fn skip_padding(rest: &mut impl BufRead) -> io::Result<()> {
    loop {
        let length = match rest.fill_buf()? {
            [] => return Ok(()),
            bytes if bytes.iter().all(|&byte| byte == 0) => bytes.len(),
            _ => return Err(io::Error::other(TrailingData)),
        };
        rest.consume(length);
    }
}
