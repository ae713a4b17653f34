//! The flags of `verify`. [`super::request`] works out what the operands mean.

use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::ensure;
use clap::builder::NonEmptyStringValueParser;
use clap::{ArgGroup, ValueHint};

use super::audit::AuditArgs;
use crate::cmd::common::{size, values};
use crate::cmd::file_selection::FileSelectionArgs;
use crate::cmd::large_files::LargeFileArgs;
use crate::engine::files::verify::Rules;
use crate::engine::hash::Computable;
use crate::engine::io::input::Input;

const USAGE: &str = "\
hashkit verify [OPTIONS] MANIFEST [FILE]...
       hashkit verify [OPTIONS] MANIFEST [FOLDER]... --tree DIR
       hashkit verify [OPTIONS] BAG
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
  hashkit verify SUMS -C archive photos/2025 --tree .
      Audit one folder of an archive
  hashkit verify SUMS -C archive --ledger SUMS.ledger --due 30d --duration 4h --quiet
      Read what is due tonight, and tell damage from edits
  hashkit verify SUMS --strip-prefix /srv/archive -C /mnt/copy
      Check a copy by the original's manifest
  hashkit verify BAG
      Check that a BagIt bag is complete and valid
  curl -fsSL \"$URL\" | hashkit verify --expect \"$DIGEST\" --pass | tar xz
      Unpack only what has matched

Exit status:
  0  Everything asked for was checked and matched
  1  A file is FAILED, MISSING, ADDED or MOVED, or the signature is bad or by no given key
  2  A check could not be made: a damaged line, no entry, a bad DIGEST, a FILE that is not listed,
     an unreadable file or key, no signature, names that may be those of another folder. This
     outranks 1
  3  Nothing is wrong so far, but --duration left some files due";

#[derive(clap::Args)]
#[command(override_usage = USAGE, after_long_help = AFTER_HELP)]
// Each required flag has a group to itself, because clap waives a `requires` that names a flag
// once a conflicting flag is given: `--moved --expect DIGEST` would pass without `--tree`.
#[command(
    group = ArgGroup::new("with_files_from").arg("files_from"),
    group = ArgGroup::new("with_due").arg("due"),
    group = ArgGroup::new("with_ledger").arg("ledger").conflicts_with_all(
        ["name", "search", "expect", "tree_digest", "signed", "pass", "part_size"]
    ),
    group = ArgGroup::new("with_pubkey").arg("pubkey"),
    group = ArgGroup::new("with_tree").arg("tree"),
    group = ArgGroup::new("with_tree_digest").arg("tree_digest"),
)]
pub struct Args {
    /// The file of checksums, - for standard input, or a BagIt bag. With --expect or --signed, the
    /// file to check
    #[arg(value_hint = ValueHint::AnyPath)]
    pub manifest: Option<OsString>,

    /// Check just these files, or the entries under these folders
    ///
    /// Each file must be listed, by its path or by a unique base name. With --tree, only the folders
    /// are searched for added files.
    #[arg(value_name = "FILE", value_hint = ValueHint::AnyPath)]
    pub files: Vec<OsString>,

    /// Check the one FILE, or standard input, against the entry for NAME
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    #[arg(conflicts_with_all = ["manifests", "beside", "search", "expect", "tree", "tree_digest", "files_from"])]
    pub name: Option<PathBuf>,

    /// Take every operand as a manifest, as in --manifests *.sha256
    #[arg(long, conflicts_with = "pass")]
    pub manifests: bool,

    /// Take each manifest's names as relative to its own folder
    ///
    /// They are then printed with that folder in front. FILEs and --tree stay relative to the
    /// working folder.
    #[arg(long, conflicts_with_all = ["directory", "expect", "search"])]
    pub beside: bool,

    /// Take the folder PATH off the start of every listed name
    ///
    /// This checks a copy by a manifest that was written for another place. What is left of each
    /// name starts from the working folder, or that of -C.
    #[arg(long, value_name = "PATH", conflicts_with_all = ["expect", "search", "signed", "tree_digest"])]
    pub strip_prefix: Option<PathBuf>,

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
    pub expect: Option<OsString>,

    /// Also report as ADDED all that lies under DIR, is not a folder and is not listed
    ///
    /// --exclude, --include, --gitignore and --files-from limit what counts as ADDED, and never
    /// hide a listed file. A .gitignore is obeyed only if it is listed and matches.
    #[arg(long, value_name = "DIR", value_hint = ValueHint::DirPath)]
    #[arg(conflicts_with_all = ["expect", "pass"])]
    pub tree: Option<PathBuf>,

    /// With --tree, report a missing file that has turned up under another name as MOVED
    ///
    /// This hashes the added files. A folder that moved whole gets one line. The exit status is
    /// still 1.
    #[arg(long, requires = "with_tree")]
    pub moved: bool,

    /// Check DIR against --expect DIGEST, as printed by `hashkit sha256 --tree-digest DIR`
    #[arg(long, conflicts_with = "pass", conflicts_with_all = LargeFileArgs::IDS)]
    pub tree_digest: bool,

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
    pub allow_unchecked: bool,

    /// Refuse a manifest of more than SIZE bytes [default: 2G, or no limit for a regular file]
    #[arg(long, value_name = "SIZE", value_parser = size::parse)]
    pub max_manifest: Option<u64>,

    /// Print no line for a file that is OK
    #[arg(long)]
    pub quiet: bool,

    /// Print one JSON object an entry
    ///
    /// Each has path, status, algorithm, expected and actual.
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
    pub audit: AuditArgs,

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

impl Args {
    /// Returns the files that the command line names for reading, which no output may replace.
    pub(super) fn inputs(&self) -> Vec<Input> {
        let SignatureArgs {
            pubkey, signature, ..
        } = &self.signature;
        let named = self
            .manifest
            .iter()
            .chain(&self.files)
            .chain(pubkey)
            .chain(signature);
        let stdin = self.manifest.is_none().then_some(Input::Stdin);
        named
            .map(Input::from_operand)
            .chain(stdin)
            .chain(self.choice.list_input())
            .collect()
    }

    /// Returns the second operand, which is the manifest if the user swapped the first two.
    pub(super) fn second_operand(&self) -> Option<Input> {
        self.files
            .first()
            .filter(|_| !self.manifests)
            .map(Input::from_operand)
    }

    /// A bag is valid if all its digests match, whatever their algorithms.
    pub(super) fn rules(&self, is_bag: bool) -> Rules {
        Rules {
            allow_weak: self.allow_weak || is_bag,
            checks_every_digest: is_bag,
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
}
