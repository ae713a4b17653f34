//! `hashkit verify`: the flags, and the words for what [`crate::engine::verify`] finds.

mod args;
mod expect;
mod hints;
mod load;
mod parts;
mod pass;
mod printer;
mod search;
mod signature;
mod tree;
mod wording;

use std::fs::File;

use anyhow::bail;

pub use args::Args;

use super::common::{Context, Status, report};
use crate::engine::input::Input;
use crate::engine::verify::{
    Alternatives, Catalog, LocatedManifest, Step, Tree, Verifier, named, whole,
};
use args::Request;
use printer::Printer;

pub fn run(args: Args, context: &Context) -> anyhow::Result<Status> {
    let request = args.request()?;
    let mut printer = Printer::new(&args)?;
    let loaded = match &request {
        Request::Manifests { manifests, .. } => load::all(manifests, &args, &mut printer)?,
        _ => load::Loaded::default(),
    };
    let searched = match &request {
        Request::Search { document, .. } => search::load(document, &args, &mut printer)?,
        _ => None,
    };
    if loaded.is_unauthentic || (args.search && searched.is_none()) {
        return Ok(printer.give_up()?);
    }
    let manifests = loaded.manifests.iter().map(|it| &it.location.input);
    let mut checkpoints = args.large_files.open(manifests, None)?;
    checkpoints.locates_damage = true;
    let mut own_files = tree::own_files(&loaded);
    (checkpoints.paths.iter()).for_each(|path| own_files.add_path(path));
    let listed_names = args.listed_names()?;

    let progress = context.progress();
    let schedule = context.schedule_options(progress.meter());
    let mut verifier = Verifier::new(args.rules(), schedule, &checkpoints, &mut printer);
    verifier.totals.errors += loaded.errors;
    let choice = &args.choice;
    let spool = choice.within(|| match request {
        Request::Expect { digest, file } => {
            let (digest, input) = (parts::unquote(digest), choice.resolve(file));
            if let Some(target) = parts::target(digest, &input, &args)? {
                return parts::check(&target, &args, &mut verifier);
            }
            expect::check(digest, input, &args, &mut verifier)
        }
        Request::TreeDigest { digest, root } => {
            let (root, expected) = (choice.resolve_path(&root), expect::parse(digest, &args)?);
            tree::check_tree_digest(&root, expected, &args, &mut verifier).map(|()| None)
        }
        Request::Manifests { files, .. }
            if args.tree.is_some() || (files.is_empty() && listed_names.is_none()) =>
        {
            let tree = tree::audited(&args, own_files, listed_names)?;
            check_every_entry(&loaded.manifests, tree, &mut verifier).map(|()| None)
        }
        Request::Manifests { files, .. } | Request::Search { files, .. } => {
            let listed = listed_names.into_iter().flatten().map(Input::Path);
            let files = files.into_iter().chain(listed);
            let files: Vec<Input> = files.map(|file| choice.resolve(file)).collect();
            if let Some(digests) = &searched {
                let digests = Alternatives::InDocument(digests);
                return search::check_any(digests, files, &args, &mut verifier);
            }
            let catalog = Catalog::for_named_files(&loaded.manifests, &mut verifier)?;
            let steps = named::select(&catalog, &files, &mut verifier)?;
            check_steps(steps, &args, &mut verifier)
        }
    })?;
    let mut totals = verifier.totals;
    drop(progress);
    if let Err(error) = args.large_files.finish(checkpoints) {
        report::error(&error);
        totals.errors += 1;
    }

    let mut results = printer.close(totals)?;
    if let Some(spool) = spool.filter(|_| results.status() == Status::Success) {
        pass::release(spool, &mut results.output)?;
    }
    Ok(results.finish()?)
}

fn check_every_entry(
    manifests: &[LocatedManifest],
    tree: Option<Tree>,
    verifier: &mut Verifier<'_>,
) -> anyhow::Result<()> {
    let catalog = Catalog::whole(manifests, tree.is_some(), verifier)?;
    let listed = whole::steps(&catalog, verifier)?;
    Ok(match tree {
        Some(tree) => tree.audit(&catalog, listed, verifier),
        None => verifier.run(listed),
    }?)
}

/// Gives the copy of the input that `--pass` holds back.
fn check_steps(
    mut steps: Vec<Step>,
    args: &Args,
    verifier: &mut Verifier<'_>,
) -> anyhow::Result<Option<File>> {
    let passed = steps.pop_if(|_| args.pass);
    verifier.run(steps.into_iter())?;
    match passed {
        None => Ok(None),
        Some(Step::Check(target)) => pass::hold(target, verifier).map(Some),
        Some(_) => bail!("--pass needs a digest, but the FILE is listed as a link"),
    }
}
