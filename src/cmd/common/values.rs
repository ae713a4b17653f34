//! Parsers for the engine's enumerations, which list their names in help and completions.

use clap::builder::{PossibleValuesParser, TypedValueParser};

use crate::engine::dispatch::Backend;
use crate::engine::hash::Computable;

/// For `#[arg(value_parser = ...)]` on a [`Computable`]: one of `choices`, by name.
pub fn algorithm(
    choices: impl Iterator<Item = Computable>,
) -> impl TypedValueParser<Value = Computable> {
    one_of(choices, |algorithm| algorithm.name())
}

pub fn backend() -> impl TypedValueParser<Value = Backend> {
    one_of(Backend::ALL, Backend::name)
}

fn one_of<T>(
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
