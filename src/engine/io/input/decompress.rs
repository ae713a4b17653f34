//! The streaming decoder of each compressed format. Each reads all concatenated members, as
//! `cat a.gz b.gz` produces them, and its errors are translated into [`InputError`]s.

use std::io::{self, Read};

use flate2::bufread::GzDecoder;

use super::lookahead::{Blocks, Lookahead};
use super::members::{Member, MemberReader, TrailingData};
use super::opened::Truncated;
use super::{InputError, Stream};
use crate::engine::io::compression::CompressionFormat;

/// A stream of bytes, which may come from a decoder.
pub trait Decoder: Read + Send {
    /// Takes what comes next as compressed blocks, if it can be decompressed on another thread.
    fn take_blocks(&mut self) -> Option<Blocks> {
        None
    }
}

/// A stream that has no blocks to give.
impl Decoder for Stream<'_> {}

impl<'a, M: Member<'a> + Send> Decoder for MemberReader<M> {
    fn take_blocks(&mut self) -> Option<Blocks> {
        self.blocks_after_member()
    }
}

/// Wraps a reader that has no blocks to give.
pub fn serial<'a>(reader: impl Read + Send + 'a) -> Box<dyn Decoder + 'a> {
    Box::new(Box::new(reader) as Stream)
}

impl CompressionFormat {
    /// Wraps `compressed` in this format's decoder.
    pub(super) fn decoder<'a>(
        self,
        compressed: Stream<'a>,
    ) -> Result<Box<dyn Decoder + 'a>, InputError> {
        let compressed = Lookahead::new(compressed);
        Ok(match self {
            Self::Gzip => Box::new(MemberReader::new(GzDecoder::new(compressed))),
            Self::Bzip2 => serial(bzip2::bufread::MultiBzDecoder::new(compressed)),
            #[cfg(feature = "zstd")]
            Self::Zstd => {
                let decoder = zstd::Decoder::with_buffer(compressed);
                let decoder = decoder.map_err(|error| self.classify_error(error))?;
                Box::new(MemberReader::new(decoder.single_frame()))
            }
            #[cfg(feature = "xz")]
            Self::Xz => {
                use liblzma::bufread::XzDecoder;
                use liblzma::stream::{CONCATENATED, Stream};
                /// A window of 128 MiB, which is zstd's own limit, and the decoder's tables.
                const MEMORY_LIMIT: u64 = 129 << 20;
                let decoder = Stream::new_stream_decoder(MEMORY_LIMIT, CONCATENATED);
                let decoder = decoder.map_err(|error| self.classify_error(error.into()))?;
                serial(XzDecoder::new_stream(compressed, decoder))
            }
            #[cfg(not(all(feature = "zstd", feature = "xz")))]
            _ => return Err(InputError::UnsupportedCompression(self.name())),
        })
    }

    /// Converts an error from this format's decoder into the [`InputError`] that explains it: a
    /// failed read, trailing data, too little memory, or corrupt data.
    pub(super) fn classify_error(self, cause: io::Error) -> InputError {
        let format = self.name();
        let too_large = |command| InputError::WindowTooLarge { format, command };
        let inner = cause.get_ref();
        #[cfg(feature = "xz")]
        match inner.and_then(|inner| inner.downcast_ref()) {
            Some(liblzma::stream::Error::Mem) => return InputError::OutOfMemory(format),
            Some(liblzma::stream::Error::MemLimit) => return too_large("xz -dc"),
            _ => {}
        }
        if cause.raw_os_error().is_some() || inner.is_some_and(|inner| inner.is::<Truncated>()) {
            InputError::Io(cause)
        } else if inner.is_some_and(|inner| inner.is::<TrailingData>()) {
            InputError::TrailingData
        } else if cause.kind() == io::ErrorKind::OutOfMemory {
            InputError::OutOfMemory(format)
        } else if cause.to_string().contains("requires too much memory") {
            // The zstd crate exposes this error only as text.
            too_large("zstd -dc --long=31")
        } else {
            InputError::Damaged { format, cause }
        }
    }
}
