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
use crate::engine::hash::{Algorithm, Computable, Digest};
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
    /// algorithm `only`, or else of SHA-2, and returns `None` if there are none.
    pub fn find(document: &[u8], first_line: u64, only: Option<Computable>) -> Option<Self> {
        let document = &*decode_text(document);
        static SCANNER: LazyLock<Scanner> = LazyLock::new(Scanner::new);
        let scanner = &*SCANNER;
        let mut algorithms = match only {
            Some(algorithm) => vec![algorithm],
            None => scanner.possible_algorithms(document),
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
    /// Mentions of SHA-512/224 and SHA-512/256.
    truncated_label: Regex,
    /// The escapes of JSON, URLs and HTML, which can be next to a token or inside one.
    escape: Regex,
}

impl Scanner {
    fn new() -> Self {
        let regex = |pattern| Regex::new(pattern).expect("the pattern is valid");
        Self {
            base64: regex("(?-u)[A-Za-z0-9+/]{38,}=*"),
            prefixed: regex("(?i-u)sha[-_/t0-9]{3,9}[-:=][a-z0-9+/_-]{38,}=*"),
            truncated_label: regex("(?i-u)sha[-_]?(?:2[-_]?)?512[-_/t]?2(?:24|56)"),
            escape: regex(
                r"(?i-u)\\[nrt/]|(?:\\u00|%|&#x)(?<hex>[0-9a-f]{2});?|&#(?<decimal>[0-9]{2});",
            ),
        }
    }

    /// Returns the algorithms to look for. SHA-512/256 has the length of SHA-256, and SHA-512/224
    /// that of SHA-224. They are rare and would cost a second hash of every file, so they are
    /// included only if the document names them.
    fn possible_algorithms(&self, document: &[u8]) -> Vec<Computable> {
        let labels = self.truncated_label.find_iter(document);
        let mut named: Vec<Algorithm> = Vec::new();
        for algorithm in labels.filter_map(|label| Algorithm::from_label(label.as_bytes())) {
            if !named.contains(&algorithm) {
                named.push(algorithm);
            }
        }
        Computable::all()
            .filter(|it| it.is_sha2() && (it.is_meant_by_bare_digest() || named.contains(it)))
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
