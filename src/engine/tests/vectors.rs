//! Checks the published test vectors on every backend. The vector files are outside the repository,
//! in `../shared/vectors`, so the tests that read them are ignored by default.

use std::path::Path;

use super::{backends, pattern};
use crate::engine::hash::dispatch::Dispatch;
use crate::engine::hash::drbg::HmacDrbg;
use crate::engine::hash::{
    Algorithm, Computable, HashFunction, HighwayWidth, KernelSelector, Keyable, MessageBatch,
    SipRounds, SipWidth,
};

fn read(name: &str) -> String {
    let path = Path::new(env!("CARGO_MANIFEST_DIR"))
        .join("../shared/vectors")
        .join(name);
    std::fs::read_to_string(&path).unwrap_or_else(|error| panic!("{}: {error}", path.display()))
}

fn hex(text: &str) -> Vec<u8> {
    base16ct::mixed::decode_vec(text).unwrap()
}

/// One case of a NIST response file.
struct Case {
    /// The first line of the `[...]` heading that the case is under, such as `SHA-256` or `L=32`.
    section: String,
    fields: Vec<(String, String)>,
}

impl Case {
    fn all(&self, name: &str) -> Vec<Vec<u8>> {
        self.fields
            .iter()
            .filter(|(key, _)| key == name)
            .map(|(_, value)| hex(value))
            .collect()
    }

    fn bytes(&self, name: &str) -> Vec<u8> {
        self.all(name).remove(0)
    }

    /// Returns the `Msg` field, cut to `Len` bits. The empty message is written as `00`.
    fn message(&self) -> Vec<u8> {
        let bits: usize = self
            .fields
            .iter()
            .find(|(key, _)| key == "Len")
            .unwrap()
            .1
            .parse()
            .unwrap();
        self.bytes("Msg")[..bits / 8].to_vec()
    }
}

/// Parses a file into cases, each of which ends with the field `last`.
fn cases(name: &str, last: &str) -> Vec<Case> {
    let (mut cases, mut fields, mut section, mut in_heading) =
        (Vec::new(), Vec::new(), String::new(), false);
    for line in read(name).lines().filter(|line| !line.starts_with('#')) {
        if line.starts_with('[') && !in_heading {
            section = line.trim_matches(['[', ']']).to_owned();
        }
        in_heading = line.starts_with('[');
        if let Some((key, value)) = line.split_once('=').filter(|_| !in_heading) {
            fields.push((key.trim().to_owned(), value.trim().to_owned()));
            if key.trim() == last {
                cases.push(Case {
                    section: section.clone(),
                    fields: std::mem::take(&mut fields),
                });
            }
        }
    }
    cases
}

fn sha2_cases(algorithm: Computable, kind: &str) -> Vec<Case> {
    cases(
        &format!(
            "sha2/{}{kind}.rsp",
            algorithm.name().to_uppercase().replace('-', "_")
        ),
        "MD",
    )
}

/// Checks the single-stream kernel, and then the lanes.
fn check(function: &HashFunction, dispatch: Dispatch, message: &[u8], expected: &[u8]) {
    let mut digests = vec![function.digest(message)];
    MessageBatch::new(function, &KernelSelector::eager(dispatch))
        .digest_each([message; 2], |_, digest| digests.push(*digest));
    let digests: Vec<&[u8]> = digests.iter().map(|digest| &digest[..]).collect();
    assert_eq!(
        digests,
        [expected; 3],
        "{dispatch:?}, {} bytes",
        message.len()
    );
}

