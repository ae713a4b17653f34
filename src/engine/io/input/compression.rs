//! The compressed formats that are decompressed on input. Each decoder reads all concatenated
//! members, as `cat a.gz b.gz` produces them, and its errors are translated into [`InputError`]s.

use std::io::{self, BufReader};

use super::gzip::{MultiMemberDecoder, TrailingData};
use super::opened::Truncated;
use super::{InputError, Stream};

const BUFFER_SIZE: usize = 32 << 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum CompressionFormat {
    Gzip,
    Zstd,
    Xz,
    Bzip2,
}

impl CompressionFormat {
    pub fn name(self) -> &'static str {
        match self {
            Self::Gzip => "gzip",
            Self::Zstd => "zstd",
            Self::Xz => "xz",
            Self::Bzip2 => "bzip2",
        }
    }

    /// Wraps `compressed` in this format's decoder.
    pub fn decompress(self, compressed: Stream) -> Result<Stream, InputError> {
        let compressed = BufReader::with_capacity(BUFFER_SIZE, compressed);
        Ok(match self {
            Self::Gzip => Box::new(MultiMemberDecoder::new(compressed)),
            Self::Bzip2 => Box::new(bzip2::bufread::MultiBzDecoder::new(compressed)),
            #[cfg(feature = "zstd")]
            Self::Zstd => Box::new(
                zstd::Decoder::with_buffer(compressed).map_err(|e| self.classify_error(e))?,
            ),
            #[cfg(feature = "xz")]
            Self::Xz => {
                use liblzma::stream::{CONCATENATED, Stream};
                /// A window of 128 MiB, which is zstd's own limit, and the decoder's tables.
                const MEMORY_LIMIT: u64 = 129 << 20;
                let decoder = Stream::new_stream_decoder(MEMORY_LIMIT, CONCATENATED);
                let decoder = decoder.map_err(|error| self.classify_error(error.into()))?;
                Box::new(liblzma::bufread::XzDecoder::new_stream(compressed, decoder))
            }
            #[cfg(not(all(feature = "zstd", feature = "xz")))]
            _ => return Err(InputError::UnsupportedCompression(self.name())),
        })
    }

    /// Converts an error from this format's decoder into the [`InputError`] that explains it: a
    /// failed read, trailing data, too little memory, or corrupt data.
    pub fn classify_error(self, cause: io::Error) -> InputError {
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
