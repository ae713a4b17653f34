//! `hashkit update`: parses the flags, loads the manifest, and replaces it with the updated text.
//!
//! [`crate::engine::files::update`] works out the changes, and [`report`] prints them. The manifest
//! is replaced last, so any error before then leaves it as it was.

mod report;

use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use anyhow::{Context as _, anyhow, bail, ensure};
use clap::ValueHint;

use super::common::output::Output;
use super::common::quote::{quote, quote_path};
use super::common::report::message;
use super::common::{Context, Status, values};
use super::file_digests::results::Results;
use super::file_selection::FileSelectionArgs;
use super::name_messages;
use crate::engine::files::catalog::{Catalog, Extent, LocatedManifest, Location, Start};
use crate::engine::files::tree::{LinkPolicy, OwnFiles, Run, Walker};
use crate::engine::files::update::{
    Changes, ManifestStyle, Unwritable, Update, UpdateRules, any_entry_matches,
};
use crate::engine::formats::manifest::{
    Assumed, BagDeclaration, DamagedLine, Manifest, ParseOptions, others_of_same_len, source,
};
use crate::engine::formats::signature::detached;
use crate::engine::hash::Computable;
use crate::engine::io::input::Input;
use crate::engine::io::output::{Claims, Delivery, Destination};
use crate::engine::io::root::Root;
use crate::engine::sys::stop::Stop;

const AFTER_HELP: &str = "\
Each change gives a line, NAME: ADDED, CHANGED, MOVED or PRUNED. The manifest keeps its algorithms,
style, line ends, comments and order. It is replaced in one step, and only if all could be read.

Examples:
  hashkit update SHA256SUMS
      Add the files under the working folder that are not listed yet
  hashkit update SHA256SUMS -C archive --prune --dry-run
      Show what has come and gone, and change nothing
  hashkit update SHA256SUMS docs --rehash
      Accept the edits under docs

Exit status:
  0  The manifest is up to date, or with --dry-run the changes have been listed
  1  The same, but a file that moved with its folder is FAILED, and keeps its old digest
  2  Anything else. The manifest is then as it was";

#[derive(clap::Args)]
#[command(args_override_self = true, after_long_help = AFTER_HELP)]
pub struct Args {
    /// The file of checksums, in a form that the sum commands write
    #[arg(value_hint = ValueHint::FilePath)]
    manifest: PathBuf,

    /// The folders to look under, or single files [default: the working folder, or that of -C]
    #[arg(value_name = "DIR", value_hint = ValueHint::DirPath)]
    folders: Vec<PathBuf>,

    /// Drop the entries under each DIR that no longer exist, and follow files that have moved
    #[arg(long)]
    prune: bool,

    /// Hash the listed files under each DIR again, and take their digests as they are now
    ///
    /// This accepts corruption as readily as an edit, so run `hashkit verify` first.
    #[arg(long)]
    rehash: bool,

    /// Report the changes, and make none
    #[arg(long)]
    dry_run: bool,

    /// Go on even if no listed file matches, which otherwise suggests a wrong folder
    #[arg(long)]
    force: bool,

    /// Take names as relative to the manifest's own folder, as -C with that folder does
    #[arg(long, conflicts_with = "directory")]
    beside: bool,

    /// Record links as -r --links does, which is the default if the manifest has one
    #[arg(long)]
    links: bool,

    /// The algorithm, where the manifest leaves it unclear
    ///
    /// This is needed for digests with no label that neither their length nor the manifest's name
    /// identifies, and for a manifest whose files have different algorithms, or no digest.
    #[arg(short, long, value_parser = values::manifest_algorithm())]
    algorithm: Option<Computable>,

    /// Print no line for a file that is ADDED
    #[arg(long)]
    quiet: bool,

    #[command(flatten)]
    choice: FileSelectionArgs,

