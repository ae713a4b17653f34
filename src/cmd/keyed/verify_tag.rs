//! `--verify`: checks one input against a tag, or against the tags in a webhook's signature header.
//!
//! No tag is ever printed. The correct tag is exactly what a forger needs, and the given one may be
//! a key that was passed to the wrong flag.

use anyhow::anyhow;

use super::key::KeyForm;
use crate::cmd::common::results::Results;
use crate::cmd::common::{Context, Status};
use crate::cmd::file_digests::args::Verbosity;
use crate::engine::formats::literals::tag::{HeaderForm, TagReader};
use crate::engine::io::input::Input;
use crate::engine::schedule::{DigestSpec, FileKind, Hashed, Task, hash_one};

/// Returns a parser for tags of the function and length in `spec`.
pub fn reader(spec: &DigestSpec) -> TagReader<'_> {
    TagReader {
        function_name: &spec.name,
        tag_len: spec.len,
    }
}

pub fn run(
    spec: &DigestSpec,
    header: &[u8],
    key_form: KeyForm,
    inputs: Vec<Input>,
    verbosity: Verbosity,
    context: &Context,
) -> anyhow::Result<Status> {
    let [input] = inputs
        .try_into()
        .map_err(|_| anyhow!("--verify checks one input; for several, use --check"))?;
    let offered = reader(spec).header(header).map_err(|bad| {
        let (label, bits, digits) = (&spec.label, 8 * spec.len, 2 * spec.len);
        anyhow!("{label} needs a tag of {bits} bits ({digits} hex digits), but this one {bad}")
    })?;
    let mut results = Results::new()?;
    let task = Task::new(input, FileKind::Unknown, &spec.function);
    let Hashed { input, reading } =
        hash_one(task, context.schedule_options(context.progress().meter()));
    match reading.map(|read| offered.include(&spec.present(read.digest))) {
        Ok(true) if verbosity < Verbosity::Normal => {}
        Ok(true) => results.verdict(input.name_bytes(), "OK")?,
        Ok(false) if verbosity == Verbosity::Status => results.raise(Status::Failed),
        Ok(false) => {
            results.raise(Status::Failed);
            results.verdict(input.name_bytes(), "FAILED")?;
            if let Some(hint) = likely_mistake(offered.form, key_form) {
                results.say(hint)?;
            }
        }
        Err(error) => results.unreadable(&input, &error)?,
    }
    Ok(results.finish()?)
}

/// Returns a hint for a failed check, if the forms of the header and the key suggest a cause.
fn likely_mistake(header: HeaderForm, key: KeyForm) -> Option<&'static str> {
    Some(match (header, key) {
        (HeaderForm::StandardWebhooks, KeyForm::WebhookSecretAsText) => {
            "a whsec_ secret of Standard Webhooks needs --key-format base64"
        }
        (HeaderForm::Timestamped, KeyForm::WebhookSecretDecoded) => {
            "Stripe's whsec_ secret is the key as it stands; drop --key-format base64"
        }
        (HeaderForm::Timestamped, _) => {
            "with a header like Stripe's, the input must be the value of t=, a dot and the body"
        }
        _ => return None,
    })
}
