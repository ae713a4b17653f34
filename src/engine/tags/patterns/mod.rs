//! What `--match` and `--match-regex` look for within text.

mod addresses;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::ops::Range;

use regex::bytes::Regex;

use self::addresses::AddressFinder;
pub use self::addresses::AddressKind;
use crate::engine::records::{Unescaped, read_json_escape};

/// A URL within a URL, or JSON within a JSON string, has its escapes escaped again.
const MOST_LAYERS: usize = 3;

pub struct Patterns {
    /// Without repeats.
    kinds: Vec<AddressKind>,
    finder: AddressFinder,
    regexes: Vec<Regex>,
}

pub enum Pattern<'a> {
    Address(AddressKind),
    Regex(&'a Regex),
}

pub struct Found<'a> {
    /// Its index in [`Patterns::iter`].
    pub pattern: usize,
    /// Where it is in the text that was searched.
    pub range: Range<usize>,
    /// With any escapes of an address decoded.
    pub value: &'a [u8],
}

#[derive(Clone, Default)]
pub struct PatternScratch {
    layers: [Unescaped; MOST_LAYERS],
    /// Where addresses were found under more layers of escapes, in order and none within another.
    claimed: Vec<Range<usize>>,
}

impl Patterns {
    pub fn new(kinds: &[AddressKind], regexes: Vec<Regex>) -> Self {
        Self {
            kinds: AddressKind::ALL
                .into_iter()
                .filter(|kind| kinds.contains(kind))
                .collect(),
            finder: AddressFinder::new(kinds),
            regexes,
        }
    }

    pub fn is_empty(&self) -> bool {
        self.kinds.is_empty() && self.regexes.is_empty()
    }

    pub fn iter(&self) -> impl Iterator<Item = Pattern<'_>> {
        let kinds = self.kinds.iter().copied().map(Pattern::Address);
        kinds.chain(self.regexes.iter().map(Pattern::Regex))
    }

    /// Shows `found` every match that is not empty. They may overlap, and come in any order.
    pub fn find(&self, text: &[u8], scratch: &mut PatternScratch, mut found: impl FnMut(Found)) {
        if !self.kinds.is_empty() {
            self.find_addresses(text, scratch, &mut found);
        }
        for (pattern, regex) in (self.kinds.len()..).zip(&self.regexes) {
            let show = |range: Range<usize>| {
                if !range.is_empty() {
                    let value = &text[range.clone()];
                    found(Found {
                        pattern,
                        range,
                        value,
                    });
                }
            };
            match regex.captures_len() {
                1 => regex.find_iter(text).map(|it| it.range()).for_each(show),
                _ => (regex.captures_iter(text))
                    .map(|groups| groups.get(1).unwrap_or(groups.get_match()).range())
                    .for_each(show),
            }
        }
    }

    /// Searches the fully decoded text first. What looks like an escape may be none, as in
    /// `LIKE '%10.0.0.1'`, so each less decoded form is then searched for what that missed.
    fn find_addresses(
        &self,
        text: &[u8],
        scratch: &mut PatternScratch,
        found: &mut impl FnMut(Found),
    ) {
        let PatternScratch { layers, claimed } = scratch;
        let (mut depth, mut outer) = (0, text);
        for layer in layers.iter_mut() {
            if !layer.decode(outer, *b"%\\\x1b", read_escape) {
                break;
            }
            (depth, outer) = (depth + 1, layer.text());
        }
        claimed.clear();
        for peeled in (0..=depth).rev().map(|count| &layers[..count]) {
            let (searched, earlier) = (peeled.last().map_or(text, Unescaped::text), claimed.len());
            self.finder.find(searched, |kind, part| {
                let range = peeled
                    .iter()
                    .rfold(part.clone(), |part, layer| layer.written(part));
                let before = claimed[..earlier].partition_point(|it| it.start < range.end);
                let is_claimed = claimed[..before]
                    .last()
                    .is_some_and(|it| it.end > range.start);
                // `\n@app.route` is a line end and a decorator.
                let splits_escape = peeled.len() < depth && searched[..part.start].ends_with(b"\\");
                if !is_claimed && !splits_escape {
                    claimed.push(range.clone());
                    let pattern = self.kinds.iter().take_while(|&&it| it != kind).count();
                    found(Found {
                        pattern,
                        range,
                        value: &searched[part],
                    });
                }
            });
            if !peeled.is_empty() {
                claimed.sort_unstable_by_key(|it| (it.start, Reverse(it.end)));
                claimed.dedup_by(|inner, outer| inner.end <= outer.end);
            }
        }
    }
}

/// A URL's `%40`, JSON's `\u0040`, or the `\x40` of nginx and Python. A terminal's colour code counts
/// as a blank, since its last letter would otherwise join the address.
fn read_escape(written: &[u8], out: &mut Vec<u8>) -> Option<usize> {
    let (digits, length) = match written {
        [b'%', digits @ ..] => (digits, 3),
        [b'\\', b'x', digits @ ..] => (digits, 4),
        [0x1b, b'[', rest @ ..] => {
            let parameters = rest
                .iter()
                .take_while(|byte| matches!(byte, b'0'..=b'9' | b';'))
                .count();
            rest.get(parameters)
                .filter(|byte| byte.is_ascii_alphabetic())?;
            out.push(b' ');
            return Some(parameters + 3);
        }
        _ => return read_json_escape(written, out),
    };
    out.extend(const_hex::decode_to_array::<_, 1>(digits.get(..2)?).ok()?);
    Some(length)
}
