//! The rules of `--keep`. A record that matches one is always written, and is not part of the
//! population that the sample is drawn from.

use regex::bytes::Regex;

use crate::engine::data::records::{FieldName, FieldRequest};

/// `FIELD=VALUE` or `FIELD~REGEX`. The first `=` or `~` is the operator.
#[derive(Clone, Debug)]
pub struct KeepRule {
    text: Vec<u8>,
    /// The index of the operator in `text`.
    sign: usize,
    regex: Option<Regex>,
}

#[derive(Debug, thiserror::Error)]
pub enum KeepRuleError {
    #[error("expected FIELD=VALUE or FIELD~REGEX (FIELD 0 is the whole record)")]
    NoField,
    #[error(
        "the only comparisons are FIELD=VALUE and FIELD~REGEX, as in level=error or 'status~^5' \
         (for a value that begins with = or ~, use a REGEX)"
    )]
    OtherComparison,
    #[error(r"a regular expression must be UTF-8; write other bytes as (?-u:\xff)")]
    NotUtf8,
    #[error(transparent)]
    Regex(#[from] regex::Error),
}

impl KeepRule {
    pub fn new(text: &[u8]) -> Result<Self, KeepRuleError> {
        let sign = memchr::memchr2(b'=', b'~', text).filter(|&sign| sign > 0);
        let sign = sign.ok_or(KeepRuleError::NoField)?;
        // Read literally, `level!=info` names the field `level!`, and `level==error` the value
        // `=error`. Both would silently keep nothing.
        if matches!(
            text[sign - 1..],
            [b'!' | b'<' | b'>', ..] | [_, b'=', b'=' | b'~', ..]
        ) {
            return Err(KeepRuleError::OtherComparison);
        }
        let regex = match text[sign] {
            b'~' => {
                let pattern = str::from_utf8(&text[sign + 1..]).or(Err(KeepRuleError::NotUtf8))?;
                Some(Regex::new(pattern)?)
            }
            _ => None,
        };
        let text = text.to_vec();
        Ok(Self { text, sign, regex })
    }

    /// Returns the rule as it was typed.
    pub fn text(&self) -> &[u8] {
        &self.text
    }

    pub fn field(&self) -> FieldName {
        FieldName(self.text[..self.sign].to_vec())
    }

    /// Returns the request for the rule's field. A VALUE is compared exactly, so the reader must
    /// watch for blanks around the field. A REGEX can allow for those itself.
    pub fn request(&self) -> FieldRequest {
        let request = FieldRequest::one(self.field());
        match self.regex {
            Some(_) => request,
            None => request.compared(),
        }
    }

    #[inline]
    pub fn matches(&self, value: &[u8]) -> bool {
        match &self.regex {
            Some(regex) => regex.is_match(value),
            None => *value == self.text[self.sign + 1..],
        }
    }

    /// Sorts the rules and removes repeats. Neither affects what is kept, so states whose rules
    /// differ only in those ways can be merged.
    pub fn normalize(mut rules: Vec<Self>) -> Vec<Self> {
        rules.sort_by(|one, other| one.text.cmp(&other.text));
        rules.dedup();
        rules
    }
}

impl PartialEq for KeepRule {
    fn eq(&self, other: &Self) -> bool {
        self.text == other.text
    }
}