/// RFC 1321 §A.5, and NIST's three examples for SHA-1 (FIPS 180-2, appendix A).
#[test]
fn md5_and_sha1() {
    let (md5, sha1) = (Algorithm::Md5, Algorithm::Sha1);
    let (digits, million) = ("1234567890".repeat(8), "a".repeat(1_000_000));
    #[rustfmt::skip]
    let answers = [
        (md5, "", "d41d8cd98f00b204e9800998ecf8427e"),
        (md5, "a", "0cc175b9c0f1b6a831c399e269772661"),
        (md5, "abc", "900150983cd24fb0d6963f7d28e17f72"),
        (md5, "message digest", "f96b697d7cb7938d525a2f31aaf161d0"),
        (md5, "abcdefghijklmnopqrstuvwxyz", "c3fcd3d76192e4007dfb496cca67e13b"),
        (md5, "ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz0123456789", "d174ab98d277d9f5a5611c2c9f419d9f"),
        (md5, &digits, "57edf4a22be3c955ac49da2e2107b67a"),
        (sha1, "abc", "a9993e364706816aba3e25717850c26c9cd0d89d"),
        (sha1, "abcdbcdecdefdefgefghfghighijhijkijkljklmklmnlmnomnopnopq", "84983e441c3bd26ebaae4aa1f95129e5e54670f1"),
        (sha1, &million, "34aa973cd4c4daa4f61eeb2bdbad27316534016f"),
    ];
    for (algorithm, message, expected) in answers {
        for dispatch in backends() {
            let function = HashFunction::plain(algorithm.computable().unwrap(), dispatch);
            check(&function, dispatch, message.as_bytes(), &hex(expected));
        }
    }
}

/// NIST's SHA-3 examples (the empty message, and 200 bytes of 0xa3), RFC 7693 appendix A, the two
/// examples of GB/T 32905, each CRC's check value, and xxHash's values for the empty message.
#[test]
fn the_algorithms_of_cksum() {
    use Algorithm::*;
    let (a3, abcd) = ([0xa3; 200], b"abcd".repeat(16));
    #[rustfmt::skip]
    let answers: [(Algorithm, &[u8], &str); _] = [
        (Sha3_224, b"", "6b4e03423667dbb73b6e15454f0eb1abd4597f9a1b078e3f5b5a6bc7"),
        (Sha3_256, b"", "a7ffc6f8bf1ed76651c14756a061d662f580ff4de43b49fa82d80a4b80f8434a"),
        (Sha3_384, b"", "0c63a75b845e4f7d01107d852e4c2485c51a50aaaa94fc61995e71bbee983a2ac3713831264adb47fb6bd1e058d5f004"),
        (Sha3_512, b"", "a69f73cca23a9ac5c8b567dc185a756e97c982164fe25859e0d1dcc1475c80a615b2123af1f5f94c11e3e9402c3ac558f500199d95b6d3e301758586281dcd26"),
        (Sha3_224, &a3, "9376816aba503f72f96ce7eb65ac095deee3be4bf9bbc2a1cb7e11e0"),
        (Sha3_256, &a3, "79f38adec5c20307a98ef76e8324afbfd46cfd81b22e3973c65fa1bd9de31787"),
        (Sha3_384, &a3, "1881de2ca7e41ef95dc4732b8f5f002b189cc1e42b74168ed1732649ce1dbcdd76197a31fd55ee989f2d7050dd473e8f"),
        (Sha3_512, &a3, "e76dfad22084a8b1467fcf2ffa58361bec7628edf5f3fdc0e4805dc48caeeca81b7c13c30adf52a3659584739a2df46be589c51ca1a4a8416df6545a1ce8ba00"),
        (Blake2b, b"abc", "ba80a53f981c4d0d6a2797b69f12f6e94c212f14685ac4b74b12bb6fdbffa2d17d87c5392aab792dc252d5de4533cc9518d38aa8dbf1925ab92386edd4009923"),
        (Sm3, b"abc", "66c7f0f462eeedd9d1f2d46bdc10e4e24167c4875cf2f7a2297da02b8f4ba8e0"),
        (Sm3, &abcd, "debe9ff92275b8a138604889c18e5a4d6fdb70e5387e5765293dcba39c0c5732"),
        (Crc32, b"123456789", "cbf43926"),
        (Crc32c, b"123456789", "e3069283"),
        (Crc32c, &[0; 32], "8a9136aa"),
        (Crc64Nvme, b"123456789", "ae8b14860a799888"),
        (Crc64Nvme, &[0; 4096], "6482d367eb22b64e"),
        (Crc64Nvme, &[0xff; 4096], "c0ddba7302eca3ac"),
        (PosixCrc, b"123456789", "377a6011"),
        (Xxh32, b"", "02cc5d05"),
        (Xxh64, b"", "ef46db3751d8e999"),
        (Xxh3, b"", "2d06800538d394c2"),
        (Xxh128, b"", "99aa06d3014798d86001c324468d497f"),
    ];
    for (algorithm, message, expected) in answers {
        for dispatch in backends() {
            let function = HashFunction::plain(algorithm.computable().unwrap(), dispatch);
            check(&function, dispatch, message, &hex(expected));
        }
    }
}

