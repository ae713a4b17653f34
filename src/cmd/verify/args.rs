//! The flags of `verify`, and the meaning of its operands.
//!
//! The operands depend on the mode: the first is usually a manifest, but with `--expect` it is the
//! file to check. [`Args::request`] sorts that out, and checks the rules that clap does not.

use std::ffi::{OsStr, OsString};
use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::{bail, ensure};
use clap::builder::NonEmptyStringValueParser;
use clap::{ArgGroup, ValueHint};

use crate::cmd::common::usage::{exclude, require};
use crate::cmd::common::{size, values};
use crate::cmd::file_selection::FileSelectionArgs;
use crate::cmd::large_files::LargeFileArgs;
use crate::engine::files::verify::Rules;
use crate::engine::hash::Computable;
use crate::engine::io::input::Input;

const USAGE: &str = "\
hashkit verify [OPTIONS] MANIFEST [FILE]...
       hashkit verify [OPTIONS] MANIFEST --tree DIR
       hashkit verify [OPTIONS] --manifests MANIFEST...
       hashkit verify [OPTIONS] --search DOCUMENT FILE...
       hashkit verify [OPTIONS] --signed FILE... --pubkey KEY
       hashkit verify [OPTIONS] --expect DIGEST [FILE]
       hashkit verify [OPTIONS] --tree-digest --expect DIGEST DIR";

const AFTER_HELP: &str = "\
Each entry gives a line, such as NAME: OK, FAILED or MISSING, or else an error on standard error.
It reads lists from GNU and BSD tools, OpenSSL, gpg, xxhsum, PowerShell, certutil, Maven, OCI and
npm; SFV; the formats of Debian, the BSD ports, Gentoo, hashdeep, Python wheels, Git LFS and BagIt;
GitHub's release JSON; and what any --format or --part-size writes. A signature is checked only
with --pubkey.

Examples:
  hashkit verify SHA256SUMS
      Check every entry
  hashkit verify SHA256SUMS app.tar.gz
      Check one download, which must be listed
  hashkit verify SHA256SUMS app.tar.gz --pubkey release.asc
      Check who signed the list first
  hashkit verify --signed app.tar.gz --pubkey release.asc
      Check a download that has a signature of its own beside it
  curl -fsSL \"$URL\" | hashkit verify SHA256SUMS --name app.tar.gz --pass | tar xz
      Check a pipe against the entry for one name
  hashkit verify --search release-notes.md app.tar.gz
      Find its digest in a document of any kind
  hashkit verify --expect \"$DIGEST\" app.tar.gz
      Check against a pinned digest
  hashkit verify --allow-weak --expect \"crc64nvme:$VALUE\" backup.tar
      Check against the checksum that S3 reports
  hashkit verify --beside --manifests */SHA256SUMS
      Check the files beside each manifest
  hashkit verify DIR/SHA256SUMS --tree DIR
      Also find the files that were added
  curl -fsSL \"$URL\" | hashkit verify --expect \"$DIGEST\" --pass | tar xz
      Unpack only what has matched

Exit status:
  0  Everything asked for was checked and matched
  1  A file is FAILED, MISSING, ADDED or MOVED, or the signature is bad or by no given key
  2  A check could not be made: a damaged line, no entry, a bad DIGEST, a FILE that is not listed,
     an unreadable file or key, no signature, names that may be those of another folder. This
     outranks 1";

#[derive(clap::Args)]
#[command(override_usage = USAGE, after_long_help = AFTER_HELP)]
// Each required flag has a group to itself, because clap waives a `requires` that names a flag
// once a conflicting flag is given: `--moved --expect DIGEST` would pass without `--tree`.
#[command(
    group = ArgGroup::new("with_files_from").arg("files_from"),
    group = ArgGroup::new("with_pubkey").arg("pubkey"),
    group = ArgGroup::new("with_tree").arg("tree"),
    group = ArgGroup::new("with_tree_digest").arg("tree_digest"),
)]
pub struct Args {
    /// The file of checksums, or - for standard input. With --expect or --signed, the file to check
    #[arg(value_hint = ValueHint::FilePath)]
    manifest: Option<OsString>,

    /// Check just these files. Each must be listed, by its path or by a unique base name
    #[arg(value_name = "FILE", value_hint = ValueHint::FilePath)]
    files: Vec<OsString>,

