//! `hashkit update`: loads the manifest, and replaces it with the updated text.
//!
//! [`args`] has the flags, [`crate::engine::files::update`] works out the changes, and [`report`]
//! prints them. The manifest is replaced last, so any error before then leaves it as it was.

mod args;
mod report;

use std::io::Write;
use std::path::PathBuf;
use std::time::SystemTime;

use anyhow::{Context as _, anyhow, bail, ensure};

pub use args::Args;

use super::common::output::Output;
use super::common::quote::{quote, quote_path};
use super::common::report::{causes, message};
use super::common::results::Results;
use super::common::{Context, Status};
use super::name_messages;
use crate::engine::files::catalog::{Catalog, Extent, LocatedManifest, Location, Start};
use crate::engine::files::tree::{LinkPolicy, OwnFiles, Run, Walker};
use crate::engine::files::update::{
    ManifestStyle, Unwritable, Update, UpdateRules, any_entry_matches, ledger_fits,
};
use crate::engine::formats::manifest::{
    Assumed, BagDeclaration, DamagedLine, Manifest, ParseOptions, others_of_same_len, source,
};
use crate::engine::formats::signature::detached;
use crate::engine::hash::Algorithm;
use crate::engine::io::input::Input;
use crate::engine::io::output::{Claims, Delivery, Destination};
use crate::engine::sys::stop::Stop;

pub fn run(args: Args, context: &Context) -> anyhow::Result<Status> {
    let name = quote_path(&args.manifest);
    let untouched = || format!("{name}: not updated");
    let (root, filter) = (args.root()?, args.choice.filter()?);
    let operands = args.operands(&root)?;
    ensure!(
        &args.manifest != "-",
        "{name}: the manifest is replaced, so it must be a file"
    );
    // The manifest is claimed before it is read, so that any later change to it is detected.
    let mut claims = Claims::new([]);
    let destination = claims
        .path(&args.manifest)
        .with_context(|| name.to_string())?;
    let open_ledger = (args.ledger.claim(&mut claims)?)
        .map(|it| || args.ledger.open(it, &root, Vec::new(), args.dry_run));
    let (ledger, loaded) = context.overlap(open_ledger, || load(&args, &destination));
    let (
        Loaded {
            located,
            style,
            written,
        },
        ledger,
    ) = (loaded?, ledger.transpose()?);
    let manifest = &located.manifest;
    // With `--beside` the root is already the manifest's directory, so names need no prefix.
    let start = Start {
        root: &root,
        is_beside: false,
    };
    // Messages must still describe the flags as the user gave them.
    let flags = Start {
        is_beside: args.beside,
        ..start
    };
    let catalog = Catalog::new(std::slice::from_ref(&located), start, Extent::EveryEntry)
        .map_err(|error| name_messages::wrong_folder(error, flags))?;
    let open = || Output::open(destination, Delivery::DurableIfUnchanged, &Stop::never());
    let replacement = (!args.dry_run).then(open).transpose()?;

    let links = LinkPolicy::of_listing(style.has_links || args.links, args.choice.follow);
    let own_files = OwnFiles::of(Run::Update(&args.manifest)).writing(args.ledger.path());
    let walker =
        Walker::new(root.clone(), filter, links, own_files).with_operands(operands.clone());
    let progress = context.progress();
    let update = Update {
        catalog: &catalog,
        walker: &walker,
        rules: UpdateRules {
            prune: args.prune,
            rehash: args.rehash,
            edited: args.edited,
        },
        algorithms: &style.algorithms,
        written,
        options: context.schedule_options(progress.meter()),
        ledger: ledger.as_ref(),
    };
    let is_new = args.create && manifest.is_empty();
    let is_trusted = args.force || is_new;
    let fits_ledger = || {
        update
            .ledger
            .is_some_and(|ledger| ledger_fits(&catalog, ledger))
    };
    if !is_trusted && !fits_ledger() && !any_entry_matches(&catalog, update.options) {
        return Err(no_match_error(manifest, &style).context(untouched()));
    }
    ensure!(
        is_trusted || operands != [PathBuf::new()] || catalog.has_name_under(b""),
        "{name}: not updated: no listed name lies under this folder, so its files would be added as \
         they are; give -C or DIR the folder that was listed, or --force"
    );
    (update.ledger.iter()).try_for_each(|ledger| args.ledger.begin(ledger, &catalog))?;
    let changes = update.changes(&operands);
    let recorded = update.ledger.map_or(Ok(()), |ledger| ledger.check_saved());
    recorded
        .with_context(|| args.ledger.label())
        .with_context(untouched)?;

    let mut results = Results::new()?;
    report::print_omissions_and_errors(&changes, &mut results)?;
    ensure!(changes.errors.is_empty(), untouched());
    ensure!(
        !(is_new && changes.is_empty()),
        "{name}: not created, since there is no file to list"
    );
    if let Some((name, why)) = changes.first_refused(located.resolver(start, true)) {
        return Err(anyhow!(name_messages::refusal(name, &why, flags)).context(untouched()));
    }
    let text = (!changes.is_empty()).then(|| changes.apply(manifest, &style));
    let text = text
        .transpose()
        .map_err(unwritable)
        .with_context(untouched)?;
    // The report comes first, so that the manifest stays as it was if that cannot be written.
    report::print_changes(&changes, &catalog, args.quiet, &mut results)?;
    results.finish()?;
    if let Some((file, text)) = replacement.zip(text) {
        replace(&args, file, &text)?;
    }
    // Every result has been appended to the ledger, so a failure to tidy it loses nothing.
    if let Some(Err(error)) = update.ledger.map(|it| it.close(changes.digests(&catalog))) {
        message(format_args!(
            "{}: note: not compacted: {}",
            args.ledger.label(),
            causes(&error.into())
        ));
    }
    message(report::summary(&changes, args.dry_run));
    Ok(if changes.failed() > 0 {
        Status::Failed
    } else {
        Status::Success
    })
}

