//! Decompresses every member of a gzip stream in turn. Unlike flate2's `MultiGzDecoder`, it accepts
//! zero bytes after the last member, as `gzip` does, since tapes and block devices add such
//! padding.

use std::io::{self, BufRead, BufReader, Read};

use flate2::bufread::GzDecoder;

use super::Stream;

/// A decoder for one or more gzip members, which may be followed by zero bytes.
pub struct MultiMemberDecoder<'a> {
    member: GzDecoder<BufReader<Stream<'a>>>,
    is_in_padding: bool,
}

#[derive(Debug, thiserror::Error)]
#[error("data after the last member")]
pub struct TrailingData;

impl<'a> MultiMemberDecoder<'a> {
    pub fn new(compressed: BufReader<Stream<'a>>) -> Self {
        Self {
            member: GzDecoder::new(compressed),
            is_in_padding: false,
        }
    }
}

impl Read for MultiMemberDecoder<'_> {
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
            // Resetting reuses the decoder's tables, which saves time when members are small.
            let rest = std::mem::replace(rest, BufReader::with_capacity(0, Box::new(io::empty())));
            self.member.reset(rest);
        }
    }
}

/// Reads to EOF, and fails with [`TrailingData`] at any byte that is not zero.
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