    /// Check the one FILE, or standard input, against the entry for NAME
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["manifests", "beside", "search", "expect", "tree", "tree_digest", "files_from"])]
    pub name: Option<PathBuf>,

    /// Take every operand as a manifest, as in --manifests *.sha256
    #[arg(long, conflicts_with = "pass")]
    manifests: bool,

    /// Take each manifest's names as relative to its own folder
    ///
    /// They are then printed with that folder in front. FILEs and --tree stay relative to the
    /// working folder.
    #[arg(long, conflicts_with_all = ["directory", "expect", "search"])]
    pub beside: bool,

    /// Look for each FILE's digest anywhere in MANIFEST, which may be any text
    ///
    /// This is for release notes, download pages, lock files and recipes. It proves that the
    /// document vouches for the bytes, under whatever name. An empty FILE never passes.
    #[arg(long, conflicts_with_all = ["manifests", "tree", "allow_weak", "allow_unchecked"])]
    #[arg(conflicts_with_all = LargeFileArgs::IDS)]
    pub search: bool,

    /// Check one file, or standard input, against DIGEST instead of a manifest
    ///
    /// DIGEST is hex or base64, with or without a label as in sha256:HEX, "SHA256: HEX" or
    /// crc32c:BASE64. In a Subresource Integrity list, the strongest algorithm decides, and any of
    /// its values may match.
    // A digest may be untrusted input. `--expect --help` must treat `--help` as the digest, and not
    // exit 0.
    #[arg(long, value_name = "DIGEST", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = [
        "manifests", "search", "pubkey", "signature", "max_manifest", "allow_unchecked", "files_from",
    ])]
    expect: Option<OsString>,

    /// Also report as ADDED all that lies under DIR, is not a folder and is not listed
    ///
    /// --exclude, --include, --gitignore and --files-from limit what counts as ADDED, and never
    /// hide a listed file. A .gitignore is obeyed only if it is listed and matches.
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    #[arg(conflicts_with_all = ["expect", "pass"])]
    pub tree: Option<PathBuf>,

    /// With --tree, report a missing file that has turned up under another name as MOVED
    ///
    /// This hashes the added files. The exit status is still 1.
    #[arg(long, requires = "with_tree")]
    pub moved: bool,

    /// Check DIR against --expect DIGEST, as printed by `hashkit sha256 --tree-digest DIR`
    #[arg(long, conflicts_with = "pass", conflicts_with_all = LargeFileArgs::IDS)]
    tree_digest: bool,

    /// With --tree-digest, let a link's text be all that counts, even if it leaves the tree
    #[arg(long, hide_short_help = true, requires = "with_tree_digest")]
    pub links: bool,

    /// Copy the input to standard output once it has matched, to gate a pipe
    ///
    /// Nothing is written otherwise. The input waits in an unlinked file in $TMPDIR, and results go
    /// to standard error.
    #[arg(long, conflicts_with = "files_from")]
    pub pass: bool,

    /// The algorithm of digests that have no label
    ///
    /// Otherwise a manifest's name tells it, as B2SUMS and app.zip.sha3-256 do, or else the length
    /// chooses among MD5, SHA-1 and SHA-2. blake2b stands for any length.
    #[arg(short, long, value_parser = values::manifest_algorithm())]
    pub algorithm: Option<Computable>,

    /// Pass over files that do not exist, but fail if that leaves nothing to check
    #[arg(long)]
    pub ignore_missing: bool,

    /// Accept MD5, SHA-1, a CRC or xxHash for a file that has no stronger digest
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

    #[command(flatten)]
    pub choice: FileSelectionArgs,

    /// The names of --files-from end in NUL
    #[arg(short, long, requires = "with_files_from")]
    zero: bool,

    /// Take every operand as a download with a detached signature of its own, by --pubkey
    ///
    /// Each is read once, in little memory. No manifest is involved.
    #[arg(long, requires = "with_pubkey", help_heading = "Signatures")]
    #[arg(conflicts_with_all = [
        "name", "manifests", "beside", "search", "expect", "tree", "tree_digest", "algorithm",
        "allow_weak", "allow_unchecked", "max_manifest",
    ])]
    #[arg(conflicts_with_all = LargeFileArgs::IDS)]
    pub signed: bool,

    #[command(flatten)]
    pub signature: SignatureArgs,

    #[command(flatten)]
    pub large_files: LargeFileArgs,
}

