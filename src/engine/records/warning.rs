//! Input that can be read, but perhaps not as its writer meant it.

/// Where warnings go. A run gives each kind of [`Doubt`] once, as soon as it is met.
pub type Warn<'a> = &'a (dyn Fn(RecordWarning) + Sync);

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct RecordWarning {
    /// Where the record in question starts.
    pub line: u64,
    pub doubt: Doubt,
}

#[derive(Clone, Copy, Debug, PartialEq, thiserror::Error)]
pub enum Doubt {
    #[error("a quote here neither opens nor closes a field, so fields may be misread")]
    Quoting,
    #[error("this row has {found} fields, and the header only {expected}")]
    NarrowHeader { found: usize, expected: usize },
    #[error("this line is taken for the header, but the comment above it has as many fields")]
    CommentedHeader,
    #[error("this line has no comma, and seems to be split by '{}'", .0.escape_ascii())]
    OtherDelimiter(u8),
    #[error("this line names '{}' as the delimiter, but the flags name another", .0.escape_ascii())]
    OverruledDelimiter(u8),
    #[error("quotes here seem to enclose a field, but are read as plain text")]
    UnreadQuotes,
    #[error("a value here has blanks around it, which count as part of it")]
    PaddedValue,
    #[error("this does not look like JSON with one record on each line")]
    NotJsonLines,
    #[error("this line has a carriage return within it, which is not read as a line end")]
    InnerReturn,
    #[error("the line ends or the delimiter differ from an earlier input's, and are not converted")]
    MixedInputs,
    #[error("a weight is too small for a 64-bit float, and counts as the smallest one")]
    TinyWeight,
}
