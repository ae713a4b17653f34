//! Finds the matches of `--match` (addresses) and `--match-regex` in a piece of text.
//!
//! [`Patterns::find`] is the entry point. [`addresses`] finds each kind of address, with [`ip`] for
//! IP addresses and [`runs`] for the scanning that both need. Addresses are searched for after
//! [`escapes`] such as `%40` have been decoded, and each match is mapped back to the original text.

mod addresses;
mod escapes;
mod ip;
mod runs;
#[cfg(test)]
mod tests;

use std::cmp::Reverse;
use std::ops::Range;

use bstr::{ByteSlice, ByteVec};
use regex::bytes::Regex;

use self::addresses::AddressFinder;
pub use self::addresses::AddressKind;
use self::escapes::{find_escape, read_escape};
use crate::engine::data::records::Unescaped;

/// How many levels of escaping are decoded. A URL within a URL, or JSON within a JSON string, has
/// its escapes escaped again: `@` becomes `%40` and then `%2540`.
const MAX_ESCAPE_LAYERS: usize = 3;

pub struct Patterns {
    /// The kinds of address to find, without duplicates.
    kinds: Vec<AddressKind>,
    finder: AddressFinder,
    regexes: Vec<Regex>,
}

pub enum Pattern<'a> {
    Address(AddressKind),
    Regex(&'a Regex),
}

/// One match.
pub struct Found<'a> {
    /// The index of the pattern in [`Patterns::iter`].
    pub pattern: usize,
    /// The position of the match in the text that was searched.
    pub range: Range<usize>,
    /// The matched text. For an address, its escapes are decoded.
    pub value: &'a [u8],
}

/// Buffers that [`Patterns::find`] reuses between calls.
#[derive(Default)]
pub struct PatternScratch {
    layers: [Unescaped; MAX_ESCAPE_LAYERS],
    /// The ranges of the original text in which an address has been found. After each level of
    /// decoding they are sorted, and those that lie within another are removed.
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

    /// Calls `found` with every non-empty match. Matches may overlap, and come in any order. If
    /// `wants_addresses` is false, only the regexes are tried.
    pub fn find(
        &self,
        text: &[u8],
        wants_addresses: bool,
        scratch: &mut PatternScratch,
        mut found: impl FnMut(Found),
    ) {
        if wants_addresses && !self.kinds.is_empty() {
            self.find_addresses(text, scratch, &mut found);
        }
        if self.regexes.is_empty() {
            return;
        }
        let mut show = |pattern: usize, range: Range<usize>| {
            let value = &text[range.clone()];
            found(Found {
                pattern,
                range,
                value,
            });
        };
        self.find_regexes(text, &mut show);
        // `.`, `\S` and `\w` stop at a byte that is not valid UTF-8, which would leave the rest of
        // a Latin-1 name unmasked. So the text is searched again, with such bytes read as Latin-1.
        let latin1 = &mut scratch.layers[0];
        let first_invalid = |text: &[u8]| Some(text.to_str().err()?.valid_up_to());
        let as_character = |rest: &[u8], out: &mut Vec<u8>| {
            out.push_char(rest[0].into());
            Some(1)
        };
        if latin1.decode(text, first_invalid, as_character) {
            self.find_regexes(latin1.text(), &mut |pattern, part| {
                show(pattern, latin1.written(part))
            });
        }
    }

    /// Reports each match of each regex. If the first capture group took part, only that group is
    /// reported.
    fn find_regexes(&self, text: &[u8], found: &mut impl FnMut(usize, Range<usize>)) {
        for (pattern, regex) in (self.kinds.len()..).zip(&self.regexes) {
            let show = |range: Range<usize>| {
                if !range.is_empty() {
                    found(pattern, range);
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

    /// Searches the fully decoded text first, and then each less decoded form for addresses that
    /// were missed. That is needed because what looks like an escape may not be one: in
    /// `LIKE '%45.0.0.1'`, decoding `%45` destroys the address.
    fn find_addresses(
        &self,
        text: &[u8],
        scratch: &mut PatternScratch,
        found: &mut impl FnMut(Found),
    ) {
        let PatternScratch { layers, claimed } = scratch;
        let (mut depth, mut outer) = (0, text);
        for layer in layers.iter_mut() {
            if !layer.decode(outer, find_escape, read_escape) {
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
                // `\n@app.route` is an escaped newline and a decorator, and not the address
                // `n@app.route`.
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
