//! Tests that a parsed manifest can be written back byte for byte, and that an edit changes only
//! its own line.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::builder::StoredEntry;
use super::{Manifest, ParseOptions};

const HEX: &str = "00112233445566778899aabbccddeeff00112233445566778899aabbccddeeff";

fn parse(bytes: &[u8]) -> Manifest {
    Manifest::parse(bytes.to_vec(), ParseOptions::default())
}

fn without_line(manifest: &Manifest, dropped: u64) -> Option<Vec<u8>> {
    manifest.rewrite(|line, out| {
        if line.number != dropped {
            out.extend([line.text, line.end].concat());
        }
    })
}

fn utf16(text: &str, unit_bytes: fn(u16) -> [u8; 2]) -> Vec<u8> {
    let units = [0xfeff].into_iter().chain(text.encode_utf16());
    units.flat_map(unit_bytes).collect()
}

/// Pieces of many formats, in any order.
fn document() -> impl Strategy<Value = String> {
    let pieces = vec![
        HEX,
        "  ",
        " *",
        "a é",
        "\n",
        "\r\n",
        "\r",
        "\0",
        "# note",
        "\u{feff}",
        "\\",
        "SHA256 (",
        ") = ",
        ": ",
        "- ",
        "-----BEGIN PGP SIGNED MESSAGE-----\n\n",
        "{\"path\":",
        "SHA256:\n ",
        "-----BEGIN PGP SIGNATURE-----\n",
        "DIST ",
        " 12 ",
        ",sha256=",
        "%%%% HASHDEEP-1.0\n",
    ];
    prop::collection::vec(select(pieces), 0..24).prop_map(|pieces| pieces.concat())
}

proptest! {
    #![proptest_config(Config {
        cases: 1000,
        rng_seed: RngSeed::Fixed(11),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn any_text_comes_back_as_it_was_read(text in document(), tail in any::<Vec<u8>>()) {
        let text = format!(" {text}");
        for bytes in [
            [text.as_bytes(), &tail].concat(),
            format!("\u{feff}{text}").into_bytes(),
        ] {
            let manifest = parse(&bytes);
            prop_assert!(manifest.entries().all(|entry| entry.line > 0));
            prop_assert_eq!(without_line(&manifest, 0), Some(bytes));
        }
        for unit_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
            let manifest = parse(&utf16(&text, unit_bytes));
            prop_assert_eq!(manifest.content(), text.as_bytes());
        }
    }
}

#[test]
fn dropping_an_entry_leaves_the_rest_untouched() {
    let (before, entry, after) = (
        "# note \r\n\r\n",
        format!("{HEX} *a\r\n"),
        format!("{HEX}  é"),
    );
    let encodings: [fn(&str) -> Vec<u8>; 2] =
        [|text| text.into(), |text| format!("\u{feff}{text}").into()];
    for encode in encodings {
        let manifest = parse(&encode(&format!("{before}{entry}{after}")));
        let first = manifest.entries().next().unwrap();
        assert_eq!(first.name, b"a");
        assert_eq!(first.checksum().unwrap().digest.to_string(), HEX);
        let expected = encode(&format!("{before}{after}"));
        assert_eq!(without_line(&manifest, first.line), Some(expected));
    }
}

#[test]
fn utf16_is_not_rewritten() {
    assert_eq!(without_line(&parse(b"\xff\xfea\0"), 0), None);
    assert_eq!(without_line(&parse(b"\xff\xfea\0b"), 0), None);
}

#[test]
fn an_entry_adds_little_to_its_text() {
    assert!(size_of::<StoredEntry>() <= 32);
}
