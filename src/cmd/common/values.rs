//! clap value parsers for the engine's enums, which cannot derive `ValueEnum` because the engine
//! does not import clap. Each parser lists its possible values in help and completions.

use clap::builder::{PossibleValue, PossibleValuesParser, TypedValueParser};

use crate::engine::hash::dispatch::Backend;
use crate::engine::hash::{Algorithm, Computable, Keyable};

/// Returns a parser that accepts the name of one of `choices`, for `#[arg(value_parser = ...)]`.
pub fn keyable(choices: impl Iterator<Item = Keyable>) -> impl TypedValueParser<Value = Keyable> {
    one_of(choices, |algorithm| algorithm.name())
}

/// Returns a parser for the algorithms that a manifest's digests may be by. It takes BLAKE2b of
/// every length, but lists only the usual ones.
pub fn manifest_algorithm() -> impl TypedValueParser<Value = Computable> {
    let choices = Computable::all().filter(|algorithm| algorithm.has_label());
    let usual: Vec<Computable> = Computable::usual().collect();
    let values = choices.map(|it| {
        let gnu_name = (*it == Algorithm::Crc32).then_some("crc32b");
        (PossibleValue::new(it.name()).aliases(gnu_name)).hide(!usual.contains(&it))
    });
    PossibleValuesParser::new(values).map(|name| {
        let algorithm = Algorithm::from_label(name.as_bytes()).and_then(Algorithm::computable);
        algorithm.expect("clap checked the name")
    })
}

pub fn backend() -> impl TypedValueParser<Value = Backend> {
    one_of(Backend::ALL, Backend::name)
}

/// Returns a parser that accepts the `name` of any of `all`.
pub fn one_of<T>(
    all: impl IntoIterator<Item = T>,
    name: fn(T) -> &'static str,
) -> impl TypedValueParser<Value = T>
where
    T: Copy + Send + Sync + 'static,
{
    let all: Vec<T> = all.into_iter().collect();
    PossibleValuesParser::new(all.iter().map(|&value| name(value))).map(move |given| {
        let mut values = all.iter().copied();
        values
            .find(|&value| name(value).eq_ignore_ascii_case(&given))
            .expect("clap checked the name")
    })
}
