//! The rows for one large file on every core: checkpoints and part digests.

use crate::case::{Agreement, Case, USUAL, by_vector_width, target};

/// Makes the manifests that the rows check, each with its checkpoints beside it.
pub const SETTING: &str = "\
    for sum in sha256 sha512; do
        hashkit $sum --save-checkpoints segmented.$sum.checkpoints big.bin > segmented.$sum || exit
    done";

const VERIFY_SHA256: &str = "hashkit verify segmented.sha256 2> /dev/null";

pub fn all() -> Vec<Case> {
    let usual = Case {
        input: "big.bin",
        agreement: Agreement::Success,
        ..USUAL
    };
    vec![
        Case {
            title: "SHA-256, 2 GiB, verify with checkpoints",
            ours: VERIFY_SHA256,
            rivals: &[("openssl", "openssl dgst -sha256 big.bin")],
            target: target(4.0, 5.5),
            ..usual
        },
        Case {
            title: "SHA-256, 2 GiB, verify with checkpoints, against BLAKE3",
            ours: VERIFY_SHA256,
            rivals: &[("b3sum on every core", "b3sum big.bin")],
            target: target(0.5, 0.7),
            ..usual
        },
        Case {
            title: "SHA-512, 2 GiB, verify with checkpoints",
            ours: "hashkit verify segmented.sha512 2> /dev/null",
            rivals: &[("openssl", "openssl dgst -sha512 big.bin")],
            target: by_vector_width(target(6.0, 8.0), 3.7),
            ..usual
        },
        Case {
            title: "SHA-256, 2 GiB, saving checkpoints",
            ours: "hashkit sha256 --save-checkpoints saved.checkpoints big.bin",
            rivals: &[("not saving", "hashkit sha256 big.bin")],
            agreement: Agreement::Digests,
            target: target(0.97, 1.0),
            ..usual
        },
        Case {
            title: "MD5, 2 GiB in parts of 8 MiB",
            ours: "hashkit md5 --part-size 8M big.bin",
            rivals: &[("openssl", "openssl dgst -md5 big.bin")],
            target: target(8.0, 12.0),
            ..usual
        },
    ]
}
