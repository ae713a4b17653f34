//! Reads the key from the environment, a file or an argument, and decodes it.
//!
//! No message here holds any part of a key, and no type here implements `Debug`. Buffers are
//! allocated at their full size, since a reallocation would leave a copy that is never zeroed.

use std::ffi::{OsStr, OsString};

use anyhow::{Context as _, anyhow, ensure};
use clap::{ArgGroup, ValueHint};
use zeroize::Zeroizing;

use crate::cmd::common::quote::quote;
use crate::cmd::common::report;
use crate::cmd::common::secret::{self, Secret};
use crate::engine::formats::literals::secret::{WEBHOOK_PREFIX, decode_base64};
use crate::engine::io::input::Input;
use crate::engine::io::text::{has_utf16_bom, strip_line_end, strip_utf8_bom};

const SOURCES: &str = "--key-env, --key-file, --key or --key-hex";
/// The clap ids of the flags in [`SOURCES`].
pub const SOURCE_IDS: [&str; 4] = ["key_env", "key_file", "key", "key_hex"];

// Every source accepts a value with a leading hyphen. Otherwise clap would take such a key for an
// unknown flag, and print it in the error.
#[derive(clap::Args)]
#[command(next_help_heading = "Key (give exactly one source)")]
#[command(group = ArgGroup::new("key_source").args(SOURCE_IDS))]
pub struct KeyArgs {
    /// Take the key from the environment variable NAME, as for a CI secret
    #[arg(long, value_name = "NAME", allow_hyphen_values = true)]
    key_env: Option<OsString>,

    /// Take the key from a file of up to 1 MiB, or from standard input for -
    #[arg(long, value_name = "PATH", value_hint = ValueHint::FilePath, allow_hyphen_values = true)]
    key_file: Option<OsString>,

    /// The key itself. Other users can see it in the process list
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    key: Option<OsString>,

    /// The key in hex. Other users can see it in the process list
    #[arg(long, value_name = "HEX", allow_hyphen_values = true)]
    key_hex: Option<OsString>,

    /// How the key is written [default: raw]
    #[arg(long, value_name = "FORMAT", requires = "key_source")]
    key_format: Option<KeyFormat>,
}

#[derive(Clone, Copy, PartialEq, clap::ValueEnum)]
enum KeyFormat {
    /// The exact bytes
    Raw,
    /// The bytes without a final line end, as for a file made with echo or an editor
    Text,
    /// Hexadecimal; white space is ignored
    Hex,
    /// Base64, base64url, or a whsec_ secret of Standard Webhooks; white space is ignored
    Base64,
    /// The same as base64
    Base64url,
}

pub struct Key {
    bytes: Secret,
    pub is_from_stdin: bool,
    pub form: KeyForm,
}

/// Whether the key is a `whsec_` webhook secret, and how it was read. Stripe and Standard Webhooks
/// both use that prefix, but only the latter's secrets are to be base64-decoded. This lets a failed
/// `--verify` hint at the mix-up.
#[derive(Clone, Copy)]
pub enum KeyForm {
    WebhookSecretAsText,
    WebhookSecretDecoded,
    Other,
}

impl KeyArgs {
    pub fn file(&self) -> Option<Input> {
        self.key_file.clone().map(Input::from_operand)
    }

    /// Reads and decodes the key, or returns `None` if no key flag was given.
    ///
    /// `inputs` are the run's other inputs, which cannot share stdin with the key. `is_flag`
    /// recognises the command's flags, which are refused as a key.
    pub fn load(self, inputs: &[Input], is_flag: fn(&[u8]) -> bool) -> anyhow::Result<Option<Key>> {
        let mut format = self.key_format.unwrap_or(KeyFormat::Raw);
        let mut is_from_stdin = false;
        // clap has checked that at most one source was given.
        let encoded = match (self.key_env, self.key_file, self.key, self.key_hex) {
            (None, None, None, None) => return Ok(None),
            (Some(name), ..) => from_environment(&name)?,
            (_, Some(path), ..) => {
                let file = Input::from_operand(path);
                is_from_stdin = file.is_stdin();
                ensure!(
                    !(is_from_stdin && inputs.iter().any(Input::is_stdin)),
                    "the key and the message cannot both come from standard input"
                );
                from_file(&file, format)?
            }
            (.., Some(text), _) => from_argument(text, is_flag)?,
            (.., Some(hex)) => {
                format = self.key_format.unwrap_or(KeyFormat::Hex);
                ensure!(
                    format == KeyFormat::Hex,
                    "--key-hex allows no other --key-format"
                );
                from_argument(hex, is_flag)?
            }
        };
        let bytes = format.decode(&encoded)?;
        let form = match format {
            _ if !strip_utf8_bom(&encoded).starts_with(WEBHOOK_PREFIX) => KeyForm::Other,
            KeyFormat::Base64 | KeyFormat::Base64url => KeyForm::WebhookSecretDecoded,
            _ => KeyForm::WebhookSecretAsText,
        };
        Ok(Some(Key {
            bytes,
            form,
            is_from_stdin,
        }))
    }
}

