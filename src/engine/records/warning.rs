//! Input that is odd, but gives a right result however it was meant.

/// Where warnings go. A run gives each kind of [`Doubt`] once, as soon as it is met.
pub type Warn<'a> = &'a (dyn Fn(RecordWarning) + Sync);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RecordWarning {
    /// Where the record in question starts.
    pub line: u64,
    pub doubt: Doubt,
}

/// Where the readings would give different results, there is an [`Ambiguity`](super::Ambiguity).
#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Doubt {
    #[error("a quote here neither opens nor closes a field, and is read as plain text")]
    Quoting,
    #[error("this row has {found} fields, and the header only {expected}")]
    NarrowHeader { found: usize, expected: usize },
    #[error("this line names '{}' as the delimiter, but the flags name another", .0.escape_ascii())]
    OverruledDelimiter(u8),
    #[error("a value here has blanks around it, which are masked as part of it")]
    PaddedValue,
    #[error("this line equals the header, and is dropped as a repeat of it")]
    RepeatedName,
    #[error("only some of the inputs end their lines in CR alone, and they are not converted")]
    MixedLineEnds,
    #[error("a weight is too small for a 64-bit float, and counts as the smallest one")]
    TinyWeight,
}
