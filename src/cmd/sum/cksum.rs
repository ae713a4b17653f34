//! `hashkit cksum`: a drop-in for GNU's, with more algorithms, and several of them from one read.
//!
//! This file turns `-a` and GNU's output options into the settings that every sum command has.

use std::ffi::OsString;

use anyhow::ensure;
use clap::ArgAction;
use clap::builder::TypedValueParser;

use super::length::{self, LengthArgs};
use crate::cmd::common::usage::{exclude, require};
use crate::cmd::common::values::one_of;
use crate::cmd::common::{Context, Status, report};
use crate::engine::formats::manifest::cksum::{CksumSyntax, Family};
use crate::engine::formats::manifest::decimal::{DecimalFields, DecimalLine};
use crate::engine::formats::manifest::writer::DigestFormat;
use crate::engine::hash::{Algorithm, Computable};
use crate::engine::schedule::DigestSpec;

// Scripts, and GNU's own tests, find GNU's algorithms by looking for the lines of --help that start
// with two spaces and a letter. So no other line here may start like that.
const AFTER_HELP: &str = "\
GNU's algorithms:
  sysv      As sum -s: a checksum in decimal, and the size in blocks of 512 bytes
  bsd       As sum -r: a checksum in decimal, and the size in blocks of 1024 bytes
  crc       The default: POSIX's CRC in decimal, and the size in bytes
  crc32b    The CRC-32 of zip and gzip in decimal, and the size in bytes
  md5       As md5sum
  sha1      As sha1sum
  sha2      With -l; or write sha224, sha256, sha384 or sha512
  sha3      With -l; or write sha3-224, sha3-256, sha3-384 or sha3-512
  blake2b   As b2sum
  sm3       The Chinese standard GB/T 32905

Further algorithms:
    crc32, crc32c, crc64nvme      The CRCs of SFV files and object stores, in hex or base64
    xxh32, xxh64, xxh3, xxh128    As xxhsum
    sha512-224, sha512-256        SHA-512 with another initial value, truncated

The CRCs, sums, xxHash, MD5 and SHA-1 detect damage, but a file can be forged to match them.
--check takes the algorithm from each line's label, and needs -a for lines that have none. GNU's
options may be shortened to a prefix that is unique among them.

Examples:
    hashkit cksum -a sha3 -l 256 FILE
        Print a file's SHA3-256 digest
    hashkit cksum -a crc64nvme --base64 backup.tar
        Print the checksum that S3 reports
    hashkit cksum -a md5,sha1,sha256 -r archive > CHECKSUMS
        Read each file once, and write a line for each algorithm
    hashkit cksum -c CHECKSUMS
        Check every line

Exit status:
  0  Every file was read, and with --check every checksum matched
  1  Anything else";

#[derive(clap::Args, Default)]
#[group(skip)]
#[command(after_long_help = AFTER_HELP)]
#[command(
    mut_arg("length", |flag| flag.help("The digest's length: 224, 256, 384 or 512 for sha2 and sha3, and a multiple of 8 up to 512 for blake2b")),
    mut_arg("tag", |flag| flag.help("Write BSD-style lines, which is the default: LABEL (name) = DIGEST")),
)]
pub struct Args {
    /// The algorithm, or several with commas between them [default: crc]
    #[arg(short, long, value_name = "NAME", value_delimiter = ',', action = ArgAction::Set)]
    #[arg(value_parser = Choice::parser(), allow_hyphen_values = true)]
    algorithm: Vec<Choice>,

    #[command(flatten)]
    length: LengthArgs,

    /// Say on standard error which kernel computes each algorithm
    #[arg(long)]
    debug: bool,

    #[command(flatten)]
    common: super::Args,

    /// Write lines as sha256sum does, which do not name the algorithm: DIGEST  name
    #[arg(long, overrides_with = "tag", help_heading = "Printing")]
    untagged: bool,

    /// Write digests in base64. The algorithms that print decimal ignore this
    #[arg(long, conflicts_with = "format", help_heading = "Printing")]
    base64: bool,

    /// Write the bytes of one file's digest, and nothing else
    #[arg(long, conflicts_with_all = ["format", "recursive", "files_from"], help_heading = "Printing")]
    raw: bool,
}

impl From<Vec<OsString>> for Args {
    fn from(files: Vec<OsString>) -> Self {
        Self {
            common: files.into(),
            ..Self::default()
        }
    }
}

/// One value of `-a`.
#[derive(Clone, Copy, PartialEq)]
struct Choice {
    family: Family,
    /// Whether it prints the traditional line, with a checksum in decimal.
    is_decimal: bool,
}

impl Choice {
    const DEFAULT: Self = Self::decimal(Algorithm::PosixCrc);

    const fn decimal(algorithm: Algorithm) -> Self {
        Self {
            family: Family::Single(algorithm.computable().unwrap()),
            is_decimal: true,
        }
    }

    /// Returns each name with its meaning. GNU's come first.
    fn all() -> impl Iterator<Item = (&'static str, Self)> {
        let digest = |family| Self {
            family,
            is_decimal: false,
        };
        let of_gnu = [
            ("bsd", Self::decimal(Algorithm::BsdSum)),
            ("sysv", Self::decimal(Algorithm::SysvSum)),
            ("crc", Self::DEFAULT),
            ("crc32b", Self::decimal(Algorithm::Crc32)),
            ("sha2", digest(Family::Sha2)),
            ("sha3", digest(Family::Sha3)),
            ("blake2b", digest(Family::Blake2b)),
        ];
        let singles = Computable::usual().filter(|it| it.has_label() && **it != Algorithm::Blake2b);
        of_gnu
            .into_iter()
            .chain(singles.map(move |it| (it.name(), digest(Family::Single(it)))))
    }

