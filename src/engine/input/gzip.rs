//! Unpacks the members of a gzip stream, one after another.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;

use super::Stream;

/// Zeros may follow the last member, as tapes and block devices pad it and as gzip allows.
pub struct Members<'a> {
    member: GzDecoder<BufReader<Stream<'a>>>,
    is_in_padding: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("data after the last member")]
pub struct TrailingData;

impl<'a> Members<'a> {
    pub fn new(packed: BufReader<Stream<'a>>) -> Self {
        Self {
            member: GzDecoder::new(packed),
            is_in_padding: false,
        }
    }
}

impl Read for Members<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        loop {
            if self.is_in_padding {
                return skip_padding(self.member.get_mut()).map(|()| 0);
            }
            let count = self.member.read(buffer)?;
            if count > 0 || buffer.is_empty() {
                return Ok(count);
            }
            let rest = self.member.get_mut();
            if rest.fill_buf()?.first() != Some(&0x1f) {
                self.is_in_padding = true;
                continue;
            }
            // Resetting keeps the decoder's tables, which counts when members are small.
            let rest = std::mem::replace(rest, BufReader::with_capacity(0, Box::new(io::empty())));
            self.member.reset(rest);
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