    /// The names of --files-from end in NUL
    #[arg(short, long)]
    zero: bool,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Status> {
    let name = quote_path(&args.manifest);
    let untouched = || format!("{name}: not updated");
    let (root, filter) = (args.root()?, args.choice.filter()?);
    let operands = args.operands(&root)?;
    let Loaded {
        destination,
        located,
        options,
        written,
    } = load(&args).with_context(|| name.to_string())?;
    let manifest = &located.manifest;
    for DamagedLine { line, damage } in &manifest.damage {
        message(format_args!("{name}: line {line}: {damage}"));
    }
    let style = ManifestStyle::of(manifest, options, args.algorithm).with_context(untouched)?;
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
    let own_files = OwnFiles::of(Run::Update(&args.manifest));
    let walker =
        Walker::new(root.clone(), filter, links, own_files).with_operands(operands.clone());
    let progress = context.progress();
    let update = Update {
        catalog: &catalog,
        walker: &walker,
        rules: UpdateRules {
            prune: args.prune,
            rehash: args.rehash,
        },
        algorithms: &style.algorithms,
        written,
        options: context.schedule_options(progress.meter()),
    };
    if !args.force && !any_entry_matches(&catalog, update.options) {
        return Err(no_match_error(manifest, &style).context(untouched()));
    }
    ensure!(
        args.force || operands != [PathBuf::new()] || catalog.has_name_under(b""),
        "{name}: not updated: no listed name lies under this folder, so its files would be added as \
         they are; give -C or DIR the folder that was listed, or --force"
    );
    let changes = update.changes(&operands);

    let mut results = Results::new()?;
    report::print_omissions_and_errors(&changes, &mut results)?;
    ensure!(changes.errors.is_empty(), untouched());
    if let Some((name, why)) = changes.first_refused(located.resolver(start, true)) {
        return Err(anyhow!(name_messages::refusal(name, &why, flags)).context(untouched()));
    }
    let text = (!changes.is_empty()).then(|| changes.apply(manifest, &style));
    let text = text
        .transpose()
        .map_err(unwritable)
        .with_context(untouched)?;
    finish(&args, &changes, results, replacement.zip(text))
}

/// Prints the report, and then replaces the manifest. In that order, the manifest stays as it was
/// if the report cannot be written.
fn finish(
    args: &Args,
    changes: &Changes<'_>,
    mut results: Results,
    replacement: Option<(Output, Vec<u8>)>,
) -> anyhow::Result<Status> {
    report::print_changes(changes, args.quiet, &mut results)?;
    results.finish()?;
    if let Some((mut file, text)) = replacement {
        file.write_all(&text)?;
        file.finish()?;
        for signature in detached::beside(&args.manifest) {
            let signature = quote_path(signature.name());
            message(format_args!("{signature}: now out of date; sign again"));
        }
    }
    message(report::summary(changes, args.dry_run));
    Ok(if changes.failed() > 0 {
        Status::Failed
    } else {
        Status::Success
    })
}

impl Args {
    fn root(&self) -> anyhow::Result<Root> {
        match self.manifest.parent().filter(|_| self.beside) {
            Some(folder) if folder == "" => Ok(Root::at(Path::new("."))?),
            Some(folder) => Root::at(folder).with_context(|| quote_path(folder).into_owned()),
            None => self.choice.root(),
        }
    }

    /// Returns the operands as names relative to `root`. An empty name means the whole root.
    fn operands(&self, root: &Root) -> anyhow::Result<Vec<PathBuf>> {
        let list = self.choice.name_list(self.zero)?;
        ensure!(
            list.is_some() || !self.zero,
            "--zero has a meaning only with --files-from; see --help"
        );
        if list.is_none() && self.folders.is_empty() {
            return Ok(vec![PathBuf::new()]);
        }
        let operands = self
            .folders
            .iter()
            .cloned()
            .map(Ok)
            .chain(list.into_iter().flatten());
        operands
            .map(|operand| Ok(root.name_of_operand(&operand?)))
            .collect()
    }
}

struct Loaded<'a> {
    destination: Destination,
    located: LocatedManifest,
    options: ParseOptions<'a>,
    written: Option<SystemTime>,
}

/// Reads and parses the manifest. It is claimed as an output before it is read, so that a change by
/// another process at any later time is detected.
fn load(args: &Args) -> anyhow::Result<Loaded<'_>> {
    let path = &args.manifest;
    ensure!(
        path != "-",
        "the manifest is replaced, so it must be a file"
    );
    let named = Assumed::of_name(path);
    let destination = Claims::new([]).path(path)?;
    let file = match destination.earlier()? {
        Some(file) => file,
        None if destination.is_stdout() => bail!("this is standard output, which gets the report"),
        None if path.exists() => bail!("not a regular file"),
        None => {
            let command = match named.single().and_then(|it| it.computable()) {
                Some(algorithm) if algorithm.is_meant_by_bare_digest() => algorithm.name().into(),
                Some(algorithm) => format!("cksum -a {}", algorithm.name()),
                None => "sha256".into(),
            };
            bail!("No such file or directory; make it with `hashkit {command} -r`")
        }
    };
    // Pass `-a` to the parser only if the manifest's name and a digest's length would not imply it,
    // as for SHA-512/256. Otherwise the unlabelled lines of other algorithms in a mixed manifest
    // would count as damaged.
    let options = ParseOptions {
        assumed: args.algorithm.filter(|it| !named.covers(**it)).into(),
        path: Some(path),
        is_in_bag: BagDeclaration::beside(path)?.is_some(),
    };
    let written = file.file().metadata()?.modified().ok();
    let manifest = Manifest::parse(source::read_manifest(file, None, options)?, options);
    let location = Location::new(Input::Path(path.into()));
    Ok(Loaded {
        destination,
        located: LocatedManifest { location, manifest },
        options,
        written,
    })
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
        return anyhow!("it lists no file that could show this to be its folder; give --force");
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
