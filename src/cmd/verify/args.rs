//! The flags of `verify`, and what its operands mean.

use std::ffi::{OsStr, OsString};
use std::io::IsTerminal;
use std::path::{Path, PathBuf};

use anyhow::{Context as _, bail, ensure};
use clap::ValueHint;

use crate::cmd::common::quote::quote_path;
use crate::cmd::common::{size, values};
use crate::cmd::digests::args::exclude;
use crate::engine::hash::Computable;
use crate::engine::input::Input;
use crate::engine::verify::{Rules, without_dots};

const USAGE: &str = "\
hashkit verify [OPTIONS] MANIFEST [FILE]...
       hashkit verify [OPTIONS] MANIFEST --tree DIR
       hashkit verify [OPTIONS] --manifests MANIFEST...
       hashkit verify [OPTIONS] --expect DIGEST [FILE]";

const AFTER_HELP: &str = "\
Each entry gives a line, NAME: OK, FAILED, MISSING or ADDED, or else an error on standard error.
Manifests from GNU and BSD tools, OpenSSL, gpg, PowerShell, certutil, Maven, OCI and npm are all
read, in UTF-8 or UTF-16. A PGP signature around one is not checked.

Examples:
  hashkit verify SHA256SUMS
      Check every entry
  hashkit verify SHA256SUMS app.tar.gz
      Check one download, which must be listed
  hashkit verify --expect \"$DIGEST\" app.tar.gz
      Check against a pinned digest
  hashkit verify DIR/SHA256SUMS --tree DIR
      Also find the files that were added
  curl -fsSL \"$URL\" | hashkit verify --expect \"$DIGEST\" --pass | tar xz
      Unpack only what has matched

Exit status:
  0  Everything asked for was checked and matched
  1  A file is FAILED, MISSING or ADDED
  2  A check could not be made: a damaged line, no entry, a bad DIGEST, a FILE that is not listed,
     an unreadable file. This outranks 1";

#[derive(clap::Args)]
#[command(override_usage = USAGE, after_long_help = AFTER_HELP)]
pub struct Args {
    /// The file of checksums, or - for standard input. With --expect, the file to check
    #[arg(value_hint = ValueHint::FilePath)]
    manifest: Option<OsString>,

    /// Check just these files. Each must be listed, by its path or by a unique base name
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    files: Vec<OsString>,

    /// Take every operand as a manifest, as in --manifests *.sha256
    #[arg(long)]
    manifests: bool,

    /// Check one file, or standard input, against DIGEST instead of a manifest
    ///
    /// DIGEST is hex or base64, with or without a prefix as in sha256:HEX or sha384-BASE64.
    // A digest may come from outside, and `--help` as a digest must not exit 0.
    #[arg(long, value_name = "DIGEST", allow_hyphen_values = true)]
    expect: Option<OsString>,

    /// Also report as ADDED all that lies under DIR, is not a folder and is not listed
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    pub tree: Option<PathBuf>,

    /// Copy the input to standard output once it has matched, to gate a pipe
    ///
    /// Nothing is written otherwise. The input waits in an unlinked file in $TMPDIR, and results go
    /// to standard error.
    #[arg(long)]
    pub pass: bool,

    /// Resolve names from DIR, when the manifest was made there
    ///
    /// This applies to FILE and --tree too, but not to MANIFEST.
    #[arg(short = 'C', long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    directory: Option<PathBuf>,

    /// The algorithm of digests that have no label
    ///
    /// The length tells otherwise, so this is needed only for sha512-224 and sha512-256.
    #[arg(short, long, value_parser = values::algorithm(Computable::all()))]
    pub algorithm: Option<Computable>,

    /// Pass over files that do not exist, but fail if that leaves nothing to check
    #[arg(long)]
    pub ignore_missing: bool,

    /// Accept MD5 or SHA-1 for a file that has no SHA-2 digest
    ///
    /// They show accidental damage, but two files can be crafted to share such a digest.
    #[arg(long)]
    allow_weak: bool,

