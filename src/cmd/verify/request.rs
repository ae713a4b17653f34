//! Works out what the operands of `verify` mean.
//!
//! They depend on the mode: the first is usually a manifest, but with `--expect` it is the file to
//! check. [`Args::request`] sorts that out, and checks the rules that clap does not.

use std::ffi::OsStr;
use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::{bail, ensure};

use super::args::{Args, SignatureArgs};
use crate::cmd::common::usage::{exclude, require};
use crate::engine::files::verify::Bag;
use crate::engine::formats::manifest::bag::DECLARATION;
use crate::engine::io::input::Input;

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
    Bag {
        folder: PathBuf,
    },
    /// If `files` is empty and there is no `--files-from`, every entry is checked.
    Manifests {
        manifests: Vec<Input>,
        files: Vec<Input>,
    },
}

impl Request<'_> {
    /// Returns the FILE operands.
    pub fn files(&self) -> &[Input] {
        match self {
            Self::Search { files, .. } | Self::Signed { files } | Self::Manifests { files, .. } => {
                files
            }
            Self::Expect { .. } | Self::TreeDigest { .. } | Self::Bag { .. } => &[],
        }
    }
}

impl Args {
    /// Works out the mode and its operands, or fails if the flags and operands do not fit together.
    pub(super) fn request(&self) -> anyhow::Result<Request<'_>> {
        let first = self
            .manifest
            .as_ref()
            .map_or(Input::Stdin, Input::from_operand);
        let mut files: Vec<Input> = self.files.iter().map(Input::from_operand).collect();
        let is_summary_on_stdout = self.audit.summary.as_ref().is_some_and(|it| it == "-");
        exclude(
            self.pass,
            "--pass",
            &[(is_summary_on_stdout, "--summary -")],
        )?;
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
        let has_own_mode =
            self.search || self.tree_digest || self.expect.is_some() || self.manifests;
        if !has_own_mode && first != Input::Stdin && first.name().is_dir() {
            return self.bag_request(first.name().into());
        }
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

    /// A bag says for itself what is to be checked, so few flags apply.
    fn bag_request(&self, folder: PathBuf) -> anyhow::Result<Request<'_>> {
        self.validate_choice(&[])?;
        let others = [
            (self.name.is_some(), "--name"),
            (!self.files.is_empty(), "a FILE"),
            (self.choice.list_input().is_some(), "--files-from"),
            (self.choice.directory.is_some(), "-C"),
            (self.beside, "--beside"),
            (self.strip_prefix.is_some(), "--strip-prefix"),
            (self.tree.is_some(), "--tree"),
            (self.pass, "--pass"),
            (self.algorithm.is_some(), "-a"),
            (self.ignore_missing, "--ignore-missing"),
            (self.allow_unchecked, "--allow-unchecked"),
            (self.large_files.part_size.is_some(), "--part-size"),
            (!self.signature.pubkey.is_empty(), "--pubkey"),
        ];
        exclude(folder.join(DECLARATION).exists(), "a bag", &others)?;
        ensure!(
            !self
                .audit
                .outputs()
                .any(|path| Bag::has_in_payload(&folder, path)),
            "a ledger or a summary under the bag's data/ folder would make it invalid"
        );
        Ok(Request::Bag { folder })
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
