//! The flags that let one large file be hashed on every core, for the sum commands and `verify`.
//!
//! A checkpoint is the hash's state at some offset in a file, saved by an earlier run, so that the
//! ranges between checkpoints can be hashed in parallel. `--part-size` hashes each part separately,
//! as S3 does. This module loads and saves the checkpoints, and prints notes about unusable ones.

use std::io::ErrorKind;
use std::num::NonZeroU64;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, ensure};
use clap::ValueHint;

use super::common::quote::{quote, quote_path};
use super::common::usage::exclude;
use super::common::{report, size};
use crate::engine::formats::checkpoints::format::UnusableCheckpoints;
use crate::engine::formats::checkpoints::{self, CheckpointStore, StaleInputs};
use crate::engine::io::input::Input;
use crate::engine::io::output::Claims;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Large files")]
pub struct LargeFileArgs {
    /// Save checkpoints in FILE, with which a later run can hash a large file on every core
    ///
    /// Only MD5, SHA-1 and SHA-2 have them. The records of other files, and of files that failed,
    /// are kept. `hashkit verify MANIFEST` finds MANIFEST.checkpoints by itself.
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    save_checkpoints: Option<PathBuf>,

    /// Use the checkpoints in FILE
    ///
    /// They are never trusted: stale or damaged ones cost time, and cannot change a result.
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath)]
    checkpoints: Option<PathBuf>,

    /// Hash in parts of SIZE bytes, as S3 does for a multipart upload: DIGEST-COUNT
    ///
    /// With md5 that is the ETag, and with sha256 --format base64 the composite checksum. The AWS
    /// CLI uses 8M. `hashkit verify` checks such values, in a manifest or after --expect, and
    /// without this flag tries the usual sizes.
    #[arg(long, value_name = "SIZE", value_parser = part_size)]
    #[arg(conflicts_with_all = ["checkpoints", "save_checkpoints"])]
    pub part_size: Option<NonZeroU64>,
}

fn part_size(text: &str) -> Result<NonZeroU64, String> {
    NonZeroU64::new(size::parse(text)?).ok_or_else(|| "a part cannot be empty".to_owned())
}

impl LargeFileArgs {
    /// The clap ids of these flags, for a mode that conflicts with them all.
    pub const IDS: [&str; 3] = ["checkpoints", "save_checkpoints", "part_size"];

    /// Fails if `--checkpoints` or `--save-checkpoints` was given. `mode` names, for the message,
    /// the kind of check that cannot use them.
    pub fn refuse_checkpoints_with(&self, mode: &str) -> anyhow::Result<()> {
        let flags = [
            (self.checkpoints.is_some(), "--checkpoints"),
            (self.save_checkpoints.is_some(), "--save-checkpoints"),
        ];
        exclude(true, mode, &flags)
    }

    /// Whether `--checkpoints` or `--save-checkpoints` was given.
    pub fn has_checkpoints(&self) -> bool {
        self.checkpoints.is_some() || self.save_checkpoints.is_some()
    }

    /// Fails if `--checkpoints` was given and so was the flag `mode`, as `given` says. Such a mode
    /// reads its input sequentially, so it can save checkpoints but cannot use them.
    pub fn refuse_loading_with(&self, given: bool, mode: &str) -> anyhow::Result<()> {
        let flag = "--checkpoints, since it reads its input in order";
        exclude(given, mode, &[(self.checkpoints.is_some(), flag)])
    }

    /// Opens the file of `--save-checkpoints`, and loads `--checkpoints`, or else
    /// `MANIFEST.checkpoints` for each of `manifests`. `other_outputs` are the other files that the
    /// run writes, which the saved checkpoints must not overwrite.
    pub fn open<'a>(
        &self,
        manifests: impl IntoIterator<Item = &'a Input>,
        other_outputs: &[&Path],
    ) -> anyhow::Result<CheckpointStore> {
        let mut store = CheckpointStore::default();
        if let Some(path) = &self.save_checkpoints {
            let mut claims = Claims::new([]);
            // Any error with another output is reported when that file is opened.
            other_outputs
                .iter()
                .for_each(|other| _ = claims.path(other));
            let destination = claims.operand(path).with_context(|| saving(path))?;
            store.save_to(destination).with_context(|| saving(path))?;
        }
        match &self.checkpoints {
            Some(path) => self.load(&mut store, path, true),
            None => (manifests
                .into_iter()
                .filter(|&input| *input != Input::Stdin))
            .for_each(|it| self.load(&mut store, &checkpoints::beside(it.name()), false)),
        }
        Ok(store)
    }

    /// Loads one checkpoints file into `store`. `was_named` is whether `--checkpoints` named it. A
    /// problem with the file is at most a note, since results never depend on checkpoints.
    fn load(&self, store: &mut CheckpointStore, path: &Path, was_named: bool) {
        let loaded = store.load(path, was_named);
        let is_being_made = self.save_checkpoints.as_deref() == Some(path);
        let name = quote_path(path);
        match loaded {
            Ok(true) => {}
            Ok(false) => report::advice(format_args!(
                "{name}: note: the checkpoints are damaged; only intact records are used"
            )),
            Err(UnusableCheckpoints::Empty) if is_being_made => {}
            Err(UnusableCheckpoints::Unreadable(error))
                if (is_being_made || !was_named)
                    && matches!(
                        error.kind(),
                        ErrorKind::NotFound | ErrorKind::InvalidFilename
                    ) => {}
            Err(why) => report::advice(format_args!(
                "{name}: note: checkpoints not used: {}",
                report::cause(&why)
            )),
        }
    }

    /// Saves the checkpoints if that was asked for, or else notes which loaded ones were stale.
    pub fn finish(&self, store: CheckpointStore) -> anyhow::Result<()> {
        let path = self.save_checkpoints.as_deref().unwrap_or(Path::new(""));
        if let Some(StaleInputs { first_name, count }) =
            store.finish().with_context(|| saving(path))?
        {
            let others = match count - 1 {
                0 => String::new(),
                more => format!(", as are those of {more} more"),
            };
            report::advice(format_args!(
                "{}: note: its checkpoints are out of date{others}; --save-checkpoints renews them",
                quote(&first_name)
            ));
        }
        Ok(())
    }
}

/// Returns the prefix for an error in saving checkpoints to `path`.
fn saving(path: &Path) -> String {
    format!("--save-checkpoints {}", quote_path(path))
}

/// The keyed commands define these hidden flags only to explain why they have no checkpoints.
#[derive(clap::Args)]
pub struct NoCheckpointArgs {
    #[arg(long, hide = true)]
    save_checkpoints: Option<PathBuf>,

    #[arg(long, hide = true)]
    checkpoints: Option<PathBuf>,
}

impl NoCheckpointArgs {
    pub fn refuse(&self) -> anyhow::Result<()> {
        ensure!(
            self.save_checkpoints.is_none() && self.checkpoints.is_none(),
            "--checkpoints and --save-checkpoints are for unkeyed hashes, since a keyed chaining \
             value is as secret as the key"
        );
        Ok(())
    }
}
