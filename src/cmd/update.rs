//! `hashkit update`: the flags, the report, and replacing the manifest.

use std::io::{self, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context as _, anyhow, bail, ensure};
use clap::ValueHint;

use super::choice::ChoiceArgs;
use super::common::output::Output;
use super::common::quote::{quote, quote_path};
use super::common::{Context, Status, report, values};
use super::digests::results::Results;
use super::large_files::checkpoints_beside;
use crate::engine::checkpoints;
use crate::engine::hash::{Algorithm, Computable};
use crate::engine::input::Input;
use crate::engine::manifest::{DamagedLine, Manifest, ParseOptions, source};
use crate::engine::output::{Claims, Delivery, Destination};
use crate::engine::signature::detached;
use crate::engine::stop::Stop;
use crate::engine::tree::{LinkPolicy, OwnFiles, Walker};
use crate::engine::update::{Changes, Form, ListedContent, UpdateRules, has_witness};

const AFTER_HELP: &str = "\
Each change gives a line, NAME: ADDED, CHANGED or PRUNED. The manifest keeps its algorithm, style,
line ends, comments and order. It is replaced in one step, and only if nothing went wrong.

Examples:
  hashkit update SHA256SUMS
      Add the files under the working folder that are not listed yet
  hashkit update SHA256SUMS -C archive --prune --dry-run
      Show what has come and gone, and change nothing
  hashkit update SHA256SUMS docs --rehash
      Accept the edits under docs

Exit status:
  0  The manifest is up to date, or with --dry-run could be brought up to date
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

    /// Drop the entries under each DIR that no longer exist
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

    /// Record links as -r --links does, which is the default if the manifest has one
    #[arg(long)]
    links: bool,

    /// The algorithm, where the manifest leaves it unclear
    ///
    /// This is needed for sha512-224 and sha512-256 without labels, and for a manifest that has
    /// several algorithms or no digest.
    #[arg(short, long, value_parser = values::algorithm(Computable::all()))]
    algorithm: Option<Computable>,

    /// Print no line for a file that is ADDED
    #[arg(long)]
    quiet: bool,

    #[command(flatten)]
    choice: ChoiceArgs,

    /// The names of --files-from end in NUL
    #[arg(short, long)]
    zero: bool,
}

pub fn run(args: Args, context: &Context) -> anyhow::Result<Status> {
    let name = quote_path(&args.manifest);
    let untouched = || format!("{name}: not updated");
    let (filter, operands) = (args.choice.filter()?, args.operands()?);
    let (destination, manifest) = load(&args).with_context(|| name.to_string())?;
    for DamagedLine { line, damage } in &manifest.damage {
        report::message(format_args!("{name}: line {line}: {damage}"));
    }
    let form = Form::of(&manifest, args.algorithm).with_context(untouched)?;
    let open = || Output::open(destination, Delivery::DurableIfUnchanged, &Stop::never());
    let replacement = (!args.dry_run).then(open).transpose()?;

    let mut results = Results::new()?;
    let walker = Walker {
        filter,
        links: match form.has_links || args.links {
            true => LinkPolicy::Keep,
            false => LinkPolicy::FollowToFiles,
        },
        own_files: own_files(&args.manifest, &results),
    };
    let rules = UpdateRules {
        prune: args.prune,
        rehash: args.rehash,
    };
    let changes = args.choice.within(|| {
        let progress = context.progress();
        let options = context.schedule_options(progress.meter());
        if !args.force && !has_witness(&manifest, options) {
            return Err(no_witness(&manifest, &form).context(untouched()));
        }
        let operands: Vec<_> = operands.iter().map(|path| args.resolve(path)).collect();
        Ok(Changes::find(
            &manifest, &form, &operands, &walker, rules, options,
        ))
    })?;

    for path in &changes.passed_over {
        let name = quote_path(path);
        report::message(format_args!("{name}: passed over: not a regular file"));
    }
    for (path, error) in &changes.faults {
        results.explain(&Input::Path(path.clone()), error)?;
    }
    ensure!(changes.faults.is_empty(), untouched());
    print_changes(&changes, args.quiet, &mut results)?;
    results.finish()?;
    if let Some(mut replacement) = replacement.filter(|_| !changes.is_empty()) {
        replacement.write_all(&changes.apply(&manifest, &form))?;
        replacement.finish()?;
        for signature in detached::beside(&args.manifest) {
            let signature = quote_path(signature.name());
            report::message(format_args!("{signature}: now out of date; sign again"));
        }
    }
    report::message(summary(&changes, args.dry_run));
    Ok(Status::Success)
}