#[derive(clap::Args)]
#[command(next_help_heading = "Signatures")]
pub struct SignatureArgs {
    /// Require that KEY signed the manifest, before anything is hashed
    ///
    /// KEY is a public key of OpenPGP, minisign, signify or SSH, or one in PEM, as for OpenSSL and
    /// cosign: a file, or the key itself. This may repeat, and any one key will do. The signature is
    /// the one in the manifest, else that of --signature, else MANIFEST.minisig, .sig, .asc, .gpg,
    /// .sign, .sigstore.json, .sigstore or .bundle.
    // An ASCII-armoured key begins with hyphens. And `--pubkey --help` must treat `--help` as the
    // key, and not exit 0.
    #[arg(long, value_name = "KEY", value_hint = ValueHint::FilePath, allow_hyphen_values = true)]
    pub pubkey: Vec<OsString>,

    /// The detached signature, if it does not lie beside what it signs
    #[arg(long, value_name = "FILE", value_hint = ValueHint::FilePath, requires = "with_pubkey")]
    pub signature: Option<OsString>,

    /// The namespace that an SSH signature must be for [default: file]
    #[arg(long, value_name = "NAME", requires = "with_pubkey", value_parser = NonEmptyStringValueParser::new())]
    pub namespace: Option<String>,
}

impl SignatureArgs {
    /// Fails if `--signature` is given for several manifests, or if a key or signature would share
    /// stdin with another input. `documents` is how many manifests must be signed, and `operands`
    /// are the run's other inputs.
    fn validate(&self, documents: usize, operands: &[&Input]) -> anyhow::Result<()> {
        ensure!(
            self.signature.is_none() || documents == 1,
            "--signature covers one manifest or file; with several, each needs its own beside it"
        );
        let own = self.pubkey.iter().chain(&self.signature);
        let readers = own
            .map(Input::from_operand)
            .filter(Input::drains_stdin)
            .count();
        ensure!(
            readers == 0 || (readers == 1 && !operands.iter().any(|it| it.drains_stdin())),
            "a key or a signature cannot share standard input with anything else"
        );
        Ok(())
    }
}

/// The mode of a run, with its operands.
pub enum Request<'a> {
    Expect {
        digest: &'a OsStr,
        file: Input,
    },
    TreeDigest {
        digest: &'a OsStr,
        folder: PathBuf,
    },
    Search {
        document: Input,
        files: Vec<Input>,
    },
    Signed {
        files: Vec<Input>,
    },
    /// If `files` is empty and there is no `--files-from`, every entry is checked.
    Manifests {
        manifests: Vec<Input>,
        files: Vec<Input>,
    },
}

