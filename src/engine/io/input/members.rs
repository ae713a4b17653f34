//! Decompresses gzip members or zstd frames one after another. Between two of them, the caller may
//! take whole [`Blocks`] instead, and decompress those on other threads.
//!
//! Zero bytes may follow the last gzip member, as they may for `gzip`, since tapes and block
//! devices add such padding. BGZF must end with an empty block, since a file that was cut between
//! two blocks would otherwise pass for whole.

use std::io::{self, BufRead, Read};
use std::mem::take;

use flate2::GzHeader;
use flate2::bufread::GzDecoder;

use super::lookahead::{Blocks, Lookahead};
use crate::engine::io::compression::CompressionFormat;

/// A streaming decoder that stops at the end of one gzip member or zstd frame.
pub trait Member<'a>: Read {
    const FORMAT: CompressionFormat;

    fn source(&mut self) -> &mut Lookahead<'a>;
    /// Starts on the member that comes next in the source.
    fn restart(&mut self) -> io::Result<()>;

    fn is_bgzf(&self) -> bool {
        false
    }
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

    fn is_bgzf(&self) -> bool {
        (self.header().and_then(GzHeader::extra))
            .is_some_and(|extra| extra.starts_with(b"BC\x02\0"))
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
    /// Whether the latest member is a BGZF block with text in it, which cannot be the last.
    needs_another: bool,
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
        Self {
            member,
            place: Place::InMember,
            needs_another: false,
        }
    }

    /// Takes the blocks that come next, if the reader is between two members.
    pub fn blocks_after_member(&mut self) -> Option<Blocks> {
        let is_between = self.place == Place::AfterMember;
        let blocks = is_between.then(|| self.member.source().take_blocks(M::FORMAT))??;
        // A gzip member ends with the length of its text.
        self.needs_another =
            M::FORMAT == CompressionFormat::Gzip && !blocks.bytes.ends_with(&[0; 4]);
        Some(blocks)
    }
}

impl<'a, M: Member<'a>> Read for MemberReader<M> {
    /// Fails with `WouldBlock` once at the end of each member, which gives the caller its chance to
    /// take blocks. The next read carries on.
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.place == Place::AfterMember {
            self.place = match (self.member.source().fill_buf()?, M::FORMAT) {
                ([] | [0, ..], _) if self.needs_another => {
                    return Err(io::Error::other(
                        "it lacks the empty block that ends BGZF, so it was cut short",
                    ));
                }
                ([], _) => return Ok(0),
                ([first, ..], CompressionFormat::Gzip) if *first != 0x1f => Place::InPadding,
                _ => {
                    self.needs_another = false;
                    self.member.restart().map(|()| Place::InMember)?
                }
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
            count => {
                self.needs_another = self.member.is_bgzf();
                Ok(count)
            }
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
