//! The sum commands: drop-ins for GNU's `sha256sum` and its siblings, with some flags of our own.
//!
//! This file defines the flags that they share, and picks the mode. Printing and `-c` are in
//! [`super::file_digests`], and [`tee`] and [`tree_digest`] are the other two modes. [`cksum`] and
//! [`b2sum`] add flags that choose the algorithm, one of which is [`length`]. [`getopt`] makes the
//! option parsing and its errors match GNU's.

pub mod b2sum;
pub mod cksum;
mod getopt;
mod length;
mod tee;
mod tree_digest;

use std::ffi::OsString;
use std::path::PathBuf;

use clap::ValueHint;

pub use getopt::GnuOptions;

use super::common::usage::{exclude, require};
use super::common::{Context, Status};
use super::file_digests::args::{CheckArgs, FileArgs, PrintArgs, Verbosity};
use super::file_digests::{gnu_check, print};
use super::large_files::LargeFileArgs;
use crate::engine::files::gnu_check::ListRules;
use crate::engine::formats::manifest::decode_hex;
use crate::engine::formats::manifest::gnu::{DigestSyntax, OneFunction};
use crate::engine::formats::manifest::writer::{DigestFormat, LineLayout};
use crate::engine::hash::Computable;
use crate::engine::io::input::Input;
use crate::engine::schedule::DigestSpec;

const AFTER_HELP: &str = "\
GNU's options may be shortened to a prefix that is unique among them. --check fails on a damaged
entry, but like GNU's only warns about other lines; `hashkit verify` is stricter, and reads more forms.

The examples show sha256 and sha384; the other sum commands work alike.

Examples:
  hashkit sha256 FILE
      Print a file's digest
  hashkit sha256 -r DIR > SHA256SUMS
      Make a manifest of a tree
  hashkit sha256 -r -C DIR --links --exclude '*.tmp' > SHA256SUMS
      The same with names relative to DIR, its links, and no *.tmp
  hashkit sha256 --tree-digest --no-names DIR
      Print one digest for a whole folder
  hashkit sha256 -c --quiet SHA256SUMS
      Check a manifest, and show only what differs
  hashkit sha384 --format sri --no-names app.js
      Make an integrity attribute
  hashkit sha256 --save-checkpoints SUMS.checkpoints *.iso > SUMS
      Let `hashkit verify SUMS` check each large file on every core
  hashkit md5 --part-size 8M FILE
      Print the ETag of a multipart upload to S3
  tar c DIR | hashkit sha256 --tee a.tar.sha256 > a.tar
      Hash a stream on its way to a file

Exit status:
  0  Every file was read, and with --check every checksum matched
  1  Anything else";

#[derive(clap::Args, Default)]
#[command(args_override_self = true, after_long_help = AFTER_HELP)]
pub struct Args {
    #[command(flatten)]
    files: FileArgs,

    #[command(flatten)]
    print: PrintArgs,

    /// Print one digest for each folder: the id of its tree in git (sha256 and sha1 only)
    ///
    /// It covers names, contents, links and the executable bit, but not times, owners or empty
    /// folders. .git is left out. A link that leaves the tree needs -L or --links.
    /// `hashkit verify --tree-digest` checks it.
    #[arg(long, help_heading = "Printing")]
    #[arg(conflicts_with_all = ["recursive", "check", "tee"])]
    #[arg(conflicts_with_all = LargeFileArgs::IDS)]
    tree_digest: bool,

    /// Mark each name with *, as for a binary file. The digest is the same
    #[arg(short, long, overrides_with = "text", help_heading = "Printing")]
    binary: bool,

    /// Mark each name with a space, which is the default
    #[arg(short, long, overrides_with = "binary", help_heading = "Printing")]
    text: bool,

    /// Copy standard input to standard output, and write its digest line to SUMFILE
    #[arg(long, value_name = "SUMFILE", value_hint = ValueHint::FilePath, help_heading = "Printing")]
    #[arg(conflicts_with_all = ["check", "recursive", "directory", "files_from"])]
    tee: Option<PathBuf>,

    #[command(flatten)]
    check: CheckArgs,

    #[command(flatten)]
    large_files: LargeFileArgs,
}

/// Makes the arguments that clap would produce for some files and no flags.
impl From<Vec<OsString>> for Args {
    fn from(files: Vec<OsString>) -> Self {
        Self {
            files: FileArgs::of(files),
            ..Self::default()
        }
    }
}