fn replace(args: &Args, mut file: Output, text: &[u8]) -> anyhow::Result<()> {
    file.write_all(text)?;
    file.finish()?;
    for signature in detached::beside(&args.manifest) {
        let signature = quote_path(signature.name());
        message(format_args!("{signature}: now out of date; sign again"));
    }
    Ok(())
}

struct Loaded<'a> {
    located: LocatedManifest,
    style: ManifestStyle<'a>,
    written: Option<SystemTime>,
}

/// Reads and parses the manifest, and learns how it is written.
fn load<'a>(args: &'a Args, destination: &Destination) -> anyhow::Result<Loaded<'a>> {
    let (path, name) = (&args.manifest, quote_path(&args.manifest));
    let named = Assumed::of_name(path);
    // Pass `-a` to the parser only if the manifest's name and a digest's length would not imply it,
    // as for SHA-512/256. Otherwise the unlabelled lines of other algorithms in a mixed manifest
    // would count as damaged.
    let options = ParseOptions {
        assumed: args.algorithm.filter(|it| !named.covers(**it)).into(),
        path: Some(path),
        is_in_bag: BagDeclaration::beside(path)
            .with_context(|| name.to_string())?
            .is_some(),
    };
    let (bytes, written) = read(args, destination, options).with_context(|| name.to_string())?;
    let manifest = Manifest::parse(bytes, options);
    for DamagedLine { line, damage } in &manifest.damage {
        message(format_args!("{name}: line {line}: {damage}"));
    }
    let needs_default = args.create && manifest.is_empty() && named.single().is_none();
    let algorithm = args
        .algorithm
        .or(Algorithm::Sha256.computable().filter(|_| needs_default));
    let style = ManifestStyle::of(&manifest, options, algorithm);
    let location = Location::new(Input::Path(path.into()));
    Ok(Loaded {
        style: style.with_context(|| format!("{name}: not updated"))?,
        located: LocatedManifest { location, manifest },
        written,
    })
}

/// Returns the manifest's bytes and its modification time.
fn read(
    args: &Args,
    destination: &Destination,
    options: ParseOptions<'_>,
) -> anyhow::Result<(Vec<u8>, Option<SystemTime>)> {
    match destination.earlier()? {
        Some(file) => {
            let written = file.file().metadata()?.modified().ok();
            Ok((source::read_manifest(file, None, options)?, written))
        }
        None if destination.is_stdout() => bail!("this is standard output, which gets the report"),
        None if args.manifest.exists() => bail!("not a regular file"),
        None if args.create => Ok((Vec::new(), None)),
        None => bail!("No such file or directory; --create starts a manifest"),
    }
}

fn unwritable(error: Unwritable) -> anyhow::Error {
    match error {
        Unwritable::Name(name) => anyhow!(
            "{}: no line in its form would be read back as this name; rename or --exclude it",
            quote(&name)
        ),
        Unwritable::Whole => {
            anyhow!("with the new lines it would be read as another format, or as damaged")
        }
    }
}

/// Returns the error for a manifest of which no file matches. It suggests the other algorithms
/// with the same digest length.
fn no_match_error(manifest: &Manifest, style: &ManifestStyle<'_>) -> anyhow::Error {
    if manifest.is_empty() {
        return anyhow!(
            "it lists no file that could show this to be its folder; give --create or --force"
        );
    }
    let others: Vec<_> = (others_of_same_len(*style.algorithms[0]).map(|it| it.name())).collect();
    let question = match &others[..] {
        [] => String::new(),
        _ => format!(", or is the algorithm {} (-a)", others.join(" or ")),
    };
    anyhow!(
        "no listed file matches, other than empty ones. Is this the wrong folder (-C), is a disk \
         not mounted{question}? --force goes on all the same"
    )
}
