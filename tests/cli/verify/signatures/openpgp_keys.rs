//! OpenPGP keys that the library makes here, so that these tests need no gpg: version 6, retired
//! keys, and keyrings with a key that cannot be read.

use std::io::Write;
use std::time::{Duration, SystemTime};

use sequoia_openpgp::armor::{Kind, Writer};
use sequoia_openpgp::cert::prelude::*;
use sequoia_openpgp::crypto::KeyPair;
use sequoia_openpgp::packet::signature::SignatureBuilder;
use sequoia_openpgp::serialize::SerializeInto;
use sequoia_openpgp::serialize::stream::{Message, Signer};
use sequoia_openpgp::types::{HashAlgorithm, ReasonForRevocation, SignatureType};
use sequoia_openpgp::{Packet, Profile};

use super::{manifest, release, verify};
use crate::support::Scratch;

const YEAR: Duration = Duration::from_secs(365 * 86_400);

/// A key that was made three years ago, with a subkey that signs.
fn builder(profile: Profile) -> CertBuilder<'static> {
    let builder = CertBuilder::new()
        .set_profile(profile)
        .unwrap()
        .add_userid("Ann");
    builder
        .set_creation_time(SystemTime::now() - 3 * YEAR)
        .add_signing_subkey()
}

fn new_key() -> Cert {
    builder(Profile::RFC4880).generate().unwrap().0
}

fn pair(cert: &Cert, index: usize) -> KeyPair {
    let key = cert.keys().nth(index).unwrap().key().clone();
    key.parts_into_secret().unwrap().into_keypair().unwrap()
}

/// Returns a signature of [`manifest`] that the subkey made on the day after it was made itself.
fn sign(cert: &Cert, kind: SignatureType, hash: HashAlgorithm) -> Vec<u8> {
    let time = cert.primary_key().key().creation_time() + YEAR / 365;
    let builder = SignatureBuilder::new(kind)
        .set_hash_algo(hash)
        .set_signature_creation_time(time)
        .unwrap();
    let mut signature = Vec::new();
    let signer =
        Signer::with_template(Message::new(&mut signature), pair(cert, 1), builder).unwrap();
    let mut message = signer
        .hash_algo(hash)
        .unwrap()
        .creation_time(time)
        .detached()
        .build()
        .unwrap();
    message.write_all(manifest().as_bytes()).unwrap();
    message.finalize().unwrap();
    signature
}

fn signed_by(cert: &Cert) -> Scratch {
    let scratch = release(manifest());
    scratch.write("key", cert.to_vec().unwrap());
    scratch.write(
        "list.sig",
        sign(cert, SignatureType::Binary, HashAlgorithm::SHA512),
    );
    scratch
}

#[test]
fn keys_of_both_versions_sign_in_every_form() {
    for profile in [Profile::RFC4880, Profile::RFC9580] {
        let (cert, _) = builder(profile).generate().unwrap();
        let scratch = signed_by(&cert);
        scratch.write("key.asc", cert.armored().to_vec().unwrap());
        let mut clear = Vec::new();
        let mut message = Signer::new(Message::new(&mut clear), pair(&cert, 1))
            .unwrap()
            .cleartext()
            .build()
            .unwrap();
        message.write_all(manifest().as_bytes()).unwrap();
        message.finalize().unwrap();
        scratch.write("clear", clear);
        scratch.write(
            "text",
            sign(&cert, SignatureType::Text, HashAlgorithm::SHA256),
        );
        let sha3 =
            SignatureBuilder::new(SignatureType::Binary).set_hash_algo(HashAlgorithm::SHA3_512);
        let sha3 = sha3.sign_message(&mut pair(&cert, 1), manifest()).unwrap();
        scratch.write("sha3", Packet::from(sha3).to_vec().unwrap());
        let forms = [
            "list",
            "clear",
            "list --signature text",
            "list --signature sha3",
            "--signed list",
        ];
        for form in forms {
            verify(&scratch, &format!("{form} --pubkey key.asc"), 0).says("\"Ann\", subkey");
        }
        scratch
            .shell("sed -i s/app.zip/other/ list clear")
            .assert()
            .success();
        for form in forms {
            verify(&scratch, &format!("{form} --pubkey key"), 1).says("BAD signature");
        }
    }
}

