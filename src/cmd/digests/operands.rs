//! Turns operands into the files to hash, walking folders as the hashing goes on.

use std::fs::Metadata;
use std::io;
use std::path::{Path, PathBuf};

use crate::engine::input::Input;
use crate::engine::schedule::FileKind;
use crate::engine::tree::{Found, Walker};

pub enum Operand {
    Named(Input),
    /// All of `-C`'s folder, with nothing in front of its names.
    WorkingFolder,
}

pub enum Listed {
    File(Input, FileKind),
    Note(Note),
}

/// What takes a place in the output without being hashed.
pub enum Note {
    Link {
        path: PathBuf,
        target: PathBuf,
    },
    /// A FIFO, socket or device under a folder, or a link to one.
    Special(PathBuf),
    Unreadable(PathBuf, io::Error),
    /// `--files-from` cannot be read further.
    BrokenList(anyhow::Error),
}

/// With a `walker`, each folder gives what lies under it. Other operands stand for themselves.
pub fn expand<'a>(
    operands: impl Iterator<Item = anyhow::Result<Operand>> + 'a,
    walker: Option<&'a Walker>,
) -> Box<dyn Iterator<Item = Listed> + 'a> {
    let Some(walker) = walker else {
        // No `flat_map`, which would hide from the scheduler that there is a single file.
        return Box::new(operands.map(|operand| match operand {
            Ok(Operand::Named(input)) => named(input),
            Ok(Operand::WorkingFolder) => named(Input::Path(".".into())),
            Err(error) => Listed::Note(Note::BrokenList(error)),
        }));
    };
    Box::new(operands.flat_map(move |operand| {
        let (walk, single) = match operand {
            Ok(Operand::WorkingFolder) => (Some(walker.walk(Path::new(""))), None),
            Ok(Operand::Named(Input::Path(path))) => match walker.look_up(&path) {
                Ok(link) if link.is_symlink() => (None, Some(found((path, Found::Link)))),
                Ok(folder) if folder.is_dir() => (Some(walker.walk(&path)), None),
                Ok(_) if walker.own_files.has_target_of(&path) => (None, None),
                metadata => (None, Some(of_kind(Input::Path(path), metadata))),
            },
            Ok(Operand::Named(input)) => (None, Some(named(input))),
            Err(error) => (None, Some(Listed::Note(Note::BrokenList(error)))),
        };
        walk.into_iter().flatten().map(found).chain(single)
    }))
}

/// Looked up here and not by a worker, so that no file is read ahead of a pipe named before it.
fn named(input: Input) -> Listed {
    let kind = FileKind::of_path(input.name());
    Listed::File(input, kind)
}

fn of_kind(input: Input, metadata: io::Result<Metadata>) -> Listed {
    let kind = metadata.map_or(FileKind::Unknown, |found| FileKind::of(&found));
    Listed::File(input, kind)
}

fn found((path, found): (PathBuf, Found)) -> Listed {
    Listed::Note(match found {
        Found::File => return Listed::File(Input::Path(path), FileKind::Regular),
        Found::Link => match path.read_link() {
            Ok(target) => Note::Link { path, target },
            Err(error) => Note::Unreadable(path, error),
        },
        Found::Special => Note::Special(path),
        Found::Unreadable(error) => Note::Unreadable(path, error),
    })
}