/// RFC 2202's second case.
#[test]
fn hmac_md5_and_hmac_sha1() {
    for (algorithm, expected) in [
        (Algorithm::Md5, "750c783e6ab0b503eaa86e310a5db738"),
        (Algorithm::Sha1, "effcdf6ae5eb2fa2d27416d5f184df9c259a7c79"),
    ] {
        for dispatch in backends() {
            let function = HashFunction::hmac(algorithm.keyable().unwrap(), b"Jefe", dispatch);
            check(
                &function,
                dispatch,
                b"what do ya want for nothing?",
                &hex(expected),
            );
        }
    }
}

#[test]
#[ignore = "needs ../shared/vectors"]
fn sha2_short_and_long_messages() {
    let mut count = 0;
    for algorithm in Computable::all().filter(|it| it.is_sha2()) {
        for case in ["ShortMsg", "LongMsg"]
            .iter()
            .flat_map(|kind| sha2_cases(algorithm, kind))
        {
            let (message, expected) = (case.message(), case.bytes("MD"));
            for dispatch in backends() {
                check(
                    &HashFunction::plain(algorithm, dispatch),
                    dispatch,
                    &message,
                    &expected,
                );
            }
            count += 1;
        }
    }
    assert_eq!(count, 2 * 129 + 4 * 257);
}

