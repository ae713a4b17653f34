//! `hashkit drbg`.

use base64ct::{Base64, Encoding};
use hmac::{Hmac, KeyInit, Mac};
use sha2::Sha256;

use crate::support::{Scratch, backends, text};

/// HMAC-DRBG over SHA-256, as docs/random.md describes it, on the hmac crate.
fn reference(seed_material: &[u8], requests: &[(usize, &[u8])]) -> Vec<u8> {
    fn mac(key: &[u8], message: &[u8]) -> Vec<u8> {
        Hmac::<Sha256>::new_from_slice(key)
            .unwrap()
            .chain_update(message)
            .finalize()
            .into_bytes()
            .to_vec()
    }
    fn update((key, value): &mut (Vec<u8>, Vec<u8>), data: &[u8]) {
        for separator in 0..=u8::from(!data.is_empty()) {
            *key = mac(key, &[value, &[separator][..], data].concat());
            *value = mac(key, value);
        }
    }
    let mut state = (vec![0; 32], vec![1; 32]);
    update(&mut state, seed_material);
    let mut output = Vec::new();
    for &(len, additional) in requests {
        if !additional.is_empty() {
            update(&mut state, additional);
        }
        let end = output.len() + len;
        while output.len() < end {
            state.1 = mac(&state.0, &state.1);
            output.extend(&state.1);
        }
        output.truncate(end);
        update(&mut state, additional);
    }
    output
}

fn drbg(args: &str) -> Vec<u8> {
    let run = Scratch::new()
        .shell(&format!("hashkit drbg {args}"))
        .assert()
        .success()
        .stderr("");
    run.get_output().stdout.clone()
}

#[test]
fn a_seed_gives_the_documented_stream_on_every_backend() {
    let expected = reference(b"seed", &[(65536, b""), (65536, b""), (1001, b"")]);
    for backend in backends() {
        assert!(
            drbg(&format!(
                "-s seed -n 132073 --format raw --backend {backend}"
            )) == expected,
            "{backend}"
        );
    }
    assert!(drbg("-s seed -n 70000 --format raw") == expected[..70000]);
    assert!(drbg("-s seed --endless --format raw | head -c 132073") == expected);
}

#[test]
fn the_standards_inputs_go_where_it_says() {
    let entropy = "ab".repeat(32);
    let seed_material = [&[0xab; 32][..], &[1, 2], &[3]].concat();
    let expected = reference(
        &seed_material,
        &[(40, &[4]), (40, &[]), (40, &[5, 6]), (5, &[])],
    );
    let rest = "--nonce 0102 --personalization 03 --additional 04 --additional '' --additional 0506 \
                --request-size 40 -n 125 --format raw";
    assert_eq!(drbg(&format!("--entropy {entropy} {rest}")), expected);
    assert_eq!(
        drbg(&format!(
            "--entropy-file <(printf '\\xab%.0s' $(seq 32)) {rest}"
        )),
        expected
    );
}

#[test]
fn text_formats_are_one_line_whatever_the_request_size() {
    for len in [0, 1, 20, 21, 22] {
        let args = format!("-s x --request-size 7 -n {len} --format");
        let raw = drbg(&format!("{args} raw"));
        assert_eq!(raw.len(), len);
        assert_eq!(
            text(&drbg(&format!("{args} hex"))),
            base16ct::lower::encode_string(&raw) + "\n"
        );
        assert_eq!(
            text(&drbg(&format!("{args} base64"))),
            Base64::encode_string(&raw) + "\n"
        );
    }
}

#[test]
fn the_algorithm_changes_the_stream() {
    let names = [
        "sha224",
        "sha256",
        "sha384",
        "sha512",
        "sha512-224",
        "sha512-256",
    ];
    let outputs: std::collections::HashSet<_> =
        names.map(|name| drbg(&format!("-s x -a {name}"))).into();
    assert_eq!(outputs.len(), names.len());
}

#[test]
fn fresh_entropy_never_repeats() {
    for args in ["", "--nonce 00", "-s x --prediction-resistance"] {
        assert_eq!(drbg(args).len(), 65);
        assert_ne!(drbg(args), drbg(args), "{args}");
    }
}

#[test]
fn short_entropy_draws_a_warning() {
    let warning =
        "hashkit: warning: 16 bits of entropy input are below the security strength of 256 bits\n";
    Scratch::new()
        .hashkit(["drbg", "--entropy", "0102"])
        .assert()
        .success()
        .stderr(warning);
}

#[test]
fn bad_input_is_refused_with_its_cause_and_without_the_secret() {
    for (args, cause) in [
        ("--entropy c0ffee1", "odd number of hex digits"),
        ("--entropy c0ffeeZZ", "not a hex digit"),
        ("-s ''", "seed is empty"),
        ("-s --endless", "a value is required"),
        ("--entropy ''", "entropy input is empty"),
        ("--entropy-file /dev/null", "entropy input is empty"),
        ("--entropy-file /dev/zero", "limit of 1 MiB"),
        ("--entropy-file absent", "absent: No such file or directory"),
        ("--entropy c0ffee -s x", "cannot be used with"),
        ("-s x --nonce 00", "cannot be used with"),
        ("-n 5 --endless", "cannot be used with"),
        ("--request-size 65537", "from 1 to 65536"),
        ("--request-size 0", "from 1 to 65536"),
        ("--additional 00 --additional 01", "2 times for 1 request"),
        ("-n 1.5G", "whole number"),
    ] {
        let run = Scratch::new()
            .shell(&format!("hashkit drbg {args}"))
            .assert()
            .code(2)
            .stdout("");
        let message = text(&run.get_output().stderr);
        assert!(
            message.contains(cause) && !message.contains("c0ffee"),
            "{args}: {message}"
        );
    }
}
