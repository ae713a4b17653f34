//! Names files in messages, and tells whether writing to one would destroy another.

use std::borrow::Cow;
use std::fs::File;
use std::io;
use std::path::Path;

use same_file::Handle;

use crate::cmd::common::quote::quote;
use crate::cmd::common::report;
use crate::engine::input::Input;

pub fn name(path: &Path) -> Cow<'_, str> {
    quote(path.as_os_str().as_encoded_bytes())
}

pub fn named(path: &Path, error: &io::Error) -> io::Error {
    io::Error::new(
        error.kind(),
        format!("{}: {}", name(path), report::cause(error)),
    )
}

/// Opens `input` only if it is a regular file: merely opening a FIFO disturbs its writer.
pub fn open_regular(input: &Input) -> io::Result<Option<File>> {
    if let Input::Path(path) = input
        && !path.metadata()?.is_file()
    {
        return Ok(None);
    }
    let file = input.open()?;
    Ok(file.metadata()?.is_file().then_some(file))
}

/// Whether `file` is a regular file that is also one of `inputs`, under any name.
pub fn is_among(file: &File, inputs: &[Input]) -> bool {
    let mut opened = inputs.iter().filter_map(|input| open_regular(input).ok()?);
    identity(file).is_some() && opened.any(|input| are_same(file, &input))
}

/// Whether both are one regular file. A terminal or the null device may well be shared.
pub fn are_same(one: &File, other: &File) -> bool {
    identity(one).is_some_and(|one| Some(one) == identity(other))
}

fn identity(file: &File) -> Option<Handle> {
    file.metadata().ok().filter(std::fs::Metadata::is_file)?;
    Handle::from_file(file.try_clone().ok()?).ok()
}
