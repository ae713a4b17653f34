//! `hashkit verify`: the flags, and the words for what [`crate::engine::verify`] finds.

mod args;
mod expect;
mod hints;
mod load;
mod pass;
mod printer;
mod wording;

use std::fs::File;

use anyhow::Context as _;

pub use args::Args;

use super::common::quote::quote_path;
use super::common::{Context, Status};
use crate::engine::input::Input;
use crate::engine::schedule::FileKind;
use crate::engine::verify::{Catalog, LocatedManifest, Step, Target, Tree, Verifier, named, whole};
use args::{Base, Request};
use printer::Printer;

pub fn run(args: Args, context: &Context) -> anyhow::Result<Status> {
    let request = args.request()?;
    let mut printer = Printer::new(&args)?;
    let loaded = match &request {
        Request::Manifests { manifests, .. } => load::all(manifests, &args, &mut printer)?,
        Request::Expect { .. } => load::Loaded::default(),
    };
    let base = args.enter_base()?;

    let progress = context.progress();
    let schedule = context.schedule_options(progress.meter());
    let mut verifier = Verifier::new(args.rules(), schedule, &mut printer);
    verifier.totals.errors += loaded.errors;
    let spool = match request {
        Request::Expect { digest, file } => {
            let target = Target {
                expected: vec![expect::parse(digest, &args)?],
                input: base.resolve(file),
                kind: FileKind::Unknown,
            };
            check_targets(vec![target], &args, &mut verifier)?
        }
        Request::Manifests { files, .. } if files.is_empty() => {
            check_every_entry(&loaded.manifests, &args, &base, &mut verifier)?;
            None
        }
        Request::Manifests { files, .. } => {
            let files: Vec<Input> = files.into_iter().map(|file| base.resolve(file)).collect();
            let catalog = Catalog::for_named_files(&loaded.manifests, &mut verifier)?;
            let targets = named::select(&catalog, &files, &mut verifier)?;
            check_targets(targets, &args, &mut verifier)?
        }
    };
    let totals = verifier.totals;
    drop(progress);

    let mut results = printer.close(totals)?;
    if let Some(spool) = spool.filter(|_| results.status() == Status::Success) {
        pass::release(spool, &mut results.output)?;
    }
    Ok(results.finish()?)
}

fn check_every_entry(
    manifests: &[LocatedManifest],
    args: &Args,
    base: &Base<'_>,
    verifier: &mut Verifier<'_>,
) -> anyhow::Result<()> {
    let tree = args.tree.as_deref().map(|root| {
        let root = base.resolve_path(root);
        Tree::new(root.clone(), manifests).with_context(|| format!("--tree {}", quote_path(&root)))
    });
    let tree = tree.transpose()?;
    let catalog = Catalog::whole(manifests, tree.is_some(), verifier)?;
    let listed = whole::steps(&catalog, verifier)?;
    let added = tree.iter().flat_map(|tree| tree.unlisted(&catalog));
    Ok(verifier.run(listed.chain(added))?)
}

/// Gives the copy of the input that `--pass` holds back.
fn check_targets(
    mut targets: Vec<Target>,
    args: &Args,
    verifier: &mut Verifier<'_>,
) -> anyhow::Result<Option<File>> {
    if let Some(target) = targets.pop_if(|_| args.pass) {
        return pass::hold(target, verifier).map(Some);
    }
    verifier.run(targets.into_iter().map(Step::Check))?;
    Ok(None)
}
