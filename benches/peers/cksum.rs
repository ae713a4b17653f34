//! The rows for the algorithms of `cksum`, each against the tool that people use for it.

use crate::case::{Agreement, BRIEF_RUNS, Case, USUAL, target};

const GNU_CKSUM: &[(&str, &str)] = &[("GNU cksum", "cksum big.bin")];

pub fn all() -> Vec<Case> {
    let large = Case {
        input: "big.bin",
        ..USUAL
    };
    let many = Case {
        input: "mid",
        ..USUAL
    };
    vec![
        Case {
            title: "cksum, 2 GiB",
            ours: "hashkit cksum big.bin",
            rivals: GNU_CKSUM,
            agreement: Agreement::Output,
            target: target(2.0, 3.0),
            runs: BRIEF_RUNS,
            ..large
        },
        Case {
            title: "CRC-64/NVME, 2 GiB",
            ours: "hashkit cksum -a crc64nvme big.bin",
            rivals: GNU_CKSUM,
            agreement: Agreement::Success,
            target: target(2.0, 3.0),
            runs: BRIEF_RUNS,
            ..large
        },
        Case {
            title: "XXH128, 2 GiB",
            ours: "hashkit cksum -a xxh128 big.bin",
            rivals: &[("xxhsum", "xxhsum -q -H2 big.bin")],
            target: target(1.1, 1.5),
            runs: BRIEF_RUNS,
            ..large
        },
        Case {
            title: "BLAKE2b, 2 GiB",
            ours: "hashkit b2sum big.bin",
            rivals: &[
                ("b2sum", "b2sum big.bin"),
                ("openssl", "openssl dgst -blake2b512 big.bin"),
            ],
            target: target(1.1, 1.3),
            ..large
        },
        Case {
            title: "SHA3-256, 2 GiB",
            ours: "hashkit cksum -a sha3-256 big.bin",
            rivals: &[("openssl", "openssl dgst -sha3-256 big.bin")],
            target: target(1.0, 1.2),
            ..large
        },
        Case {
            title: "BLAKE2b, 64 files of 16 MiB",
            ours: "hashkit b2sum mid/*",
            rivals: &[
                (
                    "b2sum on every core",
                    "ls mid/* | xargs -P $CORES -n $((64 / CORES)) b2sum",
                ),
                (
                    "openssl on every core",
                    "ls mid/* | xargs -P $CORES -n $((64 / CORES)) openssl dgst -blake2b512",
                ),
            ],
            target: target(2.5, 3.3),
            ..many
        },
        Case {
            title: "SHA3-256, 64 files of 16 MiB",
            ours: "hashkit cksum -a sha3-256 mid/*",
            rivals: &[(
                "openssl on every core",
                "ls mid/* | xargs -P $CORES -n $((64 / CORES)) openssl dgst -sha3-256",
            )],
            target: target(2.2, 3.0),
            ..many
        },
        Case {
            title: "MD5, SHA-1 and SHA-256 at once, 2 GiB",
            ours: "hashkit cksum -a md5,sha1,sha256 big.bin",
            rivals: &[("rhash", "rhash --md5 --sha1 --sha256 big.bin")],
            target: target(1.7, 2.0),
            ..large
        },
    ]
}
