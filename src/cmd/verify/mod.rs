//! `hashkit verify`: exit 0 means that everything asked for was checked and matched.
//!
//! The manifest is read whole ([`load`]) and its names are tied to files ([`listing`]). That gives
//! the checks: every entry, or those that [`named`] picks. They are hashed by [`hashing`], or by
//! [`stream`] when the bytes can be read only once. Every outcome goes to [`report`], which alone
//! decides the exit status.

mod args;
mod finding;
mod hashing;
mod hints;
mod listing;
mod load;
mod named;
mod places;
mod report;
mod stream;
mod tree;

use std::ffi::OsStr;

use anyhow::{anyhow, ensure};

pub use args::Args;

use super::common::{Context, Status};
use crate::engine::hash::Sha2Variant;
use crate::engine::manifest::Checksum;
use crate::engine::schedule::FileKind;
use args::Request;
use finding::{Check, Expected, Target};
use hashing::Step;
use listing::Listing;
use load::Location;
use report::Report;
use tree::Tree;

pub fn run(args: Args, context: &Context) -> anyhow::Result<Status> {
    let request = args.request()?;
    let mut report = Report::new(&args)?;
    let (manifest, files) = match request {
        Request::Manifest { manifest, files } => (manifest, files),
        Request::Expect { digest, file } => {
            let checksum = parse_expected(digest, args.algorithm)?;
            let target = Target {
                input: args.enter_base()?.resolve(file),
                kind: FileKind::Unknown,
                expected: vec![Expected {
                    algorithm: checksum.algorithm,
                    digest: &checksum.digest,
                }],
            };
            return check_targets(vec![target], args.pass, report, context);
        }
    };

    let location = Location::new(manifest);
    let manifest = load::load(&location, args.algorithm, &mut report)?;
    let base = args.enter_base()?;
    report.hints.locate_manifest(&location);
    if files.is_empty() {
        let tree = args
            .tree
            .as_deref()
            .map(|root| Tree::new(base.resolve_path(root), &location));
        let tree = tree.transpose()?;
        let listing = Listing::whole(&manifest, &location, tree.is_some(), &mut report)?;
        let added = tree.iter().flat_map(|tree| tree.unlisted(&listing));
        let steps = listing.checks().map(Step::Check).chain(added);
        hashing::run(steps, &mut report, context)?;
        return Ok(report.close()?.finish()?);
    }
    let listing = Listing::for_named_files(&manifest, &mut report)?;
    let files = files.into_iter().map(|file| base.resolve(file)).collect();
    let targets = named::select(&listing, files, &mut report)?;
    check_targets(targets, args.pass, report, context)
}

fn check_targets(
    targets: Vec<Target<'_>>,
    pass: bool,
    mut report: Report,
    context: &Context,
) -> anyhow::Result<Status> {
    match &targets[..] {
        [target] if pass => return stream::pass(target, report, context),
        [target] if target.kind == FileKind::Unknown && target.expected.len() > 1 => {
            stream::check(target, None, &mut report, context)?;
        }
        _ => {
            // Collected, so that the scheduler can tell a single check from many.
            let checks: Vec<Check<'_>> = targets.iter().flat_map(Target::checks).collect();
            hashing::run(checks.into_iter().map(Step::Check), &mut report, context)?;
        }
    }
    Ok(report.close()?.finish()?)
}

fn parse_expected(digest: &OsStr, assumed: Option<Sha2Variant>) -> anyhow::Result<Checksum> {
    let text = digest.as_encoded_bytes().trim_ascii();
    ensure!(
        !text.is_empty(),
        "--expect: the digest is empty; was a variable unset?"
    );
    let checksum = Checksum::parse(text, assumed).map_err(|damage| {
        if hints::is_manifest_text(text, assumed) {
            return anyhow!(
                "--expect: this is a line of a manifest, not a digest alone; \
                 drop the name, or pass the file of checksums as MANIFEST"
            );
        }
        anyhow!("--expect: {damage}")
    })?;
    let algorithm = checksum.algorithm;
    ensure!(
        algorithm.sha2().is_some(),
        "--expect: {}",
        finding::too_weak(algorithm)
    );
    Ok(checksum)
}
