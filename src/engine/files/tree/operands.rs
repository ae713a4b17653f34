//! Turns a command's operands into the sequence of files to hash. Directories are walked lazily, so
//! hashing starts before the walk ends.

use std::io;
use std::path::{Path, PathBuf};

use super::{Found, Omission, Walker};
use crate::engine::io::input::{Input, NamedPath};
use crate::engine::schedule::FileKind;

pub enum Operand {
    Named(Input),
    /// The whole root directory, as with `-r -C DIR` and no FILE. Its names have no `./` prefix.
    Root,
}

/// One item of the output, in order.
pub enum Listed {
    File(Input, FileKind),
    Unhashed(NamedPath, Unhashed),
}

/// An item that has a position in the output, but no content to hash.
pub enum Unhashed {
    /// A symlink to record, with its target.
    Link(PathBuf),
    Omitted(Omission),
    /// A symlink to a directory outside the tree.
    Escaping,
    Unreadable(io::Error),
}

/// Yields the items that `operands` stand for. With a `walker`, as for `-r`, a directory is
/// replaced by everything under it. Any other operand stands for itself, and an error keeps its
/// position.
pub fn expand<'a, E: 'a>(
    operands: impl Iterator<Item = Result<Operand, E>> + 'a,
    walker: Option<&'a Walker>,
) -> Box<dyn Iterator<Item = Result<Listed, E>> + 'a> {
    let Some(walker) = walker else {
        // Unlike `flat_map`, `map` keeps the size hint, which tells the scheduler when there is
        // only one file.
        return Box::new(operands.map(|operand| match operand? {
            Operand::Named(input) => Ok(named(input)),
            Operand::Root => unreachable!("only a walk takes the whole root"),
        }));
    };
    Box::new(operands.flat_map(move |operand| {
        let (itself, walk) = match operand {
            Ok(Operand::Root) => (Vec::new(), Some(walker.walk(Path::new("")))),
            Ok(Operand::Named(Input::Path(file))) if !file.name_bytes().is_empty() => {
                let walk = walker
                    .is_folder(file.name())
                    .then(|| walker.walk(file.name()));
                (
                    classify_operand(file, walker).into_iter().map(Ok).collect(),
                    walk,
                )
            }
            Ok(Operand::Named(other)) => (vec![Ok(named(other))], None),
            Err(error) => (vec![Err(error)], None),
        };
        itself
            .into_iter()
            .chain(walk.into_iter().flatten().map(found).map(Ok))
    }))
}

/// Finds the input's file type here rather than on a worker thread. The scheduler must know of a
/// pipe before it starts on later files, which the pipe's writer may still be creating.
fn named(input: Input) -> Listed {
    let kind = match &input {
        Input::Stdin => FileKind::Stream,
        Input::Path(file) => FileKind::of_path(file.path()),
    };
    Listed::File(input, kind)
}

/// Classifies an operand of `-r` as a walk would, except that a FIFO or a device is read, not
/// omitted.
fn classify_operand(file: NamedPath, walker: &Walker) -> Vec<Listed> {
    let Ok(metadata) = file.path().symlink_metadata() else {
        return vec![named(Input::Path(file))];
    };
    let listed = |each| match each {
        Found::Omitted(Omission::Special) => named(Input::Path(file.clone())),
        other => found((file.clone(), other)),
    };
    let classes = walker.classify_operand(&file, &metadata);
    classes.into_iter().flatten().map(listed).collect()
}

fn found((file, found): (NamedPath, Found)) -> Listed {
    let unhashed = match found {
        Found::File => return Listed::File(Input::Path(file), FileKind::Regular),
        Found::Link => (file.path().read_link()).map_or_else(Unhashed::Unreadable, Unhashed::Link),
        Found::Omitted(omission) => Unhashed::Omitted(omission),
        Found::Escaping => Unhashed::Escaping,
        Found::BadLink(error) | Found::Unreadable(error) => Unhashed::Unreadable(error),
    };
    Listed::Unhashed(file, unhashed)
}
