//! `hashkit verify`: checks files against published checksums. [`crate::engine::files::verify`]
//! does the checking, and this module has the flags and the messages.
//!
//! [`args`] turns the flags into a [`Request`], and [`run`] carries it out:
//!
//! - [`load`] reads the manifests, after [`signature`] has authenticated them if `--pubkey` is
//!   given. With `--signed`, [`signature`] checks the files themselves.
//! - [`expect`], [`multipart`], [`search`] and [`tree`] are the modes other than checking a
//!   manifest's entries, and [`pass`] holds the input back for `--pass`.
//! - [`printer`] prints each finding, with text from [`messages`] and [`hints`]. If nothing
//!   matched, [`doubts`] suggests how the digests may have been misread.

mod args;
mod doubts;
mod expect;
mod hints;
mod load;
mod messages;
mod multipart;
mod pass;
mod printer;
mod search;
mod signature;
mod tree;

use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context as _, bail};

pub use args::Args;

use super::common::{Context, Status, report};
use super::name_messages;
use crate::engine::files::catalog::{Catalog, Extent, Start};
use crate::engine::files::tree::{OwnFiles, Run};
use crate::engine::files::verify::{Alternatives, Step, Verifier, every_entry, named_files};
use crate::engine::hash::Algorithm;
use crate::engine::io::input::Input;
use args::Request;
use printer::Printer;
use signature::SignatureGate;

pub fn run(args: Args, context: &Context) -> anyhow::Result<Status> {
    let request = args.request()?;
    let root = args.choice.root()?;
    let start = Start {
        root: &root,
        is_beside: args.beside,
    };
    let mut printer = Printer::new(&args, start)?;
    let gate = SignatureGate::new(&args.signature, context.dispatch)?;
    let loaded = match &request {
        Request::Manifests { manifests, .. } => {
            load::all(manifests, gate.as_ref(), &args, &mut printer)?
        }
        _ => load::Loaded::default(),
    };
    let searched = match &request {
        Request::Search { document, .. } => {
            search::load(document, gate.as_ref(), &args, &mut printer)?
        }
        _ => None,
    };
    if loaded.is_unauthentic || (args.search && searched.is_none()) {
        return Ok(printer.give_up()?);
    }
    let manifests = loaded.manifests.iter().map(|it| &it.location.input);
    let mut checkpoints = args.large_files.open(manifests.clone(), None)?;
    checkpoints.locates_damage = true;
    let listed_names = args.listed_names()?;

    let progress = context.progress();
    let schedule = context.schedule_options(progress.meter());
    let mut verifier = Verifier::new(args.rules(), schedule, &checkpoints, &mut printer);
    verifier.totals.errors += loaded.errors;
    let locate = |file: Input| match file {
        Input::Stdin => Input::Stdin,
        Input::Path(file) => Input::Path(root.locate(root.name_of_operand(file.name()))),
    };
    let with_listed = |files: Vec<Input>, names: Option<Vec<PathBuf>>| -> Vec<Input> {
        let listed = names
            .into_iter()
            .flatten()
            .map(|name| Input::Path(name.into()));
        files.into_iter().chain(listed).map(locate).collect()
    };
    let catalog = |extent| {
        Catalog::new(&loaded.manifests, start, extent)
            .map_err(|it| name_messages::wrong_folder(it, start))
    };
    let expect_value = match request {
        Request::Expect { digest, .. } => Some(multipart::unquote(digest)),
        _ => None,
    };
    let spool = match (request, &args.tree) {
        (Request::Expect { digest, file }, _) => expect::check(
            multipart::unquote(digest),
            locate(file),
            &args,
            &mut verifier,
        )?,
        (Request::TreeDigest { digest, folder }, _) => {
            let expected = expect::parse_tree_digest(digest, &args)?;
            tree::check_tree_digest(&folder, &root, expected, &args, &mut verifier)?;
            None
        }
        (Request::Signed { files }, _) => {
            let gate = gate.expect("clap requires --pubkey");
            gate.check_files(&with_listed(files, listed_names), args.pass, &mut verifier)?
        }
        (Request::Manifests { .. }, Some(folder)) => {
            let own_files = OwnFiles::of(Run::Audit {
                manifests: manifests.collect(),
                signatures: &loaded.signature_files,
                checkpoints: &checkpoints,
            });
            let catalog = catalog(Extent::Tree)?;
            let tree = tree::prepare_audit(folder, &catalog, own_files, listed_names, &args)?;
            tree::audit(&tree, &catalog, &args, &mut verifier)?;
            None
        }
        (Request::Manifests { .. }, None) if !args.names_files() => {
            let catalog = catalog(Extent::EveryEntry)?;
            let listed = every_entry_steps(&catalog, &args, &mut verifier)?;
            verifier.run(listed)?;
            None
        }
        (Request::Manifests { files, .. } | Request::Search { files, .. }, _) => {
            let files = with_listed(files, listed_names);
            match &searched {
                Some(digests) => search::check_any(
                    Alternatives::InDocument(digests),
                    files,
                    &args,
                    &mut verifier,
                )?,
                None => {
                    let catalog = catalog(Extent::NamedFiles)?;
                    let steps = match &args.name {
                        Some(name) => {
                            let name = root.locate(root.name_of_operand(name));
                            named_files::select_by_name(&catalog, &files[0], &name, &mut verifier)?
                        }
                        None => named_files::select(&catalog, &files, &mut verifier)?,
                    };
                    check_steps(steps, &args, &mut verifier)?
                }
            }
        }
    };
    let mut totals = verifier.totals;
    drop(progress);
    if let Err(error) = args.large_files.finish(checkpoints) {
        report::error(&error);
        totals.errors += 1;
    }

    if let Some(hint) = loaded.search_hint.filter(|_| totals.errors > 0) {
        printer.say(hint)?;
    }
    if totals.failed > 0 && totals.ok == totals.ok_links {
        let doubt = match expect_value {
            Some(value) => doubts::about_value(value, &args),
            None => (loaded.manifests.first()).and_then(|it| doubts::about_manifest(&it.manifest)),
        };
        if let Some(doubt) = doubt {
            printer.say(doubt)?;
        }
    }
    let mut results = printer.close(totals)?;
    if let Some(spool) = spool.filter(|_| results.status() == Status::Success) {
        pass::release(spool, &mut results.output)?;
    }
    Ok(results.finish()?)
}