impl Args {
    /// An empty path is the working folder.
    fn operands(&self) -> anyhow::Result<Vec<PathBuf>> {
        let Some(list) = self.choice.name_list(self.zero)? else {
            ensure!(
                !self.zero,
                "--zero has a meaning only with --files-from; see --help"
            );
            return Ok(match self.folders.is_empty() {
                true => vec![PathBuf::new()],
                false => self.folders.clone(),
            });
        };
        self.folders.iter().cloned().map(Ok).chain(list).collect()
    }

    fn resolve(&self, operand: &Path) -> PathBuf {
        match operand.as_os_str().is_empty() {
            true => PathBuf::new(),
            false => self.choice.resolve_path(operand),
        }
    }
}

/// The claim comes first, so that any later change to the file is noticed.
fn load(args: &Args) -> anyhow::Result<(Destination, Manifest)> {
    let path = &args.manifest;
    ensure!(
        path != "-",
        "the manifest is replaced, so it must be a file"
    );
    let destination = Claims::new([]).path(path)?;
    let file = match destination.earlier()? {
        Some(file) => file,
        None if destination.is_stdout() => bail!("this is standard output, which gets the report"),
        None if path.exists() => bail!("not a regular file"),
        None => bail!("No such file or directory; make it with `hashkit sha256 -r`"),
    };
    // Any other -a would turn the unlabelled lines of a mixed manifest into damage.
    let needs_saying = |it: &Computable| Algorithm::from_digest_len(it.digest_len()) != Some(**it);
    let options = ParseOptions {
        assumed: args.algorithm.filter(needs_saying),
        path: Some(path),
    };
    let bytes = source::read_manifest(file, None, options)?;
    Ok((destination, Manifest::parse(bytes, options)))
}

fn own_files(manifest: &Path, results: &Results) -> OwnFiles {
    let mut own_files = OwnFiles::default();
    own_files.add_open(results.output.file());
    own_files.add_path(manifest);
    if let Some(path) = checkpoints_beside(&Input::Path(manifest.into()))
        && checkpoints::format::is_at(&path)
    {
        own_files.add_path(&path);
    }
    for signature in detached::beside(manifest) {
        own_files.add_path(signature.name());
    }
    own_files
}

fn no_witness(manifest: &Manifest, form: &Form) -> anyhow::Error {
    if manifest.is_empty() {
        return anyhow!("it lists no file that could show this to be its folder; give --force");
    }
    let is_twin = |other: &Computable| {
        *other != form.algorithm && other.digest_len() == form.algorithm.digest_len()
    };
    let twin = Computable::all().find(is_twin);
    let twin = twin.map(|twin| format!(", or is the algorithm {} (-a)", twin.name()));
    anyhow!(
        "no listed file matches. Is this the wrong folder (-C), is a disk not mounted{}? \
         --force goes on all the same",
        twin.unwrap_or_default()
    )
}

fn print_changes(changes: &Changes<'_>, quiet: bool, results: &mut Results) -> io::Result<()> {
    let describe = |content: &ListedContent| match content {
        ListedContent::Digest(_, digest) => digest.to_string(),
        ListedContent::Link(target) => format!("a link to {}", quote(target)),
    };
    for edit in &changes.edits {
        let name = edit.entry.name;
        let Some((old, new)) = edit.old_content().zip(edit.content.as_ref()) else {
            results.verdict(name, "PRUNED")?;
            continue;
        };
        results.verdict(name, "CHANGED")?;
        let (name, old, new) = (quote(name), describe(&old), describe(new));
        results.say(format_args!("{name}: changed\n  was {old}\n  now {new}"))?;
    }
    let mut shown = changes.additions.iter().filter(|_| !quiet);
    shown.try_for_each(|(name, _)| results.verdict(name, "ADDED"))
}

fn summary(changes: &Changes<'_>, is_dry_run: bool) -> String {
    let pruned = (changes.edits.iter())
        .filter(|edit| edit.content.is_none())
        .count();
    let (added, changed) = (changes.additions.len(), changes.edits.len() - pruned);
    let mut summary = format!("{added} added, {changed} changed, {pruned} pruned");
    if changes.missing > 0 {
        summary += &format!("; {} missing, which --prune drops", changes.missing);
    }
    if is_dry_run {
        summary += "; this was a dry run";
    }
    summary
}
