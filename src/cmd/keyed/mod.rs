//! `hmac`, `siphash` and `highwayhash`. Each turns its flags and a key into a [`Scheme`], and from
//! there on they are one command.

mod copy;
mod endian;
mod highway;
mod hmac;
mod key;
mod lines;
mod masks;
mod siphash;
mod tag;

use std::ffi::OsString;

pub use highway::{Args as HighwayArgs, run as run_highway};
pub use hmac::{Args as HmacArgs, run as run_hmac};
pub use siphash::{Args as SipHashArgs, run as run_siphash};

use super::common::usage::exclude;
use super::common::{Context, Status, size};
use super::digests::args::{CheckArgs, FileArgs, PrintArgs, Verbosity};
use super::digests::{Scheme, check, list};
use super::large_files::NoCheckpointArgs;
use crate::engine::check::ListRules;
use crate::engine::manifest::writer::LineLayout;
use key::{Key, KeyArgs, KeyForm};
use masks::MaskArgs;

/// The end of each command's long help.
macro_rules! after_help {
    ($text:literal) => {
        concat!(
            $text,
            "

Exit status:
  0  Success
  1  A tag did not match, or a file listed for --check does not exist
  2  Anything else: a bad key or tag, an unreadable file, a malformed line"
        )
    };
}
use after_help;

/// A whole file given to `--check` by mistake should not fill the screen.
const MALFORMED_LINES_NAMED: u64 = 10;
const USUAL_MAX_RECORD: u64 = 256 << 20;

#[derive(clap::Args)]
#[command(
    mut_arg("strict", |flag| flag.help("Fail if any line is improperly formatted, as this command always does")),
    mut_arg("links", |flag| flag.hide(true)),
    mut_arg("warn", |flag| flag.help("Name every improperly formatted line, not just the first ten")),
)]
struct CommonArgs {
    #[command(flatten)]
    files: FileArgs,

    #[command(flatten)]
    key: KeyArgs,

    #[command(flatten)]
    print: PrintArgs,

    /// Hash each line by itself, without its LF or CRLF, and print HASH  LINE
    ///
    /// With --no-names this turns identifiers into pseudonyms. With --zero, the input's records
    /// end in NUL too.
    #[arg(long, help_heading = "Printing")]
    lines: bool,

    /// With --lines or masking, the longest line or record to accept [default: 256M]
    #[arg(long, value_name = "SIZE", value_parser = size::parse, help_heading = "Printing")]
    max_record: Option<u64>,

    #[command(flatten)]
    masks: MaskArgs,

    /// Check one input against TAG, in constant time
    ///
    /// TAG is hex in either case or base64, of the full length, perhaps behind a prefix such as
    /// sha256=. Or it is the signature header of a webhook from GitHub, Stripe, Slack, Shopify or
    /// Standard Webhooks, where any one of several signatures may match. The input must be the
    /// signed text, and its timestamp is yours to check.
    // A tag comes from outside, and `--help` as a tag must not exit 0.
    #[arg(
        long,
        value_name = "TAG",
        allow_hyphen_values = true,
        help_heading = "Checking"
    )]
    verify: Option<OsString>,

    #[command(flatten)]
    check: CheckArgs,

    #[command(flatten)]
    checkpoints: NoCheckpointArgs,
}

/// Runs the mode that `args` select, with the scheme that `keyed` makes. `keyed` gets no key if
/// no source of one was named. The key is wiped before any input is read.
fn run(
    args: CommonArgs,
    context: &Context,
    keyed: impl FnOnce(Option<Key>) -> anyhow::Result<Scheme>,
) -> anyhow::Result<Status> {
    args.validate()?;
    let style = args.print.style(LineLayout::Text)?;
    let choice = &args.files.choice;
    let inputs = match args.check.check {
        true => args.files.inputs(false),
        false => args.files.located(&choice.root()?, args.print.recursive),
    };
    let all_read: Vec<_> = inputs.iter().cloned().chain(choice.list_input()).collect();
    let key = args.key.load(&all_read)?;
    let stdin_is_taken = key.as_ref().is_some_and(|key| key.is_from_stdin);
    let key_form = key.as_ref().map_or(KeyForm::Other, |key| key.form);
    let scheme = keyed(key)?;
    let verbosity = args.check.verbosity();
    let max_record = args.max_record.unwrap_or(USUAL_MAX_RECORD);

    if let Some(tag) = args.verify {
        let tag = tag.as_encoded_bytes();
        tag::verify(&scheme, tag, key_form, inputs, verbosity, context)
    } else if args.check.check {
        let rules = ListRules {
            ignore_missing: args.check.ignore_missing,
            strict: true,
            lines_to_name: match verbosity {
                Verbosity::Status => 0,
                Verbosity::Quiet | Verbosity::Normal => MALFORMED_LINES_NAMED,
                Verbosity::Warn => u64::MAX,
            },
            stdin_is_taken,
            checks_links: false,
        };
        let decode = |text: &[u8]| tag::reader(&scheme).tag(text).ok();
        check::run(&scheme, &decode, &args.files, rules, verbosity, context)
    } else if args.lines {
        lines::run(&scheme, style, &inputs, max_record, context)
    } else if args.masks.mode().is_some() {
        masks::run(&scheme, style, &args.masks, &inputs, max_record, context)
    } else {
        list::run(&scheme, style, &args.files, &args.print, context)
    }
}

impl CommonArgs {
    fn validate(&self) -> anyhow::Result<()> {
        let (verify, check) = (self.verify.is_some(), self.check.check);
        self.check.require_check(verify)?;
        self.checkpoints.refuse()?;
        anyhow::ensure!(
            !self.print.links,
            "--links is for the sum commands: a link's line carries no tag, so anyone could forge it"
        );
        (self.files.choice).require_walk(self.print.recursive, "--recursive")?;
        self.files.refuse_list_beside(verify, "--verify")?;
        self.files.refuse_list_beside(check, "--check")?;
        exclude(verify, "--verify", &[(check, "--check")])?;
        let (masks, mask_flag) = (
            self.masks.mode().is_some(),
            self.masks.mode().unwrap_or_default(),
        );
        for (given, mode) in [(self.lines, "--lines"), (masks, mask_flag)] {
            self.files.refuse_list_beside(given, mode)?;
            let others = [
                (verify, "--verify"),
                (check, "--check"),
                (self.print.recursive, "--recursive"),
                (self.print.tag, "--tag"),
            ];
            exclude(given, mode, &others)?;
        }
        exclude(
            masks,
            mask_flag,
            &[(self.lines, "--lines"), (self.print.no_names, "--no-names")],
        )?;
        self.masks.validate()?;
        anyhow::ensure!(
            masks || self.lines || self.max_record.is_none(),
            "--max-record has a meaning only with --lines, --field or --match; see --help"
        );
        if verify || check {
            self.print
                .refuse_beside(if verify { "--verify" } else { "--check" })?;
        }
        Ok(())
    }
}