/// Returns the steps that check every entry of `catalog`.
fn every_entry_steps<'a>(
    catalog: &'a Catalog<'a>,
    args: &Args,
    verifier: &mut Verifier<'_>,
) -> anyhow::Result<impl Iterator<Item = Step> + use<'a>> {
    let (deciding, steps) = every_entry::select(catalog, verifier)?;
    if args.large_files.has_checkpoints() {
        for entry in deciding {
            if let Some(algorithm) = entry.algorithm() {
                refuse_checkpoints(algorithm, entry.part_count().is_some(), args)?;
            }
        }
    }
    Ok(steps)
}

/// Fails if a flag asks for checkpoints, and a digest that is to be checked can have none.
fn refuse_checkpoints(algorithm: Algorithm, is_in_parts: bool, args: &Args) -> anyhow::Result<()> {
    match algorithm.resumable() {
        _ if is_in_parts => args.large_files.refuse_checkpoints_with("a part digest"),
        None => (args.large_files.refuse_checkpoints_with(algorithm.label()))
            .context("only MD5, SHA-1 and SHA-2 have checkpoints"),
        Some(_) => Ok(()),
    }
}

/// Runs `steps`. With `--pass`, returns a temporary copy of the input that the last step checked.
fn check_steps(
    mut steps: Vec<Step>,
    args: &Args,
    verifier: &mut Verifier<'_>,
) -> anyhow::Result<Option<File>> {
    for step in &steps {
        match step {
            Step::Check(target) => (target.expected.iter())
                .try_for_each(|it| refuse_checkpoints(*it.algorithm, false, args))?,
            Step::CheckParts(target) => refuse_checkpoints(*target.expected.algorithm, true, args)?,
            _ => {}
        }
    }
    let passed = steps.pop_if(|_| args.pass);
    verifier.run(steps.into_iter())?;
    match passed {
        None => Ok(None),
        Some(Step::Check(target)) => pass::hold(target, verifier).map(Some),
        Some(Step::CheckParts(target)) => multipart::hold(&target, verifier).map(Some),
        Some(_) => bail!("--pass needs a digest, but the FILE is listed as a link"),
    }
}
