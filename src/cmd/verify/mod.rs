//! `hashkit verify`: checks files against published checksums. [`crate::engine::files::verify`]
//! does the checking, and this module has the flags and the messages.
//!
//! [`request`] turns the flags of [`args`] into a [`Request`], and [`run`] carries it out:
//!
//! - [`load`] reads the manifests, after [`signature`] has authenticated them if `--pubkey` is
//!   given. With `--signed`, [`signature`] checks the files themselves.
//! - [`entries`] checks what the manifests list, with [`tree`] for `--tree`.
//! - [`expect`], [`multipart`] and [`search`] are the modes with no manifest, and [`pass`] holds the
//!   input back for `--pass`.
//! - [`audit`] has the flags for an archive, and [`summary`] writes `--summary`.
//! - [`printer`] prints each finding, as [`json`] or with text from [`messages`] and [`hints`]. If
//!   nothing matched, [`doubts`] suggests how the digests may have been misread.

mod args;
mod audit;
mod doubts;
mod entries;
mod expect;
mod hints;
mod json;
mod load;
mod messages;
mod multipart;
mod pass;
mod printer;
mod request;
mod search;
mod signature;
mod summary;
mod tree;

use std::fs::File;
use std::path::PathBuf;

use anyhow::{Context as _, bail};

pub use args::Args;

use super::common::quote::quote_path;
use super::common::usage::exclude;
use super::common::{Context, Status, report};
use crate::engine::files::catalog::Start;
use crate::engine::files::tree::{path_bytes, split_folder};
use crate::engine::files::verify::{Alternatives, Bag, Step, Verifier};
use crate::engine::hash::Algorithm;
use crate::engine::io::input::Input;
use crate::engine::io::output::{Claims, Destination};
use crate::engine::io::root::Root;
use entries::Entries;
use printer::Printer;
use request::Request;
use signature::SignatureGate;
use summary::Tally;

pub fn run(args: Args, context: &Context) -> anyhow::Result<Status> {
    let (mut tally, request) = (Tally::start(), args.request()?);
    let inputs = args.inputs();
    let mut claims = Claims::new(&inputs);
    let ledger = args.audit.ledger.claim(&mut claims)?;
    let summary = (args.audit.summary.as_deref())
        .map(|path| summary::open(path, &mut claims))
        .transpose()?;
    let outcome = check(request, &args, context, ledger, &mut tally);
    if let Some(Err(error)) = summary.map(|output| tally.write(&outcome, output)) {
        report::error(&error);
        return outcome.map(|_| Status::Trouble);
    }
    outcome
}