    /// Accept files that are listed with no digest, such as the .pyc files in a wheel's RECORD
    #[arg(long)]
    allow_unchecked: bool,

    /// Refuse a manifest of more than SIZE bytes [default: 2G, or no limit for a regular file]
    #[arg(long, value_name = "SIZE", value_parser = size::parse)]
    pub max_manifest: Option<u64>,

    /// Print no line for a file that is OK
    #[arg(long)]
    pub quiet: bool,

    /// Print one JSON object an entry, with path, status, algorithm, expected and actual
    #[arg(long)]
    pub json: bool,
}

pub enum Request<'a> {
    Expect {
        digest: &'a OsStr,
        file: Input,
    },
    /// With no `files`, every entry is meant.
    Manifests {
        manifests: Vec<Input>,
        files: Vec<Input>,
    },
}

impl Args {
    pub(super) fn request(&self) -> anyhow::Result<Request<'_>> {
        let first = self
            .manifest
            .as_ref()
            .map_or(Input::Stdin, Input::from_operand);
        let mut files: Vec<Input> = self.files.iter().map(Input::from_operand).collect();
        let mut manifests = vec![first.clone()];
        if self.manifests {
            manifests.append(&mut files);
        }
        exclude(self.manifests, "--manifests", &[(self.pass, "--pass")])?;
        exclude(
            self.expect.is_some(),
            "--expect",
            &[
                (self.manifests, "--manifests"),
                (self.max_manifest.is_some(), "--max-manifest"),
                (self.allow_unchecked, "--allow-unchecked"),
            ],
        )?;
        exclude(
            self.tree.is_some(),
            "--tree",
            &[
                (self.expect.is_some(), "--expect"),
                (self.pass, "--pass"),
                (!files.is_empty(), "a FILE"),
            ],
        )?;
        if let Some(digest) = &self.expect {
            ensure!(
                files.is_empty(),
                "--expect checks one FILE, and takes no manifest"
            );
            return Ok(Request::Expect {
                digest,
                file: first,
            });
        }
        if self.manifest.is_none() && std::io::stdin().is_terminal() {
            bail!("give a MANIFEST, or --expect DIGEST; see --help");
        }
        ensure!(
            !self.pass || files.len() == 1,
            "--pass copies one input, so it needs --expect, or a manifest and one FILE"
        );
        ensure!(
            first != Input::Stdin || !files.contains(&Input::Stdin),
            "the manifest and a FILE cannot both come from standard input"
        );
        Ok(Request::Manifests { manifests, files })
    }

    pub(super) fn rules(&self) -> Rules {
        Rules {
            allow_weak: self.allow_weak,
            allow_unchecked: self.allow_unchecked,
            ignore_missing: self.ignore_missing,
        }
    }

    /// Makes the folder of `-C` the working folder.
    pub(super) fn enter_base(&self) -> anyhow::Result<Base<'_>> {
        if let Some(folder) = &self.directory {
            std::env::set_current_dir(folder)
                .with_context(|| format!("-C {}", quote_path(folder)))?;
        }
        Ok(Base(self.directory.as_deref()))
    }
}

/// The folder of `-C` as it was typed, once it has been entered.
pub struct Base<'a>(Option<&'a Path>);

impl Base<'_> {
    pub fn resolve(&self, operand: Input) -> Input {
        match operand {
            Input::Stdin => Input::Stdin,
            Input::Path(path) => Input::Path(self.resolve_path(&path)),
        }
    }

    /// The shell completes `-C dist dist/app.zip`, so take that as `-C dist app.zip`, unless
    /// `dist/dist/app.zip` exists.
    pub fn resolve_path(&self, path: &Path) -> PathBuf {
        let Some(base) = self.0.filter(|_| path.symlink_metadata().is_err()) else {
            return path.to_owned();
        };
        match without_dots(path).strip_prefix(without_dots(base)) {
            Ok(inside) if inside.as_os_str().is_empty() => ".".into(),
            Ok(inside) => inside.to_owned(),
            Err(_) => path.to_owned(),
        }
    }
}
