//! The flags that the sum commands and the keyed hashes share, and the rules for combining them.
//!
//! [`FileArgs`] says what to read, [`PrintArgs`] how to print digests, and [`CheckArgs`] how to
//! check them. A command must flatten all three, since their clap conflicts name each other's
//! flags.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::ensure;
use clap::builder::PossibleValue;
use clap::{ValueEnum, ValueHint};

use crate::cmd::common::usage::{UsageError, exclude};
use crate::cmd::file_selection::FileSelectionArgs;
use crate::engine::files::tree::operands::Operand;
use crate::engine::formats::manifest::writer::{DigestFormat, LineLayout, LineStyle};
use crate::engine::io::input::Input;
use crate::engine::io::output::{Claims, OutputError};
use crate::engine::io::root::Root;

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Printing")]
pub struct PrintArgs {
    /// Hash the regular files under each folder, sorted by path
    ///
    /// Links to files are followed. A link to a folder needs -L or --links if it leaves the tree,
    /// and otherwise draws a note, as do FIFOs, sockets and devices. The file that standard output
    /// points to is left out. With -C and no FILE, all of that folder is hashed.
    #[arg(short, long)]
    pub recursive: bool,

    /// With -r, record each link's target, for --check and `hashkit verify`
    ///
    /// The line is #hashkit-link "NAME" "TARGET". A link to a file that is not listed otherwise
    /// gets that file's digest too. With --tree-digest, a link's text is all that counts, even
    /// for one that leaves the tree.
    #[arg(long)]
    pub links: bool,

    /// Write BSD-style lines, which name the algorithm: LABEL (name) = DIGEST
    #[arg(long, conflicts_with = "no_names")]
    pub tag: bool,

    /// Print the digest alone, to capture it in a variable
    #[arg(long)]
    pub no_names: bool,

    /// How to write each digest [default: hex]
    #[arg(long, value_name = "FORMAT")]
    pub format: Option<DigestFormat>,

    /// End lines with NUL and do not escape names, for a program to read
    ///
    /// The names of --files-from then end in NUL too.
    #[arg(short, long)]
    pub zero: bool,
}

impl ValueEnum for DigestFormat {
    fn value_variants<'a>() -> &'a [Self] {
        &[
            Self::Hex,
            Self::Base64,
            Self::Base64Url,
            Self::Sri,
            Self::Raw,
            Self::Json,
        ]
    }

    fn to_possible_value(&self) -> Option<PossibleValue> {
        let (name, help) = match self {
            Self::Hex => ("hex", "Lower-case hexadecimal"),
            Self::Base64 => ("base64", "Standard base64, with padding"),
            Self::Base64Url => (
                "base64url",
                "Base64 with - and _, and no padding, for URLs and JWTs",
            ),
            Self::Sri => ("sri", "ALGORITHM-BASE64, for Subresource Integrity and npm"),
            Self::Raw => ("raw", "The digest's bytes, with no name or line end"),
            Self::Json => ("json", "One object a line, with path, algorithm and digest"),
        };
        Some(PossibleValue::new(name).help(help))
    }
}

impl PrintArgs {
    /// Returns the line style that the flags ask for, or fails if they contradict each other.
    /// `untagged` is the layout to use without `--tag` or `--no-names`.
    pub fn style(&self, untagged: LineLayout) -> anyhow::Result<LineStyle> {
        let format = self.format.unwrap_or(DigestFormat::Hex);
        exclude(
            self.tag,
            "--tag",
            &[(
                !format.fits_tagged_line(),
                "a --format other than hex, base64 or base64url",
            )],
        )?;
        exclude(
            format == DigestFormat::Raw,
            "--format raw",
            &[(self.zero, "--zero")],
        )?;
        exclude(
            format == DigestFormat::Json,
            "--format json",
            &[(self.no_names, "--no-names")],
        )?;
        exclude(
            self.links && self.recursive,
            "--links",
            &[
                (self.no_names, "--no-names"),
                (format == DigestFormat::Raw, "--format raw"),
            ],
        )?;
        let layout = match (self.tag, self.no_names) {
            (true, _) => LineLayout::Tagged,
            (_, true) => LineLayout::DigestAlone,
            _ => untagged,
        };
        let terminator = if self.zero { 0 } else { b'\n' };
        Ok(LineStyle {
            format,
            layout,
            terminator,
        })
    }
}

#[derive(clap::Args, Default)]
#[command(next_help_heading = "Checking")]
pub struct CheckArgs {
    /// Read each FILE as a list of checksums, and check the files that it names
    // It also rules out `--tag` and `--zero`, but the sum commands must say so in GNU's words.
    #[arg(short, long, conflicts_with_all = ["recursive", "no_names", "format", "files_from"])]
    pub check: bool,

    /// Pass over listed files that do not exist, as when only some were downloaded
    #[arg(long)]
    pub ignore_missing: bool,

    /// Print no line for a file that is OK
    #[arg(long, overrides_with_all = ["status", "warn"])]
    quiet: bool,

