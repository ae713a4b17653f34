//! The modes of `verify` that check what manifests list: every entry, the entries of some FILEs or
//! folders, a whole tree, or a bag. Each can use a ledger.

use std::fs::File;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, bail};

use super::load::Loaded;
use super::{Args, check_steps, refuse_unrecordable, tree};
use crate::cmd::common::quote::quote;
use crate::cmd::common::report;
use crate::cmd::name_messages;
use crate::engine::files::catalog::{Catalog, Extent, Start};
use crate::engine::files::tree::{OwnFiles, Run};
use crate::engine::files::verify::{
    Audit, Bag, BagVerdict, Step, Verifier, every_entry, named_files,
};
use crate::engine::formats::checkpoints::CheckpointStore;
use crate::engine::io::input::Input;

pub struct Entries<'a> {
    pub loaded: &'a Loaded,
    pub start: Start<'a>,
    pub args: &'a Args,
    pub checkpoints: &'a CheckpointStore,
    pub audit: Option<Audit<'a>>,
}

impl<'a> Entries<'a> {
    /// Checks the entries for `files`, or all if there is none. With `--pass`, returns a temporary
    /// copy of the input.
    pub fn check(
        &self,
        mut files: Vec<Input>,
        candidates: Option<Vec<PathBuf>>,
        verifier: &mut Verifier<'a>,
    ) -> anyhow::Result<Option<File>> {
        let (args, root) = (self.args, self.start.root);
        let named = (!files.is_empty())
            .then(|| self.catalog(Extent::NamedFiles))
            .transpose()?;
        if let (Some(catalog), Some(name)) = (&named, &args.name) {
            let name = root.locate(root.name_of_operand(name));
            let steps = named_files::select_by_name(catalog, &files[0], &name, verifier)?;
            return check_steps(steps, args, verifier);
        }
        let folders = match &named {
            Some(catalog) if !args.pass => catalog.take_folders(&mut files),
            _ => Vec::new(),
        };
        if let Some(file) = files.first().filter(|_| args.tree.is_some()) {
            let name = quote(file.name_bytes());
            bail!("{name}: with --tree, each FILE must be a folder that has listed files under it");
        }
        let extent = if args.tree.is_some() {
            Extent::Tree
        } else {
            Extent::EveryEntry
        };
        let whole = (named.is_none() || !folders.is_empty())
            .then(|| self.catalog(extent))
            .transpose()?;
        let catalog = whole
            .as_ref()
            .or(named.as_ref())
            .expect("there are FILEs, or there are none");
        self.recording(catalog, verifier, |verifier| {
            match (&whole, &args.tree) {
                (Some(catalog), Some(top)) => {
                    self.check_tree(catalog, top, folders, candidates, verifier)?
                }
                (Some(catalog), None) => {
                    let steps = self.steps_under(catalog, &folders, verifier)?;
                    verifier.run(steps)?;
                }
                (None, _) => {}
            }
            match named.as_ref().filter(|_| !files.is_empty()) {
                Some(catalog) => check_steps(
                    named_files::select(catalog, &files, verifier)?,
                    args,
                    verifier,
                ),
                None => Ok(None),
            }
        })
    }

    pub fn check_bag(&self, bag: &Bag, verifier: &mut Verifier<'a>) -> anyhow::Result<BagVerdict> {
        let catalog = self.catalog(Extent::Bag)?;
        self.recording(&catalog, verifier, |verifier| {
            Ok(bag.check(&catalog, verifier)?)
        })
    }

    fn check_tree(
        &self,
        catalog: &Catalog<'_>,
        top: &Path,
        folders: Vec<PathBuf>,
        candidates: Option<Vec<PathBuf>>,
        verifier: &mut Verifier<'_>,
    ) -> anyhow::Result<()> {
        let own_files = OwnFiles::of(Run::Audit {
            manifests: self
                .loaded
                .manifests
                .iter()
                .map(|it| &it.location.input)
                .collect(),
            signatures: &self.loaded.signature_files,
            checkpoints: self.checkpoints,
        });
        let own_files = own_files.writing(self.args.audit.outputs());
        let tree = tree::prepare_audit(top, folders, catalog, own_files, candidates, self.args)?;
        let steps = self.steps_under(catalog, &tree.folders, verifier)?;
        tree::audit(&tree, catalog, steps, verifier)
    }

    /// Returns the due steps for the entries under `folders`, or for all if there is no folder.
    fn steps_under<'c>(
        &self,
        catalog: &'c Catalog<'c>,
        folders: &[PathBuf],
        verifier: &mut Verifier<'_>,
    ) -> anyhow::Result<Box<dyn Iterator<Item = Step> + 'c>> {
        let scope = (!folders.is_empty()).then(|| catalog.entries_under(folders));
        let (deciding, steps) = every_entry::select(catalog, scope.as_deref(), verifier)?;
        if self.args.large_files.has_checkpoints() || self.audit.is_some() {
            for entry in deciding {
                if let Some(algorithm) = entry.algorithm() {
                    refuse_unrecordable(algorithm, entry.part_count().is_some(), self.args)?;
                }
            }
        }
        Ok(verifier.due(steps))
    }

    /// Runs `check` with the ledger, if there is one. A run that finds no listed file is in the wrong
    /// folder or lacks its disk, so it leaves the ledger as it was.
    fn recording<T>(
        &self,
        catalog: &Catalog<'_>,
        verifier: &mut Verifier<'a>,
        check: impl FnOnce(&mut Verifier<'a>) -> anyhow::Result<T>,
    ) -> anyhow::Result<T> {
        let has_a_file = || catalog.names().any(|name| catalog.root.has(name));
        let Some(audit) = self.audit.filter(|_| has_a_file()) else {
            return check(verifier);
        };
        let flag = &self.args.audit.ledger;
        flag.begin(audit.ledger, catalog)?;
        verifier.audit = Some(audit);
        let result = check(verifier)?;
        if let Err(error) = audit
            .ledger
            .close(catalog.digests())
            .with_context(|| flag.label())
        {
            report::error(&error);
            verifier.totals.errors += 1;
        }
        Ok(result)
    }

    fn catalog(&self, extent: Extent) -> anyhow::Result<Catalog<'a>> {
        Catalog::new(&self.loaded.manifests, self.start, extent)
            .map_err(|error| name_messages::wrong_folder(error, self.start))
    }
}