#[test]
#[ignore = "needs ../shared/vectors"]
fn sha2_monte_carlo() {
    for algorithm in Computable::all().filter(|it| it.is_sha2()) {
        let cases = sha2_cases(algorithm, "Monte");
        assert_eq!(cases.len(), 100);
        for dispatch in backends() {
            let function = HashFunction::plain(algorithm, dispatch);
            let mut seed = cases[0].bytes("Seed");
            for case in &cases {
                let mut last_three = seed.repeat(3);
                for _ in 0..1000 {
                    let digest = function.digest(&last_three);
                    last_three.drain(..digest.len());
                    last_three.extend_from_slice(&digest);
                }
                seed = last_three.split_off(2 * seed.len());
                assert_eq!(seed, case.bytes("MD"), "{algorithm:?} {dispatch:?}");
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared/vectors"]
fn hmac() {
    let nist = cases("hmac/HMAC.rsp", "Mac");
    let mut count = 0;
    for algorithm in [
        Algorithm::Sha1,
        Algorithm::Sha224,
        Algorithm::Sha256,
        Algorithm::Sha384,
        Algorithm::Sha512,
    ] {
        let algorithm = algorithm.keyable().unwrap();
        let rfc = match algorithm.is_trusted() {
            true => cases(&format!("hmac/rfc-4231-{}.txt", algorithm.name()), "MD"),
            false => Vec::new(),
        };
        let section = format!("L={}", algorithm.digest_len());
        let nist = nist
            .iter()
            .filter(|case| case.section == section)
            .map(|case| (case, "Mac"));
        for (case, answer) in nist.chain(rfc.iter().map(|case| (case, "MD"))) {
            let expected = case.bytes(answer);
            for dispatch in backends() {
                let tag = HashFunction::hmac(algorithm, &case.bytes("Key"), dispatch)
                    .digest(&case.bytes("Msg"));
                assert_eq!(
                    tag[..expected.len()],
                    expected,
                    "{algorithm:?} {dispatch:?}"
                );
            }
            count += 1;
        }
    }
    assert_eq!(count, 1575 + 4 * 6);
}

fn run_drbg(case: &Case, algorithm: Keyable, dispatch: Dispatch) -> Vec<u8> {
    let [entropy, nonce, personalization] =
        ["EntropyInput", "Nonce", "PersonalizationString"].map(|name| case.bytes(name));
    let mut drbg = HmacDrbg::new(algorithm, dispatch, &entropy, &nonce, &personalization);
    if let [entropy] = &case.all("EntropyInputReseed")[..] {
        drbg.reseed(entropy, &case.bytes("AdditionalInputReseed"));
    }
    let mut output = vec![0; case.bytes("ReturnedBits").len()];
    let mut fresh_entropy = case.all("EntropyInputPR").into_iter();
    for mut additional in case.all("AdditionalInput") {
        if let Some(entropy) = fresh_entropy.next() {
            drbg.reseed(&entropy, &std::mem::take(&mut additional));
        }
        drbg.generate(&mut output, &additional).unwrap();
    }
    output
}

#[test]
#[ignore = "needs ../shared/vectors"]
fn hmac_drbg() {
    for set in ["no_reseed", "pr_false", "pr_true"] {
        let cases = cases(&format!("drbg/{set}/HMAC_DRBG.rsp"), "ReturnedBits");
        for algorithm in Keyable::trusted() {
            let section = algorithm.name().replace('-', "/").replace("sha", "SHA-");
            let cases: Vec<_> = cases
                .iter()
                .filter(|case| case.section == section)
                .collect();
            assert_eq!(cases.len(), 240);
            for (case, dispatch) in cases
                .iter()
                .flat_map(|case| backends().into_iter().map(move |d| (case, d)))
            {
                assert_eq!(
                    run_drbg(case, algorithm, dispatch),
                    case.bytes("ReturnedBits"),
                    "{set} {section} {dispatch:?}"
                );
            }
        }
    }
}

/// Parses a TSV file whose first column is a message length. Returns each row's message and its
/// other columns.
fn table(name: &str, expected_rows: usize) -> Vec<(Vec<u8>, Vec<String>)> {
    let parse = |row: &str| {
        let mut columns = row.split('\t');
        (
            pattern(0, columns.next().unwrap().parse().unwrap()),
            columns.map(str::to_owned).collect(),
        )
    };
    let rows: Vec<_> = read(name).lines().skip(1).map(parse).collect();
    assert_eq!(rows.len(), expected_rows);
    rows
}

/// Converts comma-separated hex integers to little-endian bytes.
fn words(column: &str) -> Vec<u8> {
    column
        .split(',')
        .flat_map(|word| hex(word).into_iter().rev())
        .collect()
}

fn key<const N: usize>() -> [u8; N] {
    pattern(0, N).try_into().unwrap()
}

#[test]
#[ignore = "needs ../shared/vectors"]
fn siphash() {
    for (name, rounds) in [
        ("siphash/siphash24.tsv", SipRounds::STANDARD),
        ("siphash/siphash13.tsv", SipRounds::FAST),
    ] {
        for (message, columns) in table(name, 64) {
            let digest = |width| HashFunction::siphash(&key(), rounds, width).digest(&message);
            assert_eq!(*digest(SipWidth::Bits64), words(&columns[0]));
            assert_eq!(*digest(SipWidth::Bits64), hex(&columns[1]));
            assert_eq!(*digest(SipWidth::Bits128), hex(&columns[2]));
        }
    }
}

#[test]
#[ignore = "needs ../shared/vectors"]
fn siptreehash() {
    for (message, columns) in table("siphash/siptreehash.tsv", 133) {
        for (rounds, column) in [SipRounds::STANDARD, SipRounds::FAST]
            .into_iter()
            .zip(&columns)
        {
            for dispatch in backends() {
                assert_eq!(
                    *HashFunction::siptree(&key(), rounds, dispatch).digest(&message),
                    words(column)
                );
            }
        }
    }
}

#[test]
#[ignore = "needs ../shared/vectors"]
fn highwayhash() {
    let widths = [
        HighwayWidth::Bits64,
        HighwayWidth::Bits128,
        HighwayWidth::Bits256,
    ];
    for (message, columns) in [
        table("highwayhash/highwayhash.tsv", 65),
        table("highwayhash/highwayhash_long.tsv", 239),
    ]
    .concat()
    {
        for (width, column) in widths.into_iter().zip(&columns) {
            for dispatch in backends() {
                assert_eq!(
                    *HashFunction::highway(&key(), width, dispatch).digest(&message),
                    words(column)
                );
            }
        }
    }
}
