//! Each option reaches the function, the byte order and the label that it should.

use highway::{HighwayHash, HighwayHasher};
use hmac::{Hmac, KeyInit, Mac};
use siphasher::{sip, sip128};

use super::hmac_sha256;
use crate::expect::{Exits, hex};
use crate::sum::two_files;

const KEY_16: &[u8; 16] = b"0123456789abcdef";
const KEY_32: &str = "0123456789abcdef0123456789ABCDEF";

/// `command` gives `digest` for the file `a` under `label`, and reads back all that it writes.
#[track_caller]
fn gives(command: &str, label: &str, digest: &[u8]) {
    let (scratch, digest) = (two_files(), hex(digest));
    let run = |rest: &str| scratch.shell(&format!("hashkit {command} {rest}")).exits(0);
    run("--tag a").prints(format!("{label} (a) = {digest}\n"));
    run(&format!("--verify {digest} a")).prints("a: OK\n");
    let name = label.to_lowercase().replace('/', "-");
    assert_eq!(run("--format json a").objects()[0]["algorithm"], name);
    for style in [
        "",
        "--tag",
        "--format base64",
        "--format base64url",
        "--format sri",
    ] {
        run(&format!("{style} a > list"));
        run("-c list").prints("a: OK\n");
    }
}

fn reversed(bytes: &[u8]) -> Vec<u8> {
    bytes.iter().rev().copied().collect()
}

#[test]
fn hmac_takes_every_variant() {
    macro_rules! case {
        ($name:literal, $label:literal, $hash:ident) => {
            let mac = Hmac::<sha2::$hash>::new_from_slice(b"k")
                .unwrap()
                .chain_update("a");
            gives(
                concat!("hmac --key k -a ", $name),
                $label,
                &mac.finalize().into_bytes(),
            );
        };
    }
    case!("sha224", "HMAC-SHA224", Sha224);
    case!("sha256", "HMAC-SHA256", Sha256);
    case!("sha384", "HMAC-SHA384", Sha384);
    case!("sha512", "HMAC-SHA512", Sha512);
    case!("sha512-224", "HMAC-SHA512/224", Sha512_224);
    case!("sha512-256", "HMAC-SHA512/256", Sha512_256);
}

#[test]
fn hmac_truncates() {
    let tag = hmac_sha256("k", "a");
    gives("hmac --key k --bits 80", "HMAC-SHA256-TRUNC80", &tag[..10]);
    gives("hmac --key k --bits 256", "HMAC-SHA256", &tag);
}

#[test]
fn siphash_has_rounds_widths_and_orders() {
    let command = |flags| format!("siphash --key {} {flags}", KEY_16.escape_ascii());
    let standard = sip::SipHasher24::new_with_key(KEY_16).hash(b"a");
    gives(&command(""), "SIPHASH-2-4", &standard.to_le_bytes());
    gives(
        &command("--endian big"),
        "SIPHASH-2-4-BE",
        &standard.to_be_bytes(),
    );
    let wide = sip128::SipHasher13::new_with_key(KEY_16)
        .hash(b"a")
        .as_bytes();
    gives(
        &command("--rounds 1-3 --bits 128"),
        "SIPHASH-1-3-128",
        &wide,
    );
    gives(
        &command("--rounds 1-3 --bits 128 --endian big"),
        "SIPHASH-1-3-128-BE",
        &reversed(&wide),
    );
    gives(
        "siphash --no-key",
        "SIPHASH-2-4",
        &sip::SipHasher24::new().hash(b"a").to_le_bytes(),
    );
}

#[test]
fn siptreehash_matches_googles_library() {
    let key = hex(&(0..32).collect::<Vec<u8>>());
    for (rounds, digest) in [("2-4", "d3ea3c795cbe0749"), ("1-3", "d662a159c31ba9f9")] {
        two_files()
            .shell(&format!(
                "hashkit siphash --tree --rounds {rounds} --key-hex {key} --endian big --tag"
            ))
            .exits(0)
            .prints(format!("SIPTREEHASH-{rounds}-BE (-) = {digest}\n"));
    }
}

#[test]
fn highwayhash_has_widths_and_orders() {
    let words = KEY_32.as_bytes().as_chunks().0;
    let hasher = || {
        HighwayHasher::new(highway::Key(
            [0, 1, 2, 3].map(|i| u64::from_le_bytes(words[i])),
        ))
    };
    for (bits, words) in [
        (64, vec![hasher().hash64(b"a")]),
        (128, hasher().hash128(b"a").to_vec()),
        (256, hasher().hash256(b"a").to_vec()),
    ] {
        let little: Vec<u8> = words.into_iter().flat_map(u64::to_le_bytes).collect();
        let command = format!("highwayhash --key {KEY_32} --bits {bits}");
        gives(&command, &format!("HIGHWAYHASH-{bits}"), &reversed(&little));
        gives(
            &format!("{command} --endian little"),
            &format!("HIGHWAYHASH-{bits}-LE"),
            &little,
        );
    }
}

#[test]
fn options_outside_the_definitions_are_refused() {
    for (command, cause) in [
        ("hmac --key k --bits 72", "from 80 to 256"),
        ("hmac --key k --bits 100", "multiple of 8"),
        ("hmac --key k --bits 264", "from 80 to 256"),
        ("hmac --key k -a sha3-256", "sha256"),
        ("siphash --no-key --rounds 0-4", "from 1 to 64"),
        ("siphash --no-key --rounds 2-65", "from 1 to 64"),
        ("siphash --no-key --tree --bits 128", "--bits 64"),
        ("siphash --no-key --tree --rounds 4-8", "2-4 and 1-3"),
        ("highwayhash --no-key --bits 512", "256"),
        ("hmac --key k --lines --tag", "cannot be used with"),
        ("hmac --key k --lines -c", "cannot be used with"),
        ("hmac --key k --verify 00 -r", "cannot be used with"),
        ("hmac --key k --quiet", "only when verifying"),
    ] {
        two_files()
            .shell(&format!("hashkit {command} a"))
            .exits(2)
            .prints("")
            .says(cause);
    }
}
