//! The keyed hashes: `hmac`, `siphash` and `highwayhash`.
//!
//! [`hmac`], [`siphash`] and [`highway`] each turn their own flags and a [`key`] into a
//! [`DigestSpec`]. From there the three commands share [`run`], which picks the mode:
//!
//! - Printing a tag for each file, and `-c`, are in [`super::file_digests`].
//! - [`verify_tag`] checks one input against a given tag.
//! - [`lines`] hashes each line, and [`masks`] replaces values in records with their tags. Both use
//!   [`streaming`].

mod endian;
mod highway;
mod hmac;
mod key;
mod lines;
mod masks;
mod siphash;
mod streaming;
mod verify_tag;

use std::ffi::OsString;

use clap::{ArgGroup, Args as _, Command};

pub use highway::{Args as HighwayArgs, run as run_highway};
pub use hmac::{Args as HmacArgs, run as run_hmac};
pub use siphash::{Args as SipHashArgs, run as run_siphash};

use super::common::{Context, GlobalArgs, Status, size};
use super::file_digests::args::{CheckArgs, FileArgs, PrintArgs, Verbosity};
use super::file_digests::{gnu_check, print};
use super::large_files::NoCheckpointArgs;
use super::records::OutputArgs;
use crate::engine::files::gnu_check::ListRules;
use crate::engine::formats::manifest::gnu::OneFunction;
use crate::engine::formats::manifest::writer::LineLayout;
use crate::engine::schedule::DigestSpec;
use key::{Key, KeyArgs, KeyForm};
use masks::{MaskArgs, WHOLE_FILE_FLAGS};

/// Appends the exit statuses, which all three commands share, to a command's closing help text.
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

/// How many malformed lines of a list `--check` reports without `--warn`. A wrong file, given by
/// mistake, should not fill the screen.
const MALFORMED_LINES_NAMED: u64 = 10;
const DEFAULT_MAX_RECORD: u64 = 256 << 20;

#[derive(clap::Args)]
#[command(
    mut_arg("strict", |flag| flag.help("Fail if any line is improperly formatted, as this command always does")),
    mut_arg("links", |flag| flag.hide(true)),
    mut_arg("warn", |flag| flag.help("Name every improperly formatted line, not just the first ten")),
    mut_arg("check", |flag| flag.conflicts_with_all(["tag", "zero"])),
    mut_arg("output", |flag| flag.requires("reads_records").help_heading("Masking")),
    group = ArgGroup::new("reads_records").args(["lines", "field", "kinds", "match_regex"]).multiple(true),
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
    #[arg(long, conflicts_with_all = WHOLE_FILE_FLAGS, help_heading = "Printing")]
    lines: bool,

    /// With --lines or masking, the longest line or record to accept [default: 256M]
    #[arg(long, value_name = "SIZE", value_parser = size::parse, help_heading = "Printing")]
    #[arg(requires = "reads_records")]
    max_record: Option<u64>,

    #[command(flatten)]
    masks: MaskArgs,

    #[command(flatten)]
    output: OutputArgs,

    /// Check one input against TAG, in constant time
    ///
    /// TAG is hex in either case, base64 or base64url, of the full length, perhaps behind a prefix
    /// such as sha256=. Or it is the signature header of a webhook from GitHub, Stripe, Slack,
    /// Shopify or Standard Webhooks, where any one of several signatures may match. The input must
    /// be the signed text, and its timestamp is yours to check.
    // A tag is untrusted input: `--verify --help` must take `--help` as the tag, and not exit 0.
    #[arg(
        long,
        value_name = "TAG",
        allow_hyphen_values = true,
        help_heading = "Checking"
    )]
    #[arg(conflicts_with_all = ["check", "files_from", "recursive", "tag", "no_names", "format", "zero"])]
    verify: Option<OsString>,

    #[command(flatten)]
    check: CheckArgs,

    #[command(flatten)]
    checkpoints: NoCheckpointArgs,
}

/// Loads the key, and runs the mode that `args` select.
///
/// `make_spec` builds the hash function from the key, or from `None` if no key flag was given. It
/// consumes the key, which is therefore zeroed before any input is read.
fn run(
    args: CommonArgs,
    context: &Context,
    make_spec: impl FnOnce(Option<Key>) -> anyhow::Result<DigestSpec>,
) -> anyhow::Result<Status> {
    args.validate()?;
    let style = args.print.style(LineLayout::Text)?;
    let choice = &args.files.choice;
    let inputs = match args.check.check {
        true => args.files.inputs(false),
        false => args.files.located(&choice.root()?, args.print.recursive),
    };
    let all_read: Vec<_> = inputs.iter().cloned().chain(choice.list_input()).collect();
    let key_file = args.key.file();
    let key = args.key.load(&all_read, is_flag)?;
    let stdin_is_taken = key.as_ref().is_some_and(|key| key.is_from_stdin);
    let key_form = key.as_ref().map_or(KeyForm::Other, |key| key.form);
    let spec = make_spec(key)?;
    let verbosity = args.check.verbosity();
    let max_record = args.max_record.unwrap_or(DEFAULT_MAX_RECORD);
    let files = streaming::Files {
        inputs: &inputs,
        key_file,
        output: &args.output,
    };

    if let Some(tag) = args.verify {
        let tag = tag.as_encoded_bytes();
        verify_tag::run(&spec, tag, key_form, inputs, verbosity, context)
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
        let decode = |text: &[u8]| verify_tag::reader(&spec).tag(text).ok();
        let mut syntax = OneFunction::new(&spec.label, spec.len, &decode);
        gnu_check::run(&spec, &mut syntax, &args.files, rules, verbosity, context)
    } else if args.lines {
        lines::run(&spec, style, &files, max_record, context)
    } else if args.masks.is_masking() {
        masks::run(&spec, style, &args.masks, &files, max_record, context)
    } else {
        print::run(&spec, style, &args.files, &args.print, context)
    }
}

/// Whether `text` is a flag of any keyed command, such as `--check`, `--verify=00` or `-rz`.
fn is_flag(text: &[u8]) -> bool {
    let [b'-', name @ ..] = text else {
        return false;
    };
    let commands = [
        HmacArgs::augment_args,
        SipHashArgs::augment_args,
        HighwayArgs::augment_args,
        GlobalArgs::augment_args,
    ];
    let commands = commands.map(|define| define(Command::new("")));
    let flags = || commands.iter().flat_map(Command::get_arguments);
    match name {
        [b'-', long @ ..] => {
            let long = long.split(|&byte| byte == b'=').next();
            flags().any(|flag| flag.get_long().map(str::as_bytes) == long)
        }
        letters => {
            let is_short =
                |&letter| flags().any(|flag| flag.get_short() == Some(char::from(letter)));
            !letters.is_empty() && letters.iter().all(is_short)
        }
    }
}

impl CommonArgs {
    fn validate(&self) -> anyhow::Result<()> {
        self.check.require_check(self.verify.is_some())?;
        self.checkpoints.refuse()?;
        anyhow::ensure!(
            !self.print.links,
            "--links is for the sum commands: a link's line carries no tag, so anyone could forge it"
        );
        (self.files.choice).require_walk(self.print.recursive, "--recursive")?;
        self.masks.validate()
    }
}
