//! Warnings about input that is odd, but that can be read correctly whichever way it was meant. The
//! engine does not print, so they are passed to a callback.

/// The callback for warnings. Each kind of [`Doubt`] is reported once per run, when first found.
pub type Warn<'a> = &'a (dyn Fn(RecordWarning) + Sync);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RecordWarning {
    /// The line on which the record starts, counting from 1.
    pub line: u64,
    pub doubt: Doubt,
}

/// An oddity in the input that is worth a warning, but does not stop the run. If it could make the
/// result wrong, it is an [`Ambiguity`](super::Ambiguity) instead.
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Doubt {
    #[error("a quote here neither opens nor closes a field, and is read as plain text")]
    Quoting,
    #[error("this row has {found} fields, and the header only {expected}")]
    NarrowHeader { found: usize, expected: usize },
    #[error("this line names '{}' as the delimiter, but the flags name another", .0.escape_ascii())]
    OverruledDelimiter(u8),
    #[error("a weight is too small for a 64-bit float, and counts as the smallest one")]
    TinyWeight,
}