fn check(
    request: Request<'_>,
    args: &Args,
    context: &Context,
    ledger: Option<Destination>,
    tally: &mut Tally,
) -> anyhow::Result<Status> {
    let bag = match &request {
        Request::Bag { folder } => {
            Some(Bag::open(folder).with_context(|| quote_path(folder).into_owned())?)
        }
        _ => None,
    };
    let (root, manifests) = match (&bag, &request) {
        (Some(bag), _) => (bag.root.clone(), bag.manifests()),
        (None, Request::Manifests { manifests, .. }) => (args.choice.root()?, manifests.clone()),
        (None, _) => (args.choice.root()?, Vec::new()),
    };
    let start = Start {
        root: &root,
        is_beside: args.beside,
    };
    let mut printer = Printer::new(args, start, bag.is_some())?;
    let gate = SignatureGate::new(&args.signature, context.dispatch)?;
    let (files, candidates) = files_and_candidates(&request, args, &root)?;
    // The names of one manifest are stored as `update --beside` and `-C` have them.
    let prefix = match &manifests[..] {
        [only] if args.beside => split_folder(path_bytes(only.name())).0.to_vec(),
        _ => Vec::new(),
    };
    let open_ledger = ledger.map(|it| || args.audit.ledger.open(it, &root, prefix, false));
    let (ledger, loaded) = context.overlap(open_ledger, || {
        let purpose = load::Purpose::of(&files, bag.is_some());
        load::all(&manifests, purpose, gate.as_ref(), args, &mut printer)
    });
    let (loaded, ledger) = (loaded?, ledger.transpose()?);
    let searched = match &request {
        Request::Search { document, .. } => {
            search::load(document, gate.as_ref(), args, &mut printer)?
        }
        _ => None,
    };
    if loaded.is_unauthentic || (args.search && searched.is_none()) {
        return Ok(printer.give_up()?);
    }
    let inputs = loaded.manifests.iter().map(|it| &it.location.input);
    let mut checkpoints = args
        .large_files
        .open(inputs, &Vec::from_iter(args.audit.outputs()))?;
    checkpoints.locates_damage = true;

    let progress = context.progress();
    let schedule = context.schedule_options(progress.meter());
    let mut verifier = Verifier::new(
        args.rules(bag.is_some()),
        schedule,
        &checkpoints,
        &mut printer,
    );
    verifier.totals.errors += loaded.errors;
    let entries = Entries {
        loaded: &loaded,
        start,
        args,
        checkpoints: &checkpoints,
        audit: ledger.as_ref().map(|it| args.audit.audit(it, tally.start)),
    };
    let mut closing_remark = None;
    let checked = match (&request, &bag, &searched) {
        (_, Some(bag), _) => entries.check_bag(bag, &mut verifier).map(|verdict| {
            closing_remark = Some(messages::bag_verdict(bag, verdict));
            None
        }),
        (_, _, Some(digests)) => search::check_any(
            Alternatives::InDocument(digests),
            files,
            args,
            &mut verifier,
        ),
        (Request::Expect { digest, file }, ..) => expect::check(
            multipart::unquote(digest),
            locate(file, &root),
            args,
            &mut verifier,
        ),
        (Request::TreeDigest { digest, folder }, ..) => expect::parse_tree_digest(digest, args)
            .and_then(|it| tree::check_tree_digest(folder, &root, it, args, &mut verifier))
            .map(|()| None),
        (Request::Signed { .. }, ..) => {
            let gate = gate.as_ref().expect("clap requires --pubkey");
            gate.check_files(&files, args.pass, &mut verifier)
        }
        _ => entries.check(files, candidates, &mut verifier),
    };
    (tally.totals, tally.bytes_read) = (verifier.totals, progress.meter().done());
    drop(progress);
    let spool = checked?;
    if let Err(error) = args.large_files.finish(checkpoints) {
        report::error(&error);
        tally.totals.errors += 1;
    }

    let totals = tally.totals;
    let hint = loaded.search_hint.clone().filter(|_| totals.errors > 0);
    let is_in_doubt = totals.failed > totals.edited + totals.damaged
        && totals.ok + totals.not_due == totals.ok_links;
    let doubt = is_in_doubt.then(|| match request {
        Request::Expect { digest, .. } => doubts::about_value(multipart::unquote(digest), args),
        _ => doubts::about_manifest(&loaded.manifests.first()?.manifest),
    });
    for remark in [hint, doubt.flatten(), closing_remark]
        .into_iter()
        .flatten()
    {
        printer.say(remark)?;
    }
    let mut results = printer.close(totals)?;
    if let Some(spool) = spool.filter(|_| results.status() == Status::Success) {
        pass::release(spool, &mut results.output)?;
    }
    Ok(results.finish()?)
}

/// Returns the FILEs, and the only names that `--tree` may report as added. The names of
/// `--files-from` are the latter with `--tree`, and more FILEs without it.
fn files_and_candidates(
    request: &Request<'_>,
    args: &Args,
    root: &Root,
) -> anyhow::Result<(Vec<Input>, Option<Vec<PathBuf>>)> {
    let mut candidates = args.listed_names()?;
    let listed = candidates
        .take_if(|_| args.tree.is_none())
        .into_iter()
        .flatten();
    let files = request
        .files()
        .iter()
        .cloned()
        .chain(listed.map(|name| Input::Path(name.into())));
    Ok((files.map(|file| locate(&file, root)).collect(), candidates))
}

fn locate(file: &Input, root: &Root) -> Input {
    match file {
        Input::Stdin => Input::Stdin,
        Input::Path(file) => Input::Path(root.locate(root.name_of_operand(file.name()))),
    }
}

/// Fails if a flag asks for checkpoints or a ledger, and a digest that is to be checked can have none.
fn refuse_unrecordable(algorithm: Algorithm, is_in_parts: bool, args: &Args) -> anyhow::Result<()> {
    exclude(
        is_in_parts,
        "a part digest",
        &[(args.audit.ledger.path().is_some(), "--ledger")],
    )?;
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
                .try_for_each(|it| refuse_unrecordable(*it.algorithm, false, args))?,
            Step::CheckParts(target) => {
                refuse_unrecordable(*target.expected.algorithm, true, args)?
            }
            _ => {}
        }
    }
    let passed = steps.pop_if(|_| args.pass);
    let steps = verifier.due(steps.into_iter());
    verifier.run(steps)?;
    match passed {
        None => Ok(None),
        Some(Step::Check(target)) => pass::hold(target, verifier).map(Some),
        Some(Step::CheckParts(target)) => multipart::hold(&target, verifier).map(Some),
        Some(_) => bail!("--pass needs a digest, but the FILE is listed as a link"),
    }
}
