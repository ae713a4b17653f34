//! `--pubkey` and `--signature`: checks that one of the given keys signed a manifest or document.
//!
//! The engine's [`authenticate`] verifies the signature. This module loads the keys and reports the
//! outcome, and callers go on with only the signed text.

use anyhow::{Context as _, anyhow, ensure};

use super::args::SignatureArgs;
use super::printer::Printer;
use crate::cmd::common::quote::quote;
use crate::cmd::common::{Status, report};
use crate::cmd::name_messages::manifest_name;
use crate::engine::formats::signature::{
    KeyError, NotAuthentic, Placement, SignatureError, SignedText, TrustedKeys, authenticate,
};
use crate::engine::io::input::Input;

/// The trusted keys, and the detached signature if `--signature` names one.
pub struct SignatureGate {
    keys: TrustedKeys,
    signature: Option<Input>,
}

impl SignatureGate {
    /// Loads the keys of `--pubkey`. Returns `None` if there are none, so no signature is required.
    pub fn new(args: &SignatureArgs) -> anyhow::Result<Option<Self>> {
        let mut keys = TrustedKeys::default();
        for operand in &args.pubkey {
            ensure!(
                !operand.is_empty(),
                "--pubkey: the key is empty; was a variable unset?"
            );
            keys.add_operand(operand).or_else(|error| match error {
                // Do not print the operand, which may be the secret key itself.
                KeyError::Secret => Err(anyhow!("--pubkey: {error}")),
                _ => Err(error).context(format!("--pubkey {}", quote(operand.as_encoded_bytes()))),
            })?;
        }
        Ok((!args.pubkey.is_empty()).then(|| Self {
            keys,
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
        let signed = match authenticate(document, origin, self.signature.as_ref(), &self.keys) {
            Ok(signed) => signed,
            Err(NotAuthentic {
                cause,
                signature_file,
            }) => {
                printer.raise(match cause {
                    SignatureError::Refused(_) => Status::Failed,
                    _ => Status::Trouble,
                });
                let subject = match signature_file {
                    Some(file) => format!("{name}: signature {}", manifest_name(&file)),
                    None => name.into_owned(),
                };
                report::error(&anyhow!(cause).context(subject));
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
}
