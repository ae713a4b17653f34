//! The flags and operands of `update`.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, ensure};
use clap::{ArgGroup, ValueHint};

use crate::cmd::common::quote::quote_path;
use crate::cmd::common::values;
use crate::cmd::file_selection::FileSelectionArgs;
use crate::cmd::ledger::LedgerArgs;
use crate::engine::hash::Computable;
use crate::engine::io::root::Root;

const AFTER_HELP: &str = "\
Each change gives a line, NAME: ADDED, CHANGED, MOVED or PRUNED. The manifest keeps its algorithms,
style, line ends, comments and order. It is replaced in one step, and only if all could be read.

Examples:
  hashkit update SHA256SUMS
      Add the files under the working folder that are not listed yet
  hashkit update SHA256SUMS -C archive --prune --dry-run
      Show what has come and gone, and change nothing
  hashkit update SHA256SUMS docs --rehash
      Accept the edits under docs
  hashkit update SUMS -C archive --create --ledger SUMS.ledger
      Start a manifest. If the run is killed, the same command goes on from there
  hashkit update SUMS -C archive --ledger SUMS.ledger --edited --prune
      Accept edits, moves and deletions, but no damage

Exit status:
  0  The manifest is up to date, or with --dry-run the changes have been listed
  1  The same, but a file is FAILED and keeps its old digest, since it moved or is damaged
  2  Anything else. The manifest is then as it was";

#[derive(clap::Args)]
#[command(args_override_self = true, after_long_help = AFTER_HELP)]
#[command(group = ArgGroup::new("with_ledger").arg("ledger"))]
pub struct Args {
    /// The file of checksums, in a form that the sum commands write
    #[arg(value_hint = ValueHint::FilePath)]
    pub manifest: PathBuf,

    /// The folders to look under, or single files [default: the working folder, or that of -C]
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub folders: Vec<PathBuf>,

    /// Start the manifest if it does not exist, with SHA-256 unless -a or its name says otherwise
    #[arg(long)]
    pub create: bool,

    /// Drop the entries under each DIR that no longer exist, and follow files that have moved
    #[arg(long)]
    pub prune: bool,

    /// Hash the listed files under each DIR again, and take their digests as they are now
    ///
    /// This accepts corruption as readily as an edit, so run `hashkit verify` first.
    #[arg(long)]
    pub rehash: bool,

    /// Report the changes, and make none
    #[arg(long)]
    pub dry_run: bool,

    /// Go on even if no listed file matches, which otherwise suggests a wrong folder
    #[arg(long)]
    pub force: bool,

    /// Take names as relative to the manifest's own folder, as -C with that folder does
    #[arg(long, conflicts_with = "directory")]
    pub beside: bool,

    /// Record links as -r --links does, which is the default if the manifest has one
    #[arg(long)]
    pub links: bool,

    /// The algorithm, where the manifest leaves it unclear
    ///
    /// This is needed for digests with no label that neither their length nor the manifest's name
    /// identifies, and for a manifest whose files have different algorithms, or no digest.
    #[arg(short, long, value_parser = values::manifest_algorithm())]
    pub algorithm: Option<Computable>,

    /// Print no line for a file that is ADDED
    #[arg(long)]
    pub quiet: bool,

    #[command(flatten)]
    pub ledger: LedgerArgs,

    /// Read the listed files whose modification time has changed, and take their new digests
    ///
    /// A damaged file always keeps its digest. If its time has changed too, it is FAILED.
    #[arg(
        long,
        requires = "with_ledger",
        conflicts_with = "rehash",
        help_heading = "Archives"
    )]
    pub edited: bool,

    #[command(flatten)]
    pub choice: FileSelectionArgs,

    /// The names of --files-from end in NUL
    #[arg(short, long)]
    pub zero: bool,
}

impl Args {
    pub fn root(&self) -> anyhow::Result<Root> {
        match self.manifest.parent().filter(|_| self.beside) {
            Some(folder) if folder == "" => Ok(Root::at(Path::new("."))?),
            Some(folder) => Root::at(folder).with_context(|| quote_path(folder).into_owned()),
            None => self.choice.root(),
        }
    }

    /// Returns the operands as names relative to `root`. An empty name means the whole root.
    pub fn operands(&self, root: &Root) -> anyhow::Result<Vec<PathBuf>> {
        let list = self.choice.name_list(self.zero)?;
        ensure!(
            list.is_some() || !self.zero,
            "--zero has a meaning only with --files-from; see --help"
        );
        if list.is_none() && self.folders.is_empty() {
            return Ok(vec![PathBuf::new()]);
        }
        let operands = self
            .folders
            .iter()
            .cloned()
            .map(Ok)
            .chain(list.into_iter().flatten());
        operands
            .map(|operand| Ok(root.name_of_operand(&operand?)))
            .collect()
    }
}
