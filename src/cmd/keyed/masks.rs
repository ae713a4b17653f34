//! Masking (`--field`, `--match` and `--match-regex`): copies records, with the selected
//! values replaced by their tags.
//!
//! [`crate::engine::data::masking`] does the work. This file has the flags, refuses combinations
//! that could leave a value unmasked, and reports what was matched.

use std::ffi::OsString;
use std::io::Write;

use anyhow::{anyhow, bail, ensure};
use clap::ValueEnum;
use regex::bytes::{Regex, RegexBuilder};

use super::streaming::{self, Files};
use crate::cmd::common::quote::quote;
use crate::cmd::common::usage::refuse;
use crate::cmd::common::{Context, Status, report};
use crate::cmd::records::{self, FormatArgs, field_name};
use crate::engine::data::masking::Tagger;
use crate::engine::data::masking::mask_writer::{MaskRun, MaskWriter};
use crate::engine::data::masking::masks::{Masks, Tally, UnfitTags};
use crate::engine::data::masking::patterns::{AddressKind, Pattern, Patterns};
use crate::engine::data::records::{
    FieldRequest, FieldSyntax, ReadError, ReadPlan, ReadPurpose, RecordReader,
};
use crate::engine::formats::manifest::writer::LineStyle;
use crate::engine::io::input::{Content, Input};
use crate::engine::schedule::DigestSpec;
use crate::engine::sys::stop::Stop;

const HEADING: &str = "Masking";

/// The clap ids of the flags for hashing whole files, which `--lines` and masking conflict with.
pub const WHOLE_FILE_FLAGS: [&str; 5] = ["files_from", "verify", "check", "recursive", "tag"];
/// The clap ids of the flags for printing one hash a line, which masking conflicts with too.
const LINE_FLAGS: [&str; 2] = ["lines", "no_names"];

#[derive(clap::Args)]
pub struct MaskArgs {
    /// Copy the records, with each value of FIELD replaced by its hash, as a pseudonym
    ///
    /// It needs a format, from a flag or the file's name. FIELD is a name in the header, a number
    /// from 1 if there is no header, a logfmt key, or a JSON path, in which * is every element or
    /// member. For several, write a,b or repeat the flag. The hash is the one that --lines gives the
    /// decoded value. Empty values, nulls and all other bytes stay as they are. A record that does
    /// not fit the format ends the run before it is written.
    #[arg(long, value_name = "FIELD", help_heading = HEADING)]
    #[arg(conflicts_with_all = WHOLE_FILE_FLAGS, conflicts_with_all = LINE_FLAGS)]
    field: Vec<OsString>,

    /// Copy the input, with each address of this KIND replaced by its hash, wherever it stands
    ///
    /// For several, write email,ip or repeat the flag. The hash is the one that --field gives the
    /// same value, once escapes such as %40 are decoded. A count of each kind goes to standard
    /// error. Names and other free text stay as they are.
    #[arg(long = "match", value_enum, value_name = "KIND", value_delimiter = ',', help_heading = HEADING)]
    #[arg(conflicts_with_all = WHOLE_FILE_FLAGS, conflicts_with_all = LINE_FLAGS)]
    kinds: Vec<Kind>,

    /// The same for the first group of each match of REGEX, or else the whole match. Repeatable
    #[arg(long, value_name = "REGEX", value_parser = regex, allow_hyphen_values = true, help_heading = HEADING)]
    #[arg(conflicts_with_all = WHOLE_FILE_FLAGS, conflicts_with_all = LINE_FLAGS)]
    match_regex: Vec<Regex>,

    /// What to do with a JSON or logfmt record that lacks a FIELD [default: error]
    #[arg(long, value_enum, value_name = "ACTION", help_heading = HEADING)]
    missing: Option<Missing>,

    #[command(flatten)]
    format: FormatArgs,
}

#[derive(Clone, Copy, ValueEnum)]
enum Kind {
    Email,
    Ipv4,
    Ipv6,
    Ip,
    Mac,
    Uuid,
}

impl Kind {
    fn addresses(&self) -> &'static [AddressKind] {
        match self {
            Self::Email => &[AddressKind::Email],
            Self::Ipv4 => &[AddressKind::Ipv4],
            Self::Ipv6 => &[AddressKind::Ipv6],
            Self::Ip => &[AddressKind::Ipv4, AddressKind::Ipv6],
            Self::Mac => &[AddressKind::Mac],
            Self::Uuid => &[AddressKind::Uuid],
        }
    }
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Missing {
    /// Stop, naming the file and line
    Error,
    /// Write it. The run still fails if no record had the FIELD
    Keep,
}

fn regex(pattern: &str) -> anyhow::Result<Regex> {
    ensure!(!pattern.is_empty(), "it is empty; was a variable unset?");
    // Let `^` and `$` also match at a line ending inside a record, such as a lone CR.
    Ok(RegexBuilder::new(pattern)
        .multi_line(true)
        .crlf(true)
        .build()?)
}

impl MaskArgs {
    /// Whether `--field`, `--match` or `--match-regex` was given.
    pub fn is_masking(&self) -> bool {
        !(self.field.is_empty() && self.kinds.is_empty() && self.match_regex.is_empty())
    }

