//! A document that may hold checksums, through every reader of such. Each digest has its
//! algorithm's length, the model gives back what it read, and no message can break its line.

use std::path::Path;

use crate::engine::files::verify::DocumentDigests;
use crate::engine::formats::literals;
use crate::engine::formats::manifest::cksum::{CksumSyntax, Family};
use crate::engine::formats::manifest::{Assumed, Lines, Manifest, ParseOptions, decode_hex, gnu};
use crate::engine::hash::Algorithm;

pub fn check(document: &[u8]) {
    let [bag, any_length, sfv] =
        ["manifest-sha256.txt", "B2SUMS", "a.sfv"].map(|name| ParseOptions {
            path: Some(Path::new(name)),
            ..ParseOptions::default()
        });
    let assuming = ParseOptions {
        assumed: Assumed::Given(Algorithm::Sha512),
        ..ParseOptions::default()
    };
    for options in [ParseOptions::default(), bag, any_length, sfv, assuming] {
        check_model(document, options);
    }
    let mut sha256 = gnu::OneFunction::new("SHA256", 32, &decode_hex);
    check_gnu_lines(document, &mut sha256);
    for families in [vec![], vec![Family::Blake2b], vec![Family::Sha3]] {
        check_gnu_lines(document, &mut CksumSyntax::for_cksum(families));
    }
    let _ = DocumentDigests::find(document, 1, Assumed::ByLength);
    for checksum in literals::digest::parse(document, Assumed::ByLength).unwrap_or_default() {
        assert_eq!(checksum.digest.len(), checksum.algorithm.digest_len());
    }
}

fn check_model(document: &[u8], options: ParseOptions<'_>) {
    let manifest = Manifest::parse(document.to_vec(), options);
    for entry in manifest.entries() {
        assert!(entry.line > 0);
        if let Some(checksum) = entry.checksum() {
            assert_eq!(checksum.digest.len(), checksum.algorithm.digest_len());
        }
    }
    assert!(manifest.damage.len() as u64 <= manifest.damaged_lines);
    for damaged in &manifest.damage {
        assert!(!damaged.damage.to_string().contains(char::is_control));
    }
    let copy = manifest.rewrite(|line, copy| copy.extend([line.text, line.end].concat()));
    assert!(copy.is_none_or(|copy| copy == document));
}

fn check_gnu_lines(document: &[u8], syntax: &mut dyn gnu::DigestSyntax) {
    let mut parser = gnu::GnuParser::new(syntax);
    let mut lines = Lines::new(document);
    while let Ok(Some(line)) = lines.next_line() {
        if let gnu::GnuLine::Entry { name, listed } = parser.parse(line.text) {
            let len = listed.algorithm.map_or(32, |it| it.digest_len());
            assert!(listed.digest.is_none_or(|it| it.len() <= len) && !name.contains(&0));
        }
    }
}
