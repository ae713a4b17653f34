//! `--verify`: checks one input against a tag, or against those of a webhook's header.
//!
//! No tag is ever shown. The right one is what a forger lacks, and the given one may be a key in
//! the wrong place.

use anyhow::anyhow;

use super::key::KeyForm;
use crate::cmd::common::{Context, Status};
use crate::cmd::digests::Scheme;
use crate::cmd::digests::args::Verbosity;
use crate::cmd::digests::results::Results;
use crate::engine::input::Input;
use crate::engine::pasted::tag::{HeaderForm, TagReader};
use crate::engine::schedule::{FileKind, Hashed, Task, hash_one};

pub fn reader(scheme: &Scheme) -> TagReader<'_> {
    TagReader {
        function_name: &scheme.name,
        tag_len: scheme.len,
    }
}

pub fn verify(
    scheme: &Scheme,
    header: &[u8],
    key_form: KeyForm,
    inputs: Vec<Input>,
    verbosity: Verbosity,
    context: &Context,
) -> anyhow::Result<Status> {
    let [input] = inputs
        .try_into()
        .map_err(|_| anyhow!("--verify checks one input; for several, use --check"))?;
    let offered = reader(scheme).header(header).map_err(|bad| {
        let (label, bits, digits) = (&scheme.label, 8 * scheme.len, 2 * scheme.len);
        anyhow!("{label} needs a tag of {bits} bits ({digits} hex digits), but this one {bad}")
    })?;
    let mut results = Results::new()?;
    let task = Task::new(input, FileKind::Unknown, &scheme.function);
    let Hashed { input, reading } =
        hash_one(task, context.schedule_options(context.progress().meter()));
    match reading.map(|read| offered.include(&scheme.present(read.digest))) {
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