impl Key {
    pub fn required(key: Option<Self>) -> anyhow::Result<Self> {
        key.with_context(|| format!("no key was given; use one of {SOURCES}"))
    }

    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// Returns the key as exactly `N` bytes, or all zeros for `--no-key`. `function` names the hash
    /// in the error for a key of another length.
    pub fn of_len<const N: usize>(
        key: Option<Self>,
        no_key: bool,
        function: &str,
    ) -> anyhow::Result<Zeroizing<[u8; N]>> {
        let mut fixed = Zeroizing::new([0; N]);
        if no_key {
            return Ok(fixed);
        }
        let key = Self::required(key).map_err(|error| anyhow!("{error}, or --no-key"))?;
        let (len, digits) = (key.bytes.len(), key.bytes.trim_ascii());
        let remedy = match len {
            0 => ", so it is empty; was a variable unset?",
            _ if digits.len() == 2 * N && digits.iter().all(u8::is_ascii_hexdigit) => {
                "; if it is hex, add --key-format hex"
            }
            _ => "",
        };
        ensure!(
            len == N,
            "{function} needs a key of {N} bytes, but this one has {len}{remedy}"
        );
        fixed.copy_from_slice(&key.bytes);
        Ok(fixed)
    }
}

/// Reads the key from the environment variable `name`. The error never shows the name, because the
/// mistake `--key-env "$SECRET"` puts the key there.
fn from_environment(name: &OsStr) -> anyhow::Result<Secret> {
    let value = std::env::var_os(name).context(
        "--key-env: the environment variable is not set; give its name, not its value, \
         and export it",
    )?;
    Ok(Secret::new(value.into_encoded_bytes()))
}

/// Takes the key from an argument, unless that is a flag. In `--key $UNSET -c list`, `-c` would
/// become the key, and the run would hash `list` instead of checking it.
fn from_argument(text: OsString, is_flag: fn(&[u8]) -> bool) -> anyhow::Result<Secret> {
    let text = Zeroizing::new(text.into_encoded_bytes());
    ensure!(
        !is_flag(&text),
        "a flag stands where the key should be; was a variable unset?"
    );
    Ok(text)
}

/// Reads a key file, and warns if a raw key looks like a line of text with its newline.
fn from_file(file: &Input, format: KeyFormat) -> anyhow::Result<Secret> {
    let name = || format!("key file {}", quote(file.name_bytes()));
    let bytes = secret::read_file(file).map_err(|error| match file {
        // The mistake `--key-file "$SECRET"` puts the key in place of the path. So whatever the
        // error, the path is shown only if it exists.
        Input::Path(file) if file.path().symlink_metadata().is_err() => anyhow!(
            "--key-file: {}; give the path of a file that holds the key, not the key itself",
            report::cause(&error)
        ),
        _ => anyhow!(error).context(name()),
    })?;

    let is_printable = |text: &str| !text.contains(|c: char| c.is_control() && !c.is_whitespace());
    let is_line = bytes.ends_with(b"\n") && str::from_utf8(&bytes).is_ok_and(is_printable);
    if format == KeyFormat::Raw && is_line {
        report::message(format_args!(
            "warning: {} ends in a newline, which counts as part of the key; \
             --key-format text drops it",
            name()
        ));
    }
    Ok(bytes)
}

impl KeyFormat {
    fn decode(self, encoded: &[u8]) -> anyhow::Result<Secret> {
        ensure!(
            self == Self::Raw || !has_utf16_bom(encoded),
            "the key is saved as UTF-16; save it as UTF-8"
        );
        let text = strip_utf8_bom(encoded);
        match self {
            Self::Raw => Ok(Secret::new(encoded.to_vec())),
            Self::Text => Ok(Secret::new(strip_line_end(text).to_vec())),
            Self::Hex => secret::decode_hex(&without_spaces(text))
                .map_err(|error| anyhow!("the key {error}")),
            Self::Base64 | Self::Base64url => decode_base64(&without_spaces(text))
                .context("the key is neither standard base64 with its padding nor base64url"),
        }
    }
}

fn without_spaces(text: &[u8]) -> Secret {
    let mut digits = Zeroizing::new(text.to_vec());
    digits.retain(|byte| !byte.is_ascii_whitespace());
    digits
}
