//! `--ledger FILE`, which `verify` and `update` share: opens it, and words what there is to say
//! about it.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, ensure};
use clap::ValueHint;

use super::common::quote::quote_path;
use super::common::report;
use crate::engine::files::catalog::Catalog;
use crate::engine::files::ledger::Ledger;
use crate::engine::formats::ledger::Cause;
use crate::engine::io::output::{Claims, Destination};
use crate::engine::io::root::Root;

#[derive(clap::Args)]
#[command(next_help_heading = "Archives")]
pub struct LedgerArgs {
    /// Remember in FILE when each file last matched, which tells damage from edits
    ///
    /// It holds each file's digest, size and modification time as JSON Lines, and is made if need
    /// be. The manifest alone says what is right, so a lost ledger only makes files due.
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    ledger: Option<PathBuf>,
}

impl LedgerArgs {
    pub fn path(&self) -> Option<&Path> {
        self.ledger.as_deref()
    }

    /// Returns the prefix for an error about the ledger.
    pub fn label(&self) -> String {
        format!(
            "--ledger {}",
            quote_path(self.path().unwrap_or(Path::new("")))
        )
    }

    pub fn claim(&self, claims: &mut Claims<'_>) -> anyhow::Result<Option<Destination>> {
        let destination = self.path().map(|path| claims.operand(path));
        destination.transpose().with_context(|| self.label())
    }

    /// Locks and reads the ledger. Its names start from the directory `prefix` of `root`.
    pub fn open(
        &self,
        destination: Destination,
        root: &Root,
        prefix: Vec<u8>,
        is_dry_run: bool,
    ) -> anyhow::Result<Ledger> {
        let folder = root.folder_path(&prefix).into_owned();
        Ledger::open(destination, &folder, prefix, is_dry_run).with_context(|| self.label())
    }

    /// Starts recording, and says why files may be due sooner than the user expects.
    pub fn begin(&self, ledger: &Ledger, catalog: &Catalog<'_>) -> anyhow::Result<()> {
        let is_listed = self.path().is_some_and(|path| catalog.lists(path));
        ensure!(
            !is_listed,
            "{}: the manifest lists this file, which would change in every run",
            self.label()
        );
        let name = quote_path(self.path().unwrap_or(Path::new("")));
        if ledger.damaged_lines > 0 {
            let count = ledger.damaged_lines;
            report::advice(format_args!(
                "{name}: note: damaged lines were passed over: {count}"
            ));
        }
        if ledger.is_from_elsewhere {
            report::advice(format_args!(
                "{name}: note: its first line does not name this folder, so every file in it is due; \
                 each copy of an archive needs a ledger of its own"
            ));
        }
        ledger.begin().with_context(|| self.label())
    }
}

/// Returns the message for a file that differs from its entry because of `cause`.
pub fn explain(cause: Cause) -> &'static str {
    match cause {
        Cause::Edited => "edited: its modification time has changed since it last matched",
        Cause::Damaged => "damaged: its content changed while its modification time did not",
        Cause::Unknown => "cause unknown: the ledger has no record of it matching here",
    }
}
