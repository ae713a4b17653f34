//! Decompresses gzip members or zstd frames one after another. Between two of them, the caller may
//! take whole [`Blocks`] instead, and decompress those on other threads.
//!
//! Zero bytes may follow the last gzip member, as they may for `gzip`, since tapes and block
//! devices add such padding.

use std::io::{self, BufRead, Read};
use std::mem::take;

use flate2::bufread::GzDecoder;

use super::lookahead::{Blocks, Lookahead};
use crate::engine::io::compression::CompressionFormat;

/// A streaming decoder that stops at the end of one gzip member or zstd frame.
pub trait Member<'a>: Read {
    const FORMAT: CompressionFormat;

    fn source(&mut self) -> &mut Lookahead<'a>;
    /// Starts on the member that comes next in the source.
    fn restart(&mut self) -> io::Result<()>;
}

impl<'a> Member<'a> for GzDecoder<Lookahead<'a>> {
    const FORMAT: CompressionFormat = CompressionFormat::Gzip;

    fn source(&mut self) -> &mut Lookahead<'a> {
        self.get_mut()
    }

    fn restart(&mut self) -> io::Result<()> {
        // Resetting reuses the decoder's tables, which saves time when members are small.
        let rest = take(self.get_mut());
        self.reset(rest);
        Ok(())
    }
}

#[cfg(feature = "zstd")]
impl<'a> Member<'a> for zstd::Decoder<'static, Lookahead<'a>> {
    const FORMAT: CompressionFormat = CompressionFormat::Zstd;

    fn source(&mut self) -> &mut Lookahead<'a> {
        self.get_mut()
    }

    fn restart(&mut self) -> io::Result<()> {
        *self = Self::with_buffer(take(self.get_mut()))?.single_frame();
        Ok(())
    }
}

pub struct MemberReader<M> {
    member: M,
    place: Place,
}

#[derive(PartialEq)]
enum Place {
    InMember,
    AfterMember,
    InPadding,
}

#[derive(Debug, thiserror::Error)]
#[error("data after the last member")]
pub struct TrailingData;

impl<'a, M: Member<'a>> MemberReader<M> {
    pub fn new(member: M) -> Self {
        let place = Place::InMember;
        Self { member, place }
    }

    /// Takes the blocks that come next, if the reader is between two members.
    pub fn blocks_after_member(&mut self) -> Option<Blocks> {
        (self.place == Place::AfterMember).then(|| self.member.source().take_blocks(M::FORMAT))?
    }
}

impl<'a, M: Member<'a>> Read for MemberReader<M> {
    /// Fails with `WouldBlock` once at the end of each member, which gives the caller its chance to
    /// take blocks. The next read carries on.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.place == Place::AfterMember {
            self.place = match (self.member.source().fill_buf()?, M::FORMAT) {
                ([], _) => return Ok(0),
                ([first, ..], CompressionFormat::Gzip) if *first != 0x1f => Place::InPadding,
                _ => self.member.restart().map(|()| Place::InMember)?,
            };
        }
        if self.place == Place::InPadding {
            return skip_padding(self.member.source()).map(|()| 0);
        }
        match self.member.read(buffer)? {
            0 if !buffer.is_empty() => {
                self.place = Place::AfterMember;
                Err(io::ErrorKind::WouldBlock.into())
            }
            count => Ok(count),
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