    fn parser() -> impl TypedValueParser<Value = Self> {
        one_of(Self::all(), |(name, _)| name).map(|(_, choice)| choice)
    }
}

pub fn run(mut args: Args, context: &Context) -> anyhow::Result<Status> {
    let algorithms = args.algorithms()?;
    args.validate_as_gnu()?;
    args.validate_additions(algorithms.len() > 1)?;

    let mut spec = DigestSpec::unkeyed(algorithms[0], &algorithms[1..], context.dispatch);
    if args.debug {
        report_kernels(&spec, context);
    }
    let (is_decimal, print) = (args.is_decimal(), &mut args.common.print);
    if args.raw {
        // GNU accepts -z with --raw, though there is no line for it to end.
        (print.format, print.zero) = (Some(DigestFormat::Raw), false);
    } else if args.base64 {
        print.format = Some(DigestFormat::Base64);
    }
    let is_taggable = print.format.is_none_or(DigestFormat::fits_tagged_line);
    print.tag = (print.tag && !args.raw) || (is_taggable && !args.untagged && !print.no_names);
    if is_decimal && print.format != Some(DigestFormat::Raw) {
        let fields = match print.no_names {
            true => DecimalFields::Checksum,
            false if args.common.files.defaults_to_stdin(print.recursive) => {
                DecimalFields::ChecksumAndSize
            }
            false => DecimalFields::All,
        };
        let algorithm = *algorithms[0];
        spec.decimal = Some(DecimalLine { algorithm, fields });
    }
    let families = args.algorithm.iter().map(|choice| choice.family).collect();
    super::run_spec(
        spec,
        &mut CksumSyntax::for_cksum(families),
        &args.common,
        context,
    )
}

impl Args {
    fn choices(&self) -> &[Choice] {
        match &self.algorithm[..] {
            [] => &[Choice::DEFAULT],
            given => given,
        }
    }

    fn is_decimal(&self) -> bool {
        self.choices().iter().any(|choice| choice.is_decimal)
    }

    /// Returns the algorithms that `-a` and `-l` select, each only once. There is at least one.
    fn algorithms(&self) -> anyhow::Result<Vec<Computable>> {
        let length = self.length.parse()?;
        let families = || self.choices().iter().map(|choice| choice.family);
        ensure!(
            length.as_ref().is_none_or(|length| length.bits == 0)
                || families().any(|family| !matches!(family, Family::Single(_))),
            "--length is only supported with --algorithm blake2b, sha2, or sha3"
        );
        let mut algorithms = Vec::new();
        for family in families() {
            ensure!(
                length.is_some()
                    || self.common.check.check
                    || !matches!(family, Family::Sha2 | Family::Sha3),
                "--algorithm={} requires specifying --length 224, 256, 384, or 512",
                family.tag().to_ascii_lowercase()
            );
            let algorithm = length::select(family, length.as_ref())?;
            if !algorithms.contains(&algorithm) {
                algorithms.push(algorithm);
            }
        }
        Ok(algorithms)
    }

    /// Applies GNU's rules for combining its options, in GNU's order and with its exact messages.
    fn validate_as_gnu(&self) -> anyhow::Result<()> {
        let common = &self.common;
        ensure!(
            !(common.check.check && self.algorithm.iter().any(|choice| choice.is_decimal)),
            "--check is not supported with --algorithm={{bsd,sysv,crc,crc32b}}"
        );
        require(
            !(self.base64 && self.raw),
            "--base64 and --raw are mutually exclusive",
        )?;
        common.validate_as_gnu(
            !self.untagged,
            "--text mode is only supported with --untagged",
        )?;
        ensure!(
            !self.raw || common.files.inputs(false).len() == 1,
            "the --raw option is not supported with multiple files"
        );
        Ok(())
    }

    /// Applies the rules for what GNU does not have: our own flags, and several algorithms.
    fn validate_additions(&self, has_several: bool) -> anyhow::Result<()> {
        let common = &self.common;
        let (format, has_parts) = (common.print.format, common.large_files.part_size.is_some());
        if common.check.check {
            return require(
                !(self.algorithm.is_empty() && common.large_files.has_checkpoints()),
                "with --check, checkpoints need -a to name MD5, SHA-1 or SHA-2",
            );
        }
        require(
            !self.is_decimal()
                || !(self.choices().len() > 1
                    || has_parts
                    || format.is_some_and(|it| it != DigestFormat::Raw)),
            "bsd, sysv, crc (the default) and crc32b print only a line in decimal, so they cannot be \
             combined with other algorithms, --format or --part-size; -a crc32 is crc32b as a digest",
        )?;
        exclude(
            has_several,
            "more than one algorithm",
            &[
                (
                    self.untagged,
                    "--untagged, since only a label tells the lines apart",
                ),
                (self.raw || format == Some(DigestFormat::Raw), "raw output"),
                (has_parts, "--part-size"),
                (common.tree_digest, "--tree-digest"),
            ],
        )
    }
}

/// Prints the single-stream kernel of each algorithm, for `--debug`.
fn report_kernels(spec: &DigestSpec, context: &Context) {
    for set in spec.functions().map(|function| function.kernel_set()) {
        if let Some(kernel) = context.dispatch.kernels_of(set).next() {
            report::message(format_args!(
                "using the {} kernel of {}",
                kernel.backend.name(),
                set.name()
            ));
        }
    }
}
