//! The two modes of `verify` that walk a directory.
//!
//! `--tree` checks a manifest's entries, and also reports the files that it does not list.
//! `--tree-digest` checks one digest for the whole directory. The checks here keep a run on the
//! wrong directory from passing.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, bail, ensure};

use super::Args;
use crate::cmd::common::quote::quote_path;
use crate::engine::files::catalog::Catalog;
use crate::engine::files::tree::{
    LinkPolicy, OwnFiles, Subtrees, Walker, as_folder, git, path_bytes,
};
use crate::engine::files::verify::{Expected, Step, Tree, Verdict, Verifier, check_digest};
use crate::engine::io::root::Root;

/// Sets up the walk for `--tree DIR`. `candidates` are the names from `--files-from`, if given, and
/// only those can count as added. `folders` are the FILEs, to which the walk keeps. Fails if no listed
/// name is under the directory.
pub fn prepare_audit(
    folder: &Path,
    folders: Vec<PathBuf>,
    catalog: &Catalog<'_>,
    own_files: OwnFiles,
    candidates: Option<Vec<PathBuf>>,
    args: &Args,
) -> anyhow::Result<Tree> {
    let root = catalog.root;
    let top = root.name_of_operand(folder);
    let flag = format!("--tree {}", quote_path(&top));
    let metadata = root
        .path(path_bytes(&top))
        .metadata()
        .with_context(|| flag.clone())?;
    ensure!(metadata.is_dir(), "{flag}: not a folder");
    let lies_under = |inner: &Path, outer: &Path| {
        Subtrees::new(root, [path_bytes(outer)]).contains(&as_folder(inner))
    };
    if let Some(other) = folders
        .iter()
        .find(|it| !lies_under(it, &top) && !lies_under(&top, it))
    {
        bail!(
            "{flag}: {} does not lie under this folder",
            quote_path(other)
        );
    }
    let links = if args.choice.follow {
        LinkPolicy::Follow
    } else {
        LinkPolicy::Text
    };
    let tree = Tree {
        top,
        walker: Walker::new(root.clone(), args.choice.filter()?, links, own_files),
        candidates: candidates.map(|it| resolve(&it, root)).transpose()?,
        finds_moves: args.moved,
        folders,
    };
    ensure!(
        catalog.len() == 0 || catalog.has_name_under(path_bytes(&tree.top)),
        "{flag}: no listed name lies under this folder, so the files that would be checked are \
         others; to audit a copy, give -C the folder that its names start from"
    );
    Ok(tree)
}

/// Runs `listed`, the checks of the entries, and reports the unlisted files in `tree` as added.
pub fn audit(
    tree: &Tree,
    catalog: &Catalog<'_>,
    listed: impl Iterator<Item = Step>,
    verifier: &mut Verifier<'_>,
) -> anyhow::Result<()> {
    tree.audit(catalog, listed, verifier)?;
    // With `--ignore-missing`, an empty directory could otherwise pass because listed files outside
    // it matched.
    let has_files = || {
        catalog
            .names_under(path_bytes(&tree.top))
            .any(|name| catalog.root.has(name))
    };
    ensure!(
        !matches!(
            verifier.totals.verdict(),
            Verdict::Matched | Verdict::Unfinished
        ) || has_files(),
        "--tree {}: none of the files listed under it exists, so nothing in it was checked",
        quote_path(&tree.top)
    );
    Ok(())
}

/// Converts the names from `--files-from` to names relative to `root`. Fails if none exists: they
/// are then probably relative to another directory, and no added file would be reported.
fn resolve(candidates: &[PathBuf], root: &Root) -> anyhow::Result<Vec<PathBuf>> {
    let names: Vec<PathBuf> = candidates
        .iter()
        .map(|it| root.name_of_operand(it))
        .collect();
    ensure!(
        names
            .iter()
            .any(|name| root.path(path_bytes(name)).symlink_metadata().is_ok()),
        "--files-from: none of its names exists; they start from the working folder, or that of -C"
    );
    Ok(names)
}

pub fn check_tree_digest(
    folder: &Path,
    root: &Root,
    expected: Expected,
    args: &Args,
    verifier: &mut Verifier<'_>,
) -> anyhow::Result<()> {
    ensure!(
        git::has_object_format(*expected.algorithm),
        "--expect: a tree digest is SHA-256 or SHA-1, but this is {}",
        *expected.algorithm
    );
    let walker = args.choice.tree_digest_walker(root.clone(), args.links)?;
    Ok(check_digest(
        &root.name_of_operand(folder),
        &walker,
        expected,
        verifier,
    )?)
}