    /// Print no results, and let the exit status tell
    #[arg(long, overrides_with_all = ["quiet", "warn"])]
    status: bool,

    /// Fail on any improperly formatted line, and not only on a damaged entry
    #[arg(long)]
    pub strict: bool,

    /// Name each improperly formatted line
    #[arg(short, long, overrides_with_all = ["quiet", "status"])]
    warn: bool,
}

/// How much a check prints. Each level prints all that the one before it does, and more.
#[derive(Clone, Copy, PartialEq, PartialOrd)]
pub enum Verbosity {
    Status,
    Quiet,
    Normal,
    Warn,
}

impl CheckArgs {
    pub fn verbosity(&self) -> Verbosity {
        match self {
            Self { status: true, .. } => Verbosity::Status,
            Self { quiet: true, .. } => Verbosity::Quiet,
            Self { warn: true, .. } => Verbosity::Warn,
            _ => Verbosity::Normal,
        }
    }

    /// Fails, in GNU's words, if a flag that only affects `--check` was given without it. With
    /// `has_other_results`, as for `hmac --verify`, `--quiet` and `--status` are allowed.
    pub fn require_check(&self, has_other_results: bool) -> anyhow::Result<()> {
        let flags = [
            (self.ignore_missing, "--ignore-missing"),
            (self.status && !has_other_results, "--status"),
            (self.warn, "--warn"),
            (self.quiet && !has_other_results, "--quiet"),
            (self.strict, "--strict"),
        ];
        match flags.iter().find(|(given, _)| *given && !self.check) {
            Some((_, flag)) => Err(UsageError(format!(
                "the {flag} option is meaningful only when verifying checksums"
            ))
            .into()),
            None => Ok(()),
        }
    }
}

#[derive(clap::Args, Default)]
pub struct FileArgs {
    /// The files to read. With none, or for -, standard input is read
    #[arg(value_name = "FILE", value_hint = ValueHint::AnyPath)]
    files: Vec<OsString>,

    #[command(flatten)]
    pub choice: FileSelectionArgs,
}

impl FileArgs {
    pub fn of(files: Vec<OsString>) -> Self {
        let choice = FileSelectionArgs::default();
        Self { files, choice }
    }

    /// Returns the FILE operands, or stdin if there are none and no other flag says what to read.
    /// `takes_folders` is whether the mode walks directories, as `-r` does.
    pub fn inputs(&self, takes_folders: bool) -> Vec<Input> {
        if self.defaults_to_stdin(takes_folders) {
            return vec![Input::Stdin];
        }
        self.files.iter().map(Input::from_operand).collect()
    }

    /// Whether stdin is read because nothing was named, as opposed to being named as `-`.
    pub fn defaults_to_stdin(&self, takes_folders: bool) -> bool {
        self.names_nothing() && !self.means_whole_folder(takes_folders)
    }

    /// Returns [`Self::inputs`], with each path resolved against `root`.
    pub fn located(&self, root: &Root, takes_folders: bool) -> Vec<Input> {
        let inputs = self.inputs(takes_folders).into_iter();
        inputs.map(|input| root.locate_input(input)).collect()
    }

    /// Returns the FILE operands as they were typed, leaving out empty ones.
    pub fn typed(&self) -> Vec<PathBuf> {
        self.files
            .iter()
            .filter(|it| !it.is_empty())
            .map(PathBuf::from)
            .collect()
    }

    /// Returns everything to hash: [`Self::located`], or the whole `-C` directory if nothing was
    /// named, and then the names from `--files-from` as they arrive.
    pub fn operands<'r>(
        &self,
        root: &'r Root,
        takes_folders: bool,
        end_in_nul: bool,
    ) -> anyhow::Result<impl Iterator<Item = anyhow::Result<Operand>> + use<'r>> {
        let inputs = self.located(root, takes_folders);
        if let Some(list) = self.choice.list_input() {
            ensure!(
                !(list.drains_stdin() && inputs.iter().any(Input::drains_stdin)),
                "the list of --files-from and a FILE cannot both come from standard input"
            );
            let mut claims = Claims::new([&list]);
            ensure!(
                !claims.reads_stderr() && !matches!(claims.stdout(), Err(OutputError::IsInput)),
                "the list of --files-from is also an output, so this would read what it writes"
            );
        }
        let whole = self.means_whole_folder(takes_folders);
        let typed = inputs.into_iter().map(Operand::Named);
        let typed = typed.chain(whole.then_some(Operand::Root));
        let listed = self.choice.name_list(end_in_nul)?.into_iter().flatten();
        let listed = listed.map(|name| Ok(Operand::Named(Input::Path(root.locate(name?)))));
        Ok(typed.map(Ok).chain(listed))
    }

    fn names_nothing(&self) -> bool {
        self.files.is_empty() && self.choice.list_input().is_none()
    }

    /// Whether the whole `-C` directory is meant, as in `-r -C DIR` with no FILE.
    fn means_whole_folder(&self, takes_folders: bool) -> bool {
        takes_folders && self.names_nothing() && self.choice.directory.is_some()
    }
}