impl Args {
    /// Works out the mode and its operands, or fails if the flags and operands do not fit together.
    pub(super) fn request(&self) -> anyhow::Result<Request<'_>> {
        let first = self
            .manifest
            .as_ref()
            .map_or(Input::Stdin, Input::from_operand);
        let mut files: Vec<Input> = self.files.iter().map(Input::from_operand).collect();
        if self.signed {
            let is_only_listed = self.manifest.is_none() && self.choice.list_input().is_some();
            files.splice(..0, (!is_only_listed).then_some(first));
            return self.signed_request(files);
        }
        if let Some(name) = &self.name {
            ensure!(
                !name.as_os_str().is_empty(),
                "--name is empty; was a variable unset?"
            );
            ensure!(
                files.len() <= 1,
                "--name is for one FILE, or standard input"
            );
            files.resize(1, Input::Stdin);
        }
        let mut manifests = vec![first.clone()];
        if self.manifests {
            manifests.append(&mut files);
        }
        exclude(
            self.tree.is_some(),
            "--tree",
            &[(!files.is_empty(), "a FILE")],
        )?;
        self.validate_beside(&manifests)?;
        let mut operands: Vec<&Input> = manifests.iter().chain(&files).collect();
        self.validate_choice(&operands)?;
        let list = self.choice.list_input();
        operands.extend(&list);
        self.signature.validate(manifests.len(), &operands)?;
        ensure!(
            !self.search || !files.is_empty() || list.is_some(),
            "--search needs a DOCUMENT and at least one FILE; - is standard input"
        );
        (self.large_files).refuse_loading_with(self.pass, "--pass")?;
        if self.tree_digest {
            return self.tree_digest_request();
        }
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
            !(first.drains_stdin() && files.iter().any(Input::drains_stdin)),
            "the manifest and a FILE cannot both come from standard input"
        );
        Ok(match self.search {
            true => Request::Search {
                document: first,
                files,
            },
            false => Request::Manifests { manifests, files },
        })
    }

    fn signed_request(&self, files: Vec<Input>) -> anyhow::Result<Request<'_>> {
        let (mut operands, list): (Vec<&Input>, _) =
            (files.iter().collect(), self.choice.list_input());
        self.validate_choice(&operands)?;
        ensure!(
            !self.pass || files.len() == 1,
            "--pass copies one input, so it needs one FILE"
        );
        ensure!(
            files.iter().filter(|it| it.drains_stdin()).count() <= 1,
            "standard input can be read only once"
        );
        ensure!(
            self.signature.signature.is_some() || !files.contains(&Input::Stdin),
            "--signed needs a FILE, or --signature for standard input"
        );
        operands.extend(&list);
        let documents = if list.is_some() {
            usize::MAX
        } else {
            files.len()
        };
        self.signature.validate(documents, &operands)?;
        Ok(Request::Signed { files })
    }

    fn validate_beside(&self, manifests: &[Input]) -> anyhow::Result<()> {
        let is_stream =
            |it: &Input| *it == Input::Stdin || it.name().metadata().is_ok_and(|it| !it.is_file());
        require(
            !(self.beside && manifests.iter().any(is_stream)),
            "--beside cannot be combined with a manifest that is not a file in a folder",
        )
    }

    /// Whether only the files named as operands or in `--files-from` are checked, instead of every
    /// entry.
    pub(super) fn names_files(&self) -> bool {
        let has_files = self.name.is_some() || (!self.manifests && !self.files.is_empty());
        self.tree.is_none() && (has_files || self.choice.list_input().is_some())
    }

    /// Returns the second operand, which is the manifest if the user swapped the first two.
    pub(super) fn second_operand(&self) -> Option<Input> {
        self.files
            .first()
            .filter(|_| !self.manifests)
            .map(Input::from_operand)
    }

    pub(super) fn rules(&self) -> Rules {
        Rules {
            allow_weak: self.allow_weak,
            allow_unchecked: self.allow_unchecked,
            ignore_missing: self.ignore_missing,
            part_len: self.large_files.part_size,
        }
    }

    /// Reads all the names from `--files-from`. An empty list is an error, since it is more likely
    /// a mistake than a request to check nothing.
    pub(super) fn listed_names(&self) -> anyhow::Result<Option<Vec<PathBuf>>> {
        let Some(list) = self.choice.name_list(self.zero)? else {
            return Ok(None);
        };
        let names: Vec<PathBuf> = list.collect::<anyhow::Result<_>>()?;
        ensure!(!names.is_empty(), "--files-from: the list names no file");
        Ok(Some(names))
    }

    fn validate_choice(&self, operands: &[&Input]) -> anyhow::Result<()> {
        let (has_tree, list) = (self.tree.is_some(), self.choice.list_input());
        (self.choice).require_walk(has_tree || self.tree_digest, "--tree or --tree-digest")?;
        ensure!(
            !(list.is_some_and(|list| list.drains_stdin())
                && operands.iter().any(|it| it.drains_stdin())),
            "the list of --files-from and an operand cannot both come from standard input"
        );
        ensure!(
            !(self.tree_digest && self.choice.gitignore),
            "--tree-digest cannot be combined with --gitignore, since an added .gitignore could \
             hide itself and its neighbours; use --exclude"
        );
        Ok(())
    }

    fn tree_digest_request(&self) -> anyhow::Result<Request<'_>> {
        let here = self.choice.directory.as_ref().map(|_| OsStr::new("."));
        match (&self.expect, self.manifest.as_deref().or(here)) {
            (Some(digest), Some(folder)) if folder != "-" && self.files.is_empty() => {
                let folder = folder.into();
                Ok(Request::TreeDigest { digest, folder })
            }
            _ => bail!("--tree-digest needs --expect DIGEST and one DIR; see --help"),
        }
    }
}