impl Args {
    /// Applies GNU's rules for combining its options, in GNU's order and with its exact messages.
    /// `text_with_tag` is the message for `--text` where lines are tagged, as `is_tagged` says.
    fn validate_as_gnu(&self, is_tagged: bool, text_with_tag: &str) -> anyhow::Result<()> {
        let check = self.check.check;
        for (is_misuse, message) in [
            (
                check && self.print.zero,
                "the --zero option is not supported when verifying checksums",
            ),
            (
                check && self.print.tag,
                "the --tag option is meaningless when verifying checksums",
            ),
            (
                check && (self.binary || self.text),
                "the --binary and --text options are meaningless when verifying checksums",
            ),
        ] {
            require(!is_misuse, message)?;
        }
        self.check.require_check(false)?;
        require(!(is_tagged && self.text), text_with_tag)
    }
}

/// GNU's message for `--text` with `--tag`, in every command but `cksum`.
const TEXT_WITH_TAG: &str = "--tag does not support --text mode";

/// Runs a command that has one fixed algorithm, such as `sha256sum`.
pub fn run(algorithm: Computable, args: Args, context: &Context) -> anyhow::Result<Status> {
    args.validate_as_gnu(args.print.tag, TEXT_WITH_TAG)?;
    let mut syntax = OneFunction::new(algorithm.label(), algorithm.digest_len(), &decode_hex);
    let spec = DigestSpec::unkeyed(algorithm, &[], context.dispatch);
    run_spec(spec, &mut syntax, &args, context)
}

/// Does the work of any sum command, once GNU's options have been checked. `syntax` is for `-c`.
fn run_spec(
    mut spec: DigestSpec,
    syntax: &mut dyn DigestSyntax,
    args: &Args,
    context: &Context,
) -> anyhow::Result<Status> {
    let large_files = &args.large_files;
    require(
        !large_files.has_checkpoints() || spec.functions().all(|it| it.resumable().is_some()),
        "checkpoints exist only for MD5, SHA-1 and SHA-2",
    )?;
    large_files.refuse_loading_with(args.tee.is_some(), "--tee")?;
    exclude(
        large_files.part_size.is_some(),
        "--part-size",
        &[
            (
                args.check.check,
                "--check; `hashkit verify` checks part digests",
            ),
            (
                args.print.format == Some(DigestFormat::Raw),
                "--format raw, which has no place for the count",
            ),
            (
                args.print.format == Some(DigestFormat::Sri),
                "--format sri, which has no place for the count",
            ),
        ],
    )?;
    spec.part_len = large_files.part_size;
    spec.checkpoints = large_files.open([], args.tee.as_deref().as_slice())?;
    let status = run_mode(&spec, syntax, args, context)?;
    large_files.finish(spec.checkpoints)?;
    Ok(status)
}

fn run_mode(
    spec: &DigestSpec,
    syntax: &mut dyn DigestSyntax,
    args: &Args,
    context: &Context,
) -> anyhow::Result<Status> {
    let (files, print) = (&args.files, &args.print);
    let is_walking = print.recursive || args.tree_digest;
    (files.choice).require_walk(is_walking, "--recursive or --tree-digest")?;
    require(
        is_walking || !print.links,
        "--links has a meaning only with --recursive or --tree-digest",
    )?;

    if args.check.check {
        return gnu_check::run(
            spec,
            syntax,
            files,
            list_rules(&args.check),
            args.check.verbosity(),
            context,
        );
    }

    let layout = if args.binary {
        LineLayout::Binary
    } else {
        LineLayout::Text
    };
    let style = args.print.style(layout)?;
    if args.tree_digest {
        return tree_digest::run(spec, style, files, print, context);
    }
    let Some(sum_file) = &args.tee else {
        return print::run(spec, style, files, print, context);
    };
    require(
        files.inputs(false) == [Input::Stdin],
        "--tee cannot be combined with a FILE, since it reads standard input",
    )?;
    tee::run(spec, style, sum_file, context)
}

fn list_rules(args: &CheckArgs) -> ListRules {
    let verbosity = args.verbosity();
    ListRules {
        ignore_missing: args.ignore_missing,
        strict: args.strict,
        lines_to_name: if verbosity == Verbosity::Warn {
            u64::MAX
        } else {
            0
        },
        stdin_is_taken: false,
        checks_links: true,
    }
}
