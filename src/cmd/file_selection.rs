//! The flags that select files: `-C`, `-L`, the filters and `--files-from`.
//!
//! The sum commands, the keyed hashes, `verify` and `update` all take them. The methods here turn
//! them into the engine's [`Root`], [`Filter`] and [`Walker`].

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Context as _, anyhow, ensure};
use bstr::ByteSlice;
use clap::ValueHint;

use super::common::quote::quote_path;
use super::common::usage::{UsageError, exclude};
use crate::engine::files::tree::{Filter, LinkPolicy, Walker, git, unlike_stdin};
use crate::engine::formats::manifest::{LineError, Lines};
use crate::engine::io::input::Input;
use crate::engine::io::root::Root;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Choosing files")]
pub struct FileSelectionArgs {
    /// Take names as relative to DIR
    ///
    /// This does not apply to a manifest, or to a file that another option names.
    #[arg(short = 'C', long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub directory: Option<PathBuf>,

    /// Follow links: enter those to folders, and take each link for what it leads to
    ///
    /// A link that is broken, or that leads back to a folder above it, is an error.
    #[arg(short = 'L', long)]
    pub follow: bool,

    /// Leave out what matches GLOB, and do not enter a folder that does
    ///
    /// GLOB is a line of a .gitignore at the top of each folder that is walked: *.log matches at
    /// any depth, /build only at the top, and tmp/ only folders. This may repeat, and it wins over
    /// --include.
    #[arg(long, value_name = "GLOB")]
    exclude: Vec<String>,

    /// Take only the files that match GLOB, or lie in a folder that does
    ///
    /// GLOB is as for --exclude, and this may repeat too.
    #[arg(long, value_name = "GLOB")]
    include: Vec<String>,

    /// Obey the .gitignore files inside the tree, and leave out .git
    ///
    /// No global or parent file is read, so the result depends on the tree alone.
    #[arg(long)]
    pub gitignore: bool,

    /// Read more names from FILE, one a line or NUL-ended with -z; - is standard input
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    files_from: Option<OsString>,
}

impl FileSelectionArgs {
    pub fn filter(&self) -> anyhow::Result<Filter> {
        let filter = Filter::default();
        let filter = filter.excluding(&self.exclude).context("--exclude")?;
        let filter = filter.including(&self.include).context("--include")?;
        Ok(match self.gitignore {
            true => filter.obeying_gitignore(),
            false => filter,
        })
    }

    /// Fails if a filter or `-L` was given although no directory is walked. `walk_flags` names the
    /// flags that start a walk, for the message. clap's `requires` would not say which flag is at
    /// fault.
    pub fn require_walk(&self, is_walking: bool, walk_flags: &str) -> anyhow::Result<()> {
        let filters = [
            (!self.exclude.is_empty(), "--exclude"),
            (!self.include.is_empty(), "--include"),
            (self.gitignore, "--gitignore"),
            (self.follow, "--follow"),
        ];
        match filters.iter().find(|(given, _)| *given && !is_walking) {
            Some((_, flag)) => {
                Err(UsageError(format!("{flag} has a meaning only with {walk_flags}")).into())
            }
            None => Ok(()),
        }
    }

    /// Returns the input that `--files-from` names, without opening it.
    pub fn list_input(&self) -> Option<Input> {
        self.files_from.as_ref().map(Input::from_operand)
    }

    /// Opens the list of `--files-from`.
    pub fn name_list(&self, end_in_nul: bool) -> anyhow::Result<Option<NameList>> {
        let Some(input) = self.list_input() else {
            return Ok(None);
        };
        let label = format!("--files-from {}", quote_path(input.name()));
        let file = input.open().with_context(|| label.clone())?;
        let lines = Some(match end_in_nul {
            true => Lines::nul_ended(file),
            false => Lines::new(file),
        });
        Ok(Some(NameList { label, lines }))
    }

    /// Returns the directory that names are relative to: that of `-C`, or the working directory.
    pub fn root(&self) -> anyhow::Result<Root> {
        let Some(folder) = &self.directory else {
            return Ok(Root::default());
        };
        Root::at(folder).with_context(|| format!("-C {}", quote_path(folder)))
    }

    /// Returns the walker for `--tree-digest`. `links` is whether `--links` was given.
    pub fn tree_digest_walker(&self, root: Root, links: bool) -> anyhow::Result<Walker> {
        let both = "--follow in a tree digest, where a link counts as its text or as its target";
        exclude(links, "--links", &[(self.follow, both)])?;
        let policy = match (links, self.follow) {
            (true, _) => LinkPolicy::Text,
            (_, true) => LinkPolicy::Follow,
            _ => LinkPolicy::TextWithin,
        };
        Ok(git::walker(root, self.filter()?, policy))
    }
}

/// An iterator over the names in the `--files-from` list, which reads them as they arrive. Every
/// name is a path, so `-` does not mean stdin. The iterator ends after the first error.
pub struct NameList {
    label: String,
    lines: Option<Lines<'static>>,
}

impl Iterator for NameList {
    type Item = anyhow::Result<PathBuf>;

    fn next(&mut self) -> Option<Self::Item> {
        let name = next_name(self.lines.as_mut()?);
        if !matches!(name, Ok(Some(_))) {
            self.lines = None;
        }
        name.with_context(|| self.label.clone()).transpose()
    }
}

fn next_name(lines: &mut Lines<'_>) -> anyhow::Result<Option<PathBuf>> {
    let located = |error: LineError| match error {
        LineError::TooLong { line } => anyhow!("line {line}: {error}"),
        _ => error.into(),
    };
    while let Some(line) = lines.next_line().map_err(located)? {
        ensure!(
            !line.text.contains(&0),
            "line {} holds a NUL; if the names end in NUL, add -z",
            line.number
        );
        if !line.text.is_empty() {
            return Ok(Some(unlike_stdin(line.text.to_path_lossy().into_owned())));
        }
    }
    Ok(None)
}
