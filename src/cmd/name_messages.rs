//! Messages about file names that are refused or skipped, and about symlinks that are not fully
//! checked. The sum commands, `verify` and `update` share them, so that all use the same text.

use std::borrow::Cow;

use anyhow::anyhow;

use super::common::quote::{quote, quote_result};
use crate::engine::files::catalog::{NameRefusal, Start, WrongFolder, WrongFolderCause};
use crate::engine::files::tree::Omission;
use crate::engine::io::input::Input;

pub const ESCAPING_FOLDER: &str = "a link to a folder outside the tree, whose files would be left out; \
    -L follows it, --links records only the link, and --exclude passes over it";

pub const ONLY_LINK: &str = "listed only as a link, so the file that it leads to is not checked; \
    `hashkit update` adds its digest";

pub const BROKEN_LINK: &str = "note: a broken link out of the tree, with no digest; \
    if it led to a file when it was listed, that file is gone";

/// Returns the message for a file that a directory walk skipped.
pub fn omission(omission: Omission) -> &'static str {
    match omission {
        Omission::Special => "passed over: not a regular file",
        Omission::LinkedFolder => "note: a link to a folder, which only -L enters",
        Omission::Output => "passed over: it leads to a file that this run writes",
    }
}

/// Returns the name of `input` for a message: its quoted path, or "standard input".
pub fn manifest_name(input: &Input) -> Cow<'_, str> {
    match input {
        Input::Stdin => "standard input".into(),
        Input::Path(_) => quote(input.name_bytes()),
    }
}

/// Returns the error for a manifest whose names seem to be relative to another directory than the
/// one that this run would use.
pub fn wrong_folder(
    WrongFolder { manifest, cause }: WrongFolder,
    start: Start<'_>,
) -> anyhow::Error {
    let message = match cause {
        WrongFolderCause::Name(name, why) => refusal(&name, &why, start),
        WrongFolderCause::NoNameInside => {
            "every name leaves the folder of -C through .., so nothing in that folder would be read"
                .into()
        }
    };
    anyhow!("{}: {message}", manifest_name(&manifest))
}

/// Explains why the listed `name` is not read, and which flag would settle the matter.
pub fn refusal(name: &[u8], why: &NameRefusal, start: Start<'_>) -> String {
    let name = quote(name);
    match why {
        NameRefusal::Outside => {
            let flag = if start.is_beside { "--beside" } else { "-C" };
            format!(
                "{name} is an absolute name outside the folder of {flag}, so it is not a file of that \
                 folder; drop {flag} to use it where it is"
            )
        }
        NameRefusal::Ambiguous { folder } => {
            // Do not suggest `--beside` if the names are relative to a directory above the
            // manifest's.
            let beside = if folder.ends_with(b"/../") {
                ""
            } else {
                "--beside or "
            };
            format!(
                "ambiguous: {name} is one file here, and another where the manifest lies; give \
                 {beside}-C {} for those, or -C . for the ones here",
                quote(folder)
            )
        }
    }
}

/// Returns the verdict for a file or a folder that had the name `old`.
pub fn moved_from(old: &[u8]) -> String {
    format!("MOVED from {}", quote_result(old))
}
