//! Parses `name DIGEST DIGEST ...`, which rhash writes when it is asked for several algorithms.
//!
//! The digests have no labels, so the length of each decides its algorithm. Two of the same length
//! cannot be told apart, so neither is checked. rhash's other digests are recognised but not
//! checked: CRCs and Tiger in hex, and TTH and AICH in base32.

use crate::engine::formats::manifest::assumed::Assumed;
use crate::engine::formats::manifest::checksum::Checksum;
use crate::engine::formats::manifest::entry::Claim;
use crate::engine::formats::manifest::syntax::{split_last_word, trim_end};

/// More than rhash has algorithms.
const MAX_DIGESTS: usize = 64;

/// Returns the name as written, and a claim for each digest. Returns `None` unless the line ends in
/// at least two digests.
pub fn parse(line: &[u8], assumed: Assumed) -> Option<(&[u8], Vec<Claim>)> {
    // Most lines have only two words, and return here.
    split_last_word(split_last_word(line)?.0)?;
    let (mut name, mut checksums, mut count) = (line, Vec::new(), 0);
    while let Some((before, word)) = split_last_word(name).filter(|_| count < MAX_DIGESTS) {
        match Checksum::parse_strictly(word, assumed) {
            Ok(checksum) if checksum.part_count.is_none() => checksums.push(checksum),
            Err(_) if is_other_digest(word, before.ends_with(b" ")) => {}
            _ => break,
        }
        (name, count) = (before, count + 1);
    }
    let name = trim_end(name);
    if count < 2 || checksums.is_empty() || name.is_empty() {
        return None;
    }
    let claim = |checksum: &Checksum| {
        let is_alike = |other: &&Checksum| other.algorithm == checksum.algorithm;
        match checksums.iter().filter(is_alike).count() {
            1 => Claim::Digest(*checksum),
            _ => Claim::Unsupported(
                "it has several digests of one length with nothing to tell them apart; \
                 `rhash --bsd` labels them",
            ),
        }
    };
    Some((name, checksums.iter().rev().map(claim).collect()))
}

/// Whether `word` is one of the digests that are not checked. A name may end in eight digits, as
/// `scan 20260131` does, so a CRC counts only if it follows rhash's two spaces or contains a
/// letter.
fn is_other_digest(word: &[u8], follows_two_blanks: bool) -> bool {
    let is_base32 = |byte: &u8| byte.is_ascii_alphabetic() || (b'2'..=b'7').contains(byte);
    let is_hex = word.iter().all(u8::is_ascii_hexdigit);
    match word.len() {
        8 => is_hex && (follows_two_blanks || !word.iter().all(u8::is_ascii_digit)),
        48 => is_hex,
        32 | 39 => word.iter().all(is_base32),
        _ => false,
    }
}
