//! Names files in errors, and tells whether writing to one would destroy an input.

use std::fs::File;
use std::io;
use std::path::Path;

use crate::cmd::common::quote::quote_path;
use crate::cmd::common::report;
use crate::engine::identity::FileId;
use crate::engine::input::Input;

pub fn named(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(
        error.kind(),
        format!("{}: {}", quote_path(path), report::cause(error)),
    )
}

/// Whether `file` is a regular file that is also one of `inputs`, under any name.
pub fn is_among(file: &File, inputs: &[Input]) -> bool {
    FileId::of_regular_file(file).is_some_and(|id| {
        inputs.iter().any(|input| match input {
            Input::Path(path) => id.is_at(path),
            Input::Stdin => FileId::of_stdin().as_ref() == Some(&id),
        })
    })
}

pub fn is_out_of_descriptors(error: &io::Error) -> bool {
    cfg!(unix) && matches!(error.raw_os_error(), Some(libc::EMFILE | libc::ENFILE))
}