#[test]
fn a_key_that_was_valid_when_it_signed_must_still_be() {
    let (expired, _) = builder(Profile::RFC9580)
        .set_validity_period(YEAR)
        .generate()
        .unwrap();
    verify(&signed_by(&expired), "list --pubkey key", 1).says("which has expired");

    let (cert, revoker) = (new_key(), new_key());
    let retired = ReasonForRevocation::KeyRetired;
    let of_primary = cert.revoke(&mut pair(&cert, 0), retired, b"").unwrap();
    let subkey = cert.keys().subkeys().next().unwrap().key();
    let of_subkey = SubkeyRevocationBuilder::new()
        .set_reason_for_revocation(retired, b"")
        .unwrap();
    let of_subkey = of_subkey
        .build(&mut pair(&cert, 0), &cert, subkey, None)
        .unwrap();
    let scratch = signed_by(&cert);
    for revocation in [of_primary, of_subkey] {
        let (copy, _) = cert.clone().insert_packets(revocation).unwrap();
        scratch.write("copy", copy.to_vec().unwrap());
        verify(&scratch, "list --pubkey key --pubkey copy", 1).says("has been revoked");
    }

    let naming = builder(Profile::RFC4880).set_revocation_keys(vec![(&revoker).into()]);
    for (cert, code) in [(naming.generate().unwrap().0, 1), (cert, 0)] {
        let scratch = signed_by(&cert);
        let revocation = CertRevocationBuilder::new().build(&mut pair(&revoker, 0), &cert, None);
        scratch.write(
            "revocation",
            Packet::from(revocation.unwrap()).to_vec().unwrap(),
        );
        scratch.write("revoker", revoker.to_vec().unwrap());
        verify(
            &scratch,
            "list --pubkey key --pubkey revoker --pubkey revocation",
            code,
        );
    }
}

#[test]
fn a_key_that_cannot_be_read_matters_only_if_no_other_signed() {
    let (cert, stranger) = (new_key(), new_key());
    let scratch = signed_by(&cert);
    let strangers = stranger.to_vec().unwrap();
    let armored = stranger.armored().to_vec().unwrap();
    scratch.write("stranger", &strangers);
    for unreadable in [
        &b"\xc6\x01\x09"[..],
        &strangers[..9],
        &strangers[..99],
        &armored[..300],
    ] {
        scratch.write("unreadable", unreadable);
        verify(&scratch, "list --pubkey unreadable --pubkey key", 0).never_shows("damaged");
        verify(&scratch, "list --pubkey unreadable", 2).says("cut short");
    }
    scratch.write("unreadable", &strangers[..9]);
    verify(&scratch, "list --pubkey <(cat key unreadable)", 0);
    verify(&scratch, "list --pubkey unreadable --pubkey stranger", 2).says("passed over");
    verify(&scratch, "list --pubkey stranger", 1).says("no given key");
}

#[test]
fn a_revocation_or_a_signature_that_is_cut_short_is_never_passed_over() {
    let (cert, revocation) = builder(Profile::RFC4880).generate().unwrap();
    let scratch = signed_by(&cert);
    let (revocation, copy) = (
        Packet::from(revocation).to_vec().unwrap(),
        cert.to_vec().unwrap(),
    );
    let (appended, signature) = ([&copy[..], &revocation].concat(), scratch.read("list.sig"));
    for missing in [1, 30, 100] {
        for whole in [&revocation, &copy, &appended] {
            scratch.write("cut", &whole[..whole.len() - missing]);
            verify(&scratch, "list --pubkey key --pubkey cut", 2).says("cut short");
        }
        scratch.write("cut", &signature[..signature.len() - missing]);
        verify(&scratch, "list --pubkey key --signature cut", 2).says("cut short");
    }
}

#[test]
fn a_revocation_counts_however_it_was_pasted_or_joined() {
    let (cert, revocation) = builder(Profile::RFC4880).generate().unwrap();
    let scratch = signed_by(&cert);
    let mut binary = Packet::from(revocation).to_vec().unwrap();
    let mut armor = Writer::with_headers(Vec::new(), Kind::PublicKey, [("Comment", "a")]).unwrap();
    armor.write_all(&binary).unwrap();
    scratch.write("rev", armor.finalize().unwrap());
    scratch.write("key", cert.armored().to_vec().unwrap());
    for joined in [
        "cat key; grep . rev",
        "cat key; sed G rev",
        "printf %s \"$(cat key)\"; cat rev",
        r"printf '\xc5\x81 wrote:\n'; cat key; printf '\xef\xbb\xbf'; cat rev",
    ] {
        verify(&scratch, &format!("list --pubkey <({joined})"), 1).says("has been revoked");
    }
    for lines in [3, 4] {
        verify(
            &scratch,
            &format!("list --pubkey key --pubkey <(head -n {lines} rev)"),
            2,
        );
    }
    *binary.last_mut().unwrap() ^= 1;
    scratch.write("rev", binary);
    verify(&scratch, "list --pubkey key --pubkey rev", 2).says("revocation certificate");
}

#[test]
fn a_key_from_a_clock_that_is_a_little_ahead_is_valid() {
    let made = SystemTime::now() + Duration::from_secs(600);
    let (cert, _) = builder(Profile::RFC4880)
        .set_creation_time(made)
        .generate()
        .unwrap();
    verify(&signed_by(&cert), "list --pubkey key", 0);
}
