//! Signatures by PEM keys, from the real OpenSSL and cosign.

use super::{AUTHOR, manifest, release, signed, verify};
use crate::expect::{Exits, base64};
use crate::support::{Scratch, peer};

const P256: &str = "EC -pkeyopt ec_paramgen_curve:P-256";
const P384: &str = "EC -pkeyopt ec_paramgen_curve:P-384";
const RSA: &str = "RSA -pkeyopt rsa_keygen_bits:2048";

/// Makes `key.pem`, `key.pub` and `other.pub`, and then runs `script`.
fn with_keys(algorithm: &str, script: &str) -> Scratch {
    let scratch = release(manifest());
    // By default cosign calls public services, so it gets no network and no transparency log.
    let script = format!(
        r#"set -e; export HOME=$PWD COSIGN_PASSWORD=; openssl() {{ '{}' "$@"; }}
        cosign() {{ unshare -n '{}' "$@"; }}
        sign_blob() {{ cosign sign-blob -y --tlog-upload=false --use-signing-config=false "$@"; }}
        for k in key other; do
            openssl genpkey -quiet -algorithm {algorithm} -out $k.pem; openssl pkey -in $k.pem -pubout -out $k.pub
        done
        {script}"#,
        peer("openssl").display(),
        peer("cosign").display(),
    );
    scratch.shell(&script).exits(0);
    scratch
}

#[track_caller]
fn assert_hold(scratch: &Scratch, signatures: &[&str]) {
    for signature in signatures {
        let run =
            |rest: &str, code| verify(scratch, &format!("{rest} --signature {signature}"), code);
        run("list --pubkey key.pub", 0)
            .prints("app.zip: OK\n")
            .says("key SHA256:");
        run("--signed list --pubkey \"$(cat other.pub key.pub)\"", 0).prints("list: OK\n");
        run("list --pubkey other.pub", 1)
            .prints("")
            .says("no given key");
        run(&format!("list --pubkey {}", AUTHOR.key()), 1).says("no given key is of that kind");
        run("--signed <(cat list list) --pubkey key.pub", 1).says("BAD");
        verify(
            scratch,
            &format!("list --pubkey key.pub --signature <(head -c 60 {signature})"),
            2,
        );
    }
    verify(scratch, "list --pubkey key.pem", 2).says("secret key");
    verify(scratch, "list --pubkey <(head -n 2 key.pub)", 2).says("cut short");
}

#[test]
#[ignore = "needs OpenSSL"]
fn openssl_signs() {
    let digest = "openssl dgst -sha256 -sign key.pem -out binary list";
    let raw = "openssl pkeyutl -sign -rawin -inkey key.pem -in list -out binary";
    for (algorithm, sign) in [
        (P256, digest),
        (P384, digest),
        (RSA, digest),
        ("ed25519", raw),
    ] {
        let scratch = with_keys(
            algorithm,
            &format!("{sign}; base64 binary | sed 's/$/\\r/' > wrapped"),
        );
        assert_hold(&scratch, &["wrapped"]);
        verify(&scratch, "list --pubkey key.pub --signature binary", 0);
        verify(&scratch, "list --pubkey other.pub --signature binary", 1);
        verify(
            &scratch,
            "list --pubkey key.pub --signature <(head -c 60 binary)",
            2,
        );
    }
    let pkcs1 = format!("{digest}; openssl rsa -in key.pem -RSAPublicKey_out -out key.pub");
    verify(
        &with_keys(RSA, &pkcs1),
        "list --pubkey key.pub --signature binary",
        0,
    );
    for weak in [
        "RSA -pkeyopt rsa_keygen_bits:1024",
        "EC -pkeyopt ec_paramgen_curve:secp256k1",
    ] {
        verify(
            &with_keys(weak, digest),
            "list --pubkey key.pub --signature binary",
            2,
        )
        .says("is not ECDSA P-256");
    }
    let certify = "openssl req -x509 -key key.pem -subj /CN=a -out certificate";
    verify(&with_keys(P256, certify), "list --pubkey certificate", 2).says("openssl x509 -pubkey");
}

#[test]
#[ignore = "needs cosign and OpenSSL"]
fn cosign_signs() {
    for algorithm in [P256, P384, RSA] {
        let scratch = with_keys(
            algorithm,
            "cosign import-key-pair -y --key key.pem -o imported
            sign_blob --key imported.key --bundle list.sigstore.json list
            sign_blob --key imported.key --new-bundle-format=false --bundle older --output-signature bare list",
        );
        assert_hold(&scratch, &["list.sigstore.json", "older", "bare"]);
        verify(&scratch, "list --pubkey imported.pub", 0);
    }
}

/// The PEM form of an Ed25519 key (RFC 8410), and a signature of `text` by it.
fn by_ed25519(seed: u8, text: &str) -> (String, Vec<u8>) {
    let pair = super::Author(seed).pair();
    let der = [
        &b"\x30\x2a\x30\x05\x06\x03\x2b\x65\x70\x03\x21\x00"[..],
        &*pair.pk,
    ]
    .concat();
    let pem = format!(
        "-----BEGIN PUBLIC KEY-----\n{}\n-----END PUBLIC KEY-----\n",
        base64(&der)
    );
    (pem, pair.sk.sign(text, None).to_vec())
}

#[test]
fn a_bare_signature_may_start_like_any_other_kind() {
    for first_byte in [0x88, 0x8b, 0xc2, b'{'] {
        let texts = (0..).map(|n| format!("download {n}"));
        let mut signed_texts = texts.map(|text| (by_ed25519(1, &text), text));
        let ((key, signature), text) = signed_texts.find(|it| it.0.1[0] == first_byte).unwrap();
        let scratch = signed(&[("key", &key), ("file", &text)]);
        scratch.write("file.sig", signature);
        verify(&scratch, "--signed file --pubkey key", 0).says("Ed25519 key");
    }
}

#[test]
fn a_signature_that_fits_no_key_does_not_hide_a_later_one() {
    let (key, _) = by_ed25519(1, "");
    let scratch = signed(&[("pem", &key), ("list.asc", &AUTHOR.signify(&manifest()))]);
    scratch.write("list.sig", by_ed25519(2, &manifest()).1);
    verify(&scratch, "list --pubkey pem --pubkey key", 0).says("signify");
}

#[test]
fn a_bundle_that_needs_more_than_a_key_names_cosign() {
    let (key, signature) = by_ed25519(1, &manifest());
    let message = format!(
        r#""messageSignature":{{"signature":"{}"}}"#,
        base64(&signature)
    );
    let certificate = base64(b"-----BEGIN CERTIFICATE-----");
    for (rest, code) in [
        (r#""verificationMaterial":{"publicKey":{}}"#, 0),
        (
            r#""verificationMaterial":{"certificate":{"rawBytes":"MA=="}}"#,
            2,
        ),
        (r#""verificationMaterial":{"x509CertificateChain":{}}"#, 2),
        (&format!(r#""cert":"{certificate}""#), 2),
        (r#""dsseEnvelope":{}"#, 2),
    ] {
        let scratch = signed(&[
            ("key", &key),
            ("list.sigstore", &format!("{{{message},{rest}}}")),
        ]);
        verify(&scratch, "list --pubkey key", code).says(if code == 0 { "good" } else { "cosign" });
    }
}
