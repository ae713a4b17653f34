//! `--pubkey`: checks that one of the given keys signed a manifest, or with `--signed` a download.
//!
//! The engine's [`authenticate`] verifies the signature. This module loads the keys and reports the
//! outcome, and callers go on with only the signed text.

use std::ffi::OsStr;
use std::fs::File;

use anyhow::{Context as _, ensure};

use super::args::SignatureArgs;
use super::printer::Printer;
use super::{messages, pass};
use crate::cmd::common::Status;
use crate::cmd::common::quote::quote;
use crate::cmd::name_messages::manifest_name;
use crate::engine::files::verify::{SignatureRule, Verifier};
use crate::engine::formats::signature::{
    Placement, SignatureError, SignedText, TrustedKeys, authenticate,
};
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::io::input::Input;

/// The trusted keys, and the detached signature if `--signature` names one.
pub struct SignatureGate {
    keys: TrustedKeys,
    signature: Option<Input>,
    dispatch: Dispatch,
}

impl SignatureGate {
    /// Loads the keys of `--pubkey`. Returns `None` if there are none, so no signature is required.
    pub fn new(args: &SignatureArgs, dispatch: Dispatch) -> anyhow::Result<Option<Self>> {
        let mut keys = TrustedKeys::default();
        for operand in &args.pubkey {
            ensure!(
                !operand.is_empty(),
                "--pubkey: the key is empty; was a variable unset?"
            );
            keys.add_operand(operand)
                .with_context(|| flag_with(operand))?;
        }
        keys.require_one().with_context(|| match &args.pubkey[..] {
            [only] => flag_with(only),
            _ => "--pubkey".into(),
        })?;
        ensure!(
            args.namespace.is_none() || keys.has_ssh_key(),
            "--namespace is for SSH signatures, and no given key is an SSH key"
        );
        keys.namespace.clone_from(&args.namespace);
        Ok((!args.pubkey.is_empty()).then(|| Self {
            keys,
            dispatch,
            signature: args.signature.as_ref().map(Input::from_operand),
        }))
    }

    /// Verifies `document`, reports who signed it, and returns the signed text. If no given key
    /// signed it, this reports why, fails the run and returns `None`.
    pub fn admit(
        &self,
        document: Vec<u8>,
        origin: &Input,
        printer: &mut Printer,
    ) -> anyhow::Result<Option<SignedText>> {
        let name = manifest_name(origin);
        let signed = match authenticate(
            document,
            origin,
            self.signature.as_ref(),
            &self.keys,
            self.dispatch,
        ) {
            Ok(signed) => signed,
            Err(failure) => {
                printer.raise(match failure.cause {
                    SignatureError::Refused(_) => Status::Failed,
                    _ => Status::Trouble,
                });
                printer.say(format_args!(
                    "{name}: {}",
                    messages::not_authentic(&failure)
                ))?;
                return Ok(None);
            }
        };
        for signer in &signed.signers {
            printer.say(format_args!("{name}: good signature by {signer}"))?;
        }
        if let Placement::Embedded {
            has_unsigned_text, ..
        } = signed.placement
        {
            if has_unsigned_text {
                printer.say(format_args!(
                    "{name}: note: the text outside the signed part is ignored"
                ))?;
            }
            if self.signature.is_some() {
                printer.say(format_args!(
                    "{name}: note: it holds its own signature, so --signature was not used"
                ))?;
            }
        }
        Ok(Some(signed))
    }

    /// Checks each of `files` against its own signature. If `is_passed`, there is a single file, and
    /// a temporary copy of it is returned.
    pub fn check_files(
        &self,
        files: &[Input],
        is_passed: bool,
        verifier: &mut Verifier<'_>,
    ) -> anyhow::Result<Option<File>> {
        let (keys, signature, options) = (&self.keys, self.signature.as_ref(), verifier.schedule);
        let rule = SignatureRule { keys, signature };
        if let ([file], true) = (files, is_passed) {
            let (finding, spool) = pass::spool(|copy| rule.check_and_copy(file, options, copy))?;
            verifier.report(&finding)?;
            return Ok(Some(spool));
        }
        for file in files {
            verifier.report(&rule.check(file, options))?;
        }
        Ok(None)
    }
}

/// Returns `--pubkey OPERAND` for a message, without an operand that may be a secret.
fn flag_with(operand: &OsStr) -> String {
    match messages::may_be_secret(operand.as_ref()) {
        true => "--pubkey".into(),
        false => format!("--pubkey {}", quote(operand.as_encoded_bytes())),
    }
}
