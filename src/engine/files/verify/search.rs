//! Finds the digests that appear anywhere in a document, such as a release page, whatever its
//! format.
//!
//! Every token that decodes from hex or base64 to a digest's length is collected, and file names
//! are ignored. A token that only looks like a digest does no harm, since no file will hash to it.
//! So the rules here decide only which algorithms to compute, and where a token starts and ends.

use std::borrow::Cow;
use std::collections::HashMap;
use std::sync::LazyLock;

use bstr::ByteSlice;
use regex::bytes::{Captures, Regex};

use crate::engine::formats::manifest::{Assumed, Checksum, decode_hex, decode_hex_or_base64};
use crate::engine::hash::{Computable, Digest};
use crate::engine::io::text::decode_text;

/// The length of a SHA-224 digest in base64, without padding.
const SHORTEST_TOKEN: usize = 38;

/// The digests that a document contains.
pub struct DocumentDigests {
    /// Each digest, with the number of the first line that has it.
    lines: HashMap<Box<[u8]>, u64>,
    /// The algorithms whose length some digest has, in the order of [`Computable`]. Never empty.
    algorithms: Vec<Computable>,
}

impl DocumentDigests {
    /// Scans `document`, whose lines are numbered from `first_line`. It looks for digests of the
    /// algorithm that `assumed` gives, or else of any that they can be told to be. Returns `None`
    /// if there are none.
    pub fn find(document: &[u8], first_line: u64, assumed: Assumed) -> Option<Self> {
        let document = &*decode_text(document);
        static SCANNER: LazyLock<Scanner> = LazyLock::new(Scanner::new);
        let scanner = &*SCANNER;
        let mut algorithms = match assumed {
            Assumed::Given(only) => Vec::from_iter(only.computable()),
            named => scanner.possible_algorithms(document, named),
        };

        let mut lines = HashMap::new();
        let mut is_len_found = [false; Digest::MAX_LEN + 1];
        for (line, number) in document.lines().zip(first_line..) {
            scanner.scan(line, &mut |digest| {
                if algorithms.iter().any(|it| it.digest_len() == digest.len()) {
                    is_len_found[digest.len()] = true;
                    lines.entry(Box::from(&*digest)).or_insert(number);
                }
            });
        }
        algorithms.retain(|algorithm| is_len_found[algorithm.digest_len()]);
        (!algorithms.is_empty()).then_some(Self { lines, algorithms })
    }

    pub fn algorithms(&self) -> &[Computable] {
        &self.algorithms
    }

    pub fn line_of(&self, digest: &[u8]) -> Option<u64> {
        self.lines.get(digest).copied()
    }
}

struct Scanner {
    base64: Regex,
    /// Digests with a prefix such as `sha256-`. Only these may be base64url or unpadded base64,
    /// which look like any long word.
    prefixed: Regex,
    /// Mentions of the strong algorithms that a digest's length does not imply.
    mention: Regex,
    /// The escapes of JSON, URLs and HTML, which can be next to a token or inside one.
    escape: Regex,
}

impl Scanner {
    fn new() -> Self {
        let regex = |pattern| Regex::new(pattern).expect("the pattern is valid");
        Self {
            base64: regex("(?-u)[A-Za-z0-9+/]{38,}=*"),
            prefixed: regex("(?i-u)sha[-_/t0-9]{3,9}[-:=][a-z0-9+/_-]{38,}=*"),
            mention: regex(concat!(
                r"(?i-u)sha[-_]?(?:2[-_]?)?512[-_/t]?2(?:24|56)",
                r"|\b(?:sha[-_]?3[-_](?:224|256|384|512)|blake2b|b2sum|sm3)",
            )),
            escape: regex(
                r"(?i-u)\\[nrt/]|(?:\\u00|%|&#x)(?<hex>[0-9a-f]{2});?|&#(?<decimal>[0-9]{2});",
            ),
        }
    }

    /// Returns the algorithms to look for. SHA-512/256, SHA-3, BLAKE2b and SM3 have the lengths of
    /// the usual SHA-2. Each would cost another hash of every file, so it is included only if the
    /// document mentions it, or `by_name` says that the document's file name does.
    fn possible_algorithms(&self, document: &[u8], by_name: Assumed) -> Vec<Computable> {
        let mut named = vec![Assumed::ByLength, by_name];
        for mention in self.mention.find_iter(document) {
            let word = mention.as_bytes().to_ascii_lowercase();
            let assumed = Assumed::of_word(word.strip_suffix(b"sum").unwrap_or(&word));
            named.extend(assumed.filter(|it| !named.contains(it)));
        }
        Computable::all()
            .filter(|it| it.is_trusted() && named.iter().any(|name| name.covers(**it)))
            .collect()
    }

    fn scan(&self, line: &[u8], found: &mut impl FnMut(Digest)) {
        if line.len() < SHORTEST_TOKEN {
            return;
        }
        self.scan_tokens(line, found);
        if let Cow::Owned(plain) = self.escape.replace_all(line, unescape) {
            self.scan_tokens(&plain, found);
        }
    }

    fn scan_tokens(&self, line: &[u8], found: &mut impl FnMut(Digest)) {
        for run in self.base64.find_iter(line).map(|run| run.as_bytes()) {
            // A hex digest may be next to `/` or `+`, as in a URL, so split at those.
            let words = run.split(|byte| !byte.is_ascii_alphanumeric());
            words.filter_map(decode_hex).for_each(&mut *found);
            decode_hex_or_base64(run).into_iter().for_each(&mut *found);
        }
        for token in self.prefixed.find_iter(line) {
            if let Ok(checksum) = Checksum::parse(token.as_bytes(), Assumed::ByLength) {
                found(checksum.digest);
            }
        }
    }
}

fn unescape(escape: &Captures<'_>) -> [u8; 1] {
    let number = |group, radix| {
        let digits = str::from_utf8(escape.name(group)?.as_bytes()).ok()?;
        u8::from_str_radix(digits, radix).ok()
    };
    let letter = if &escape[0] == br"\/" { b'/' } else { b' ' };
    [number("hex", 16)
        .or(number("decimal", 10))
        .unwrap_or(letter)]
}
