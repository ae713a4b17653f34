//! Why the content of an input could not be had.

use std::io;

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
        "this is {0} text, which cannot be split into records as bytes; \
         convert it to UTF-8 first, as with iconv"
    )]
    Encoding(&'static str),
    #[error("this is {0} data, which this program cannot unpack; unpack it into a pipe")]
    UnknownArchive(&'static str),
    #[error(
        "this is {inner} data within {outer}, which this program cannot unpack; \
         unpack it into a pipe"
    )]
    NestedArchive {
        inner: &'static str,
        outer: &'static str,
    },
    #[error("this is a saved sample, not records")]
    SavedSample,
}
