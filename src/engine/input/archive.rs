//! The compressed formats that are unpacked on the way in, every member of each.

use std::io::{self, BufReader};

use super::gzip::{Members, TrailingData};
use super::opened::Truncated;
use super::{InputError, Stream};

const BUFFER_SIZE: usize = 32 << 10;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Archive {
    Gzip,
    Zstd,
    Xz,
    Bzip2,
}

impl Archive {
    pub fn name(self) -> &'static str {
        match self {
            Self::Gzip => "gzip",
            Self::Zstd => "zstd",
            Self::Xz => "xz",
            Self::Bzip2 => "bzip2",
        }
    }

    pub fn unpack(self, packed: Stream) -> Result<Stream, InputError> {
        let packed = BufReader::with_capacity(BUFFER_SIZE, packed);
        Ok(match self {
            Self::Gzip => Box::new(Members::new(packed)),
            Self::Bzip2 => Box::new(bzip2::bufread::MultiBzDecoder::new(packed)),
            #[cfg(feature = "zstd")]
            Self::Zstd => Box::new(zstd::Decoder::with_buffer(packed).map_err(|e| self.blame(e))?),
            #[cfg(feature = "xz")]
            Self::Xz => {
                use liblzma::stream::{CONCATENATED, Stream};
                /// A window of 128 MiB, which is zstd's own limit, and the decoder's tables.
                const MEMORY_LIMIT: u64 = 129 << 20;
                let decoder = Stream::new_stream_decoder(MEMORY_LIMIT, CONCATENATED);
                let decoder = decoder.map_err(|error| self.blame(error.into()))?;
                Box::new(liblzma::bufread::XzDecoder::new_stream(packed, decoder))
            }
            #[cfg(not(all(feature = "zstd", feature = "xz")))]
            _ => return Err(InputError::UnknownArchive(self.name())),
        })
    }

    /// Says what an error from this format's decoder means.
    pub fn blame(self, cause: io::Error) -> InputError {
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
            // The zstd crate gives only the text of this error.
            too_large("zstd -dc --long=31")
        } else {
            InputError::Damaged { format, cause }
        }
    }
}
