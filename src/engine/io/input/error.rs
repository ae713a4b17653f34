//! The errors from reading an input's content: a failed read, a failed decompression, or a format
//! that cannot be read as records. Where the user can work around one, its message says how.

use std::io;

use super::foreign::ForeignFormat;

#[derive(Debug, thiserror::Error)]
pub enum InputError {
    #[error(transparent)]
    Io(#[from] io::Error),
    #[error("the {format} data is damaged or cut short ({cause})")]
    Damaged {
        format: &'static str,
        cause: io::Error,
    },
    #[error("there is data after the last member of the gzip archive")]
    TrailingData,
    #[error("out of memory for unpacking the {0} data")]
    OutOfMemory(&'static str),
    #[error(
        "the {format} data needs a window larger than the limit of 128 MiB; \
         unpack it into a pipe with {command}"
    )]
    WindowTooLarge {
        format: &'static str,
        command: &'static str,
    },
    #[error(
        "this is {} data{}, which cannot be read as records; convert it{} with: {}",
        format.name,
        outer.map_or(String::new(), |outer| format!(" within {outer}")),
        outer.map_or("", |_| ", unpacked first if need be,"),
        format.command
    )]
    Foreign {
        format: &'static ForeignFormat,
        outer: Option<&'static str>,
    },
    #[cfg(not(all(feature = "zstd", feature = "xz")))]
    #[error("this is {0} data, which this build cannot unpack; unpack it into a pipe with {0} -dc")]
    UnsupportedCompression(&'static str),
    #[error(
        "this is {inner} data within {outer}, and only one layer is unpacked; \
         unpack it into a pipe with {outer} -dc"
    )]
    NestedCompression {
        inner: &'static str,
        outer: &'static str,
    },
    #[error("this is a saved sample, not records")]
    SavedSample,
}