    pub fn validate(&self) -> anyhow::Result<()> {
        ensure!(
            self.is_masking() || self.format == FormatArgs::default(),
            "the flags for records and fields have a meaning only with --field, --match or --match-regex; see --help"
        );
        ensure!(
            !self.field.is_empty() || self.missing.is_none(),
            "--missing needs --field, which names the field that may be missing"
        );
        Ok(())
    }

    /// Returns the plan for reading the records, or fails if `--field` could miss values with it.
    fn plan(
        &self,
        inputs: &[Input],
        terminator: u8,
        max_record: u64,
        context: &Context,
    ) -> anyhow::Result<ReadPlan> {
        let fields = self
            .field
            .iter()
            .map(|list| FieldRequest::list(field_name(list)));
        let mut plan = (self.format).plan(
            fields.collect(),
            inputs,
            terminator,
            max_record,
            context.dispatch,
        )?;
        let layout = plan.format.layout;
        if plan.fields.is_empty() {
            // Plain lines with no header are searched as they are. A CR or NUL in them is data, and
            // is not taken as a sign of another line terminator.
            plan.format.guesses_line_end =
                layout.syntax != FieldSyntax::Blanks || layout.has_header;
            plan.purpose = ReadPurpose::Search;
            return Ok(plan);
        }
        plan.purpose = ReadPurpose::Mask;
        plan.allows_absent = self.missing == Some(Missing::Keep);
        let has_numbers = plan.field_names().any(|name| name.number().is_some());
        #[rustfmt::skip]
        let checked = refuse([
            (layout.syntax == FieldSyntax::Blanks && !self.format.words,
             "--field needs the input's format, since a wrong guess would leave values in the clear; give --csv, --tsv, --jsonl, --logfmt, -d CHAR or --words"),
            (layout.has_header && has_numbers,
             "with a header, --field takes names, since only a name that is found proves that the first row is one; for numbers, give --skip-lines 1 in place of -H"),
            (matches!(layout.syntax, FieldSyntax::Delimited(_)) && plan.format.joins_lines(),
             "--field cannot take records of several lines with -d or TSV: all but their first line would stay in the clear"),
            (plan.allows_absent && !layout.syntax.has_keys(),
             "--missing keep needs JSON Lines or logfmt: in a table, a missing field shifts the others"),
        ]);
        checked.map(|()| plan)
    }
}

pub fn run(
    spec: &DigestSpec,
    style: LineStyle,
    args: &MaskArgs,
    files: &Files,
    max_record: u64,
    context: &Context,
) -> anyhow::Result<Status> {
    let plan = &args.plan(files.inputs, style.terminator, max_record, context)?;
    let kinds: Vec<_> = args
        .kinds
        .iter()
        .flat_map(Kind::addresses)
        .copied()
        .collect();
    let patterns = Patterns::new(&kinds, args.match_regex.clone());
    let masks =
        Masks::new(plan, &patterns, style.format, spec.naming()).map_err(|error| match error {
            UnfitTags::Format => {
                anyhow!("masking cannot be combined with --format raw or json: {error}")
            }
            UnfitTags::Delimiter => anyhow!("{error}; choose another --format"),
        })?;
    let tagger = Tagger::new(masks, spec, context.dispatch, context.threads().get());
    let (progress, stop) = (context.progress(), Stop::never());
    let (mut results, mut run) = (files.open_output(context)?, MaskRun::default());
    let mut reader = RecordReader::new(plan, &tagger, context.threads().get());
    for input in files.inputs {
        let mut writer = MaskWriter {
            tagger: &tagger,
            out: &mut results.output,
            run: &mut run,
        };
        let warn = |warning| records::warn(input, plan, warning);
        let outcome = Content::open(input, &stop, progress.meter())
            .map_err(ReadError::from)
            .and_then(|content| reader.read(&content, &mut writer, &warn))
            .and_then(|_| {
                writer
                    .finish()
                    .map_err(|error| ReadError::of_consumer(error, None))
            });
        if let Err(error) = outcome {
            streaming::handle_error(&mut results, input, plan, error)?;
        }
    }
    drop(progress);
    results.output.flush()?;
    report_matches(&patterns, &run.tally);
    if let Some(name) = run
        .tally
        .first_unseen()
        .and_then(|index| plan.field_names().nth(index))
    {
        bail!("no record had the field {name}, so nothing was written; check its spelling");
    }
    Ok(results.finish()?)
}

fn report_matches(patterns: &Patterns, tally: &Tally) {
    let count = |(index, pattern): (usize, Pattern)| match pattern {
        Pattern::Address(kind) => format!("{} {}", tally.matches_of(index), kind.name()),
        Pattern::Regex(regex) => format!(
            "{} of {}",
            tally.matches_of(index),
            quote(regex.as_str().as_bytes())
        ),
    };
    let counts: Vec<_> = patterns.iter().enumerate().map(count).collect();
    if !counts.is_empty() {
        report::message(format_args!("masked {}", counts.join(", ")));
    }
}
