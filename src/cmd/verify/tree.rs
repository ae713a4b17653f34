//! Turns the flags of `--tree` and `--tree-digest` into walks.

use std::path::{Path, PathBuf};

use anyhow::{Context as _, ensure};

use super::Args;
use super::load::Loaded;
use crate::cmd::common::quote::quote_path;
use crate::engine::input::Input;
use crate::engine::os::stdio;
use crate::engine::tree::{LinkPolicy, OwnFiles, Walker, git};
use crate::engine::verify::{Expected, Tree, Verifier, check_digest};

/// The manifests and the signatures that were used, which no manifest can list. This must be called
/// before `-C` is entered.
pub fn own_files(loaded: &Loaded) -> OwnFiles {
    let mut own_files = OwnFiles::default();
    let manifests = loaded.manifests.iter().map(|it| &it.location.input);
    for input in manifests.chain(&loaded.signature_files) {
        match input {
            Input::Path(path) => own_files.add_path(path),
            Input::Stdin => stdio::stdin()
                .iter()
                .for_each(|file| own_files.add_open(file)),
        }
    }
    own_files
}

/// The tree of `--tree`, if that was given.
pub fn audited(
    args: &Args,
    own_files: OwnFiles,
    candidates: Option<Vec<PathBuf>>,
) -> anyhow::Result<Option<Tree>> {
    let Some(root) = &args.tree else {
        return Ok(None);
    };
    let root = args.choice.resolve_path(root);
    let flag = format!("--tree {}", quote_path(&root));
    let metadata = root.metadata().with_context(|| flag.clone())?;
    ensure!(metadata.is_dir(), "{flag}: not a folder");
    Ok(Some(Tree {
        root,
        walker: walker(args, own_files)?,
        candidates: candidates.map(|it| resolve(&it, args)).transpose()?,
        finds_moves: args.moved,
    }))
}

/// Names that start from the wrong folder would let every added file pass.
fn resolve(candidates: &[PathBuf], args: &Args) -> anyhow::Result<Vec<PathBuf>> {
    let paths = candidates.iter().map(|path| args.choice.resolve_path(path));
    let paths: Vec<PathBuf> = paths.collect();
    ensure!(
        paths.iter().any(|path| path.symlink_metadata().is_ok()),
        "--files-from: none of its names exists; they start from the working folder, or that of -C"
    );
    Ok(paths)
}

pub fn check_tree_digest(
    root: &Path,
    expected: Expected,
    args: &Args,
    verifier: &mut Verifier<'_>,
) -> anyhow::Result<()> {
    ensure!(
        git::has_object_format(*expected.algorithm),
        "--expect: a tree digest is SHA-256 or SHA-1, but this is {}",
        *expected.algorithm
    );
    let mut own_files = OwnFiles::default();
    own_files.add_open(&stdio::stdout()?);
    let walker = git::for_git(walker(args, own_files)?);
    Ok(check_digest(root, &walker, expected, verifier)?)
}

fn walker(args: &Args, own_files: OwnFiles) -> anyhow::Result<Walker> {
    Ok(Walker {
        filter: args.choice.filter()?,
        links: LinkPolicy::Keep,
        own_files,
    })
}
