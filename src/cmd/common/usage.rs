//! Checks on combinations of flags that clap has accepted.
//!
//! Prefer clap's `conflicts_with` and `requires`. These helpers are for rules that depend on a
//! flag's value, that must be reported in GNU's exact words, or whose message says more than clap's
//! would.

/// A misuse of flags. The sum commands print it as GNU does, with a line `Try '... --help'` below
/// it in place of the suffix.
#[derive(Debug, thiserror::Error)]
#[error("{0}; see --help")]
pub struct UsageError(pub String);

/// Fails with `message` unless `is_valid` is true.
pub fn require(is_valid: bool, message: &str) -> anyhow::Result<()> {
    anyhow::ensure!(is_valid, UsageError(message.into()));
    Ok(())
}

/// Fails if `flag` was `given` together with any of `others`. Each of those is a pair: whether it
/// was given, and its name for the message.
pub fn exclude(given: bool, flag: &str, others: &[(bool, &str)]) -> anyhow::Result<()> {
    match others.iter().find(|(also_given, _)| given && *also_given) {
        Some((_, other)) => {
            Err(UsageError(format!("{flag} cannot be combined with {other}")).into())
        }
        None => Ok(()),
    }
}

/// Fails with the message of the first rule whose condition is true. Each message says what to do,
/// so it does not point to `--help`.
pub fn refuse<const N: usize>(rules: [(bool, &'static str); N]) -> anyhow::Result<()> {
    let broken = rules.into_iter().find(|&(holds, _)| holds);
    broken.map_or(Ok(()), |(_, message)| Err(anyhow::anyhow!(message)))
}
