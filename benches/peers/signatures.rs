//! The rows for `verify --signed`.

use crate::case::{Agreement, Case, USUAL, target};

/// Signs the large file with gpg, over each of two hashes, and with minisign, unless that is done.
pub const SETTING: &str = "\
    [[ -e signed.minisig ]] && exit
    set -e; export GNUPGHOME=$(mktemp -d); trap 'gpgconf --kill all; rm -r \"$GNUPGHOME\"' EXIT
    gpg --quiet --batch --passphrase '' --quick-generate-key bench@example.org ed25519 sign never
    gpg --export > signer.gpg
    for hash in SHA256 SHA512; do gpg --yes --digest-algo $hash -b -o signed.$hash big.bin; done
    minisign -G -f -W -p signer.pub -s $GNUPGHOME/secret
    minisign -S -s $GNUPGHOME/secret -m big.bin -x signed.minisig";

macro_rules! signed {
    ($title:literal, $signature:literal, $key:literal, $peer:literal, $command:expr) => {
        Case {
            title: concat!("verify --signed, 2 GiB, ", $title),
            input: "big.bin",
            ours: concat!(
                "hashkit verify --signed big.bin --signature ",
                $signature,
                " --pubkey ",
                $key,
                " 2> /dev/null"
            ),
            rivals: &[($peer, concat!($command, " 2> /dev/null"))],
            agreement: Agreement::Success,
            target: target(1.0, 1.2),
            ..USUAL
        }
    };
}

pub fn all() -> Vec<Case> {
    vec![
        signed!(
            "OpenPGP with SHA-256",
            "signed.SHA256",
            "signer.gpg",
            "gpgv",
            "gpgv --keyring ./signer.gpg signed.SHA256 big.bin"
        ),
        signed!(
            "OpenPGP with SHA-512",
            "signed.SHA512",
            "signer.gpg",
            "gpgv",
            "gpgv --keyring ./signer.gpg signed.SHA512 big.bin"
        ),
        signed!(
            "minisign",
            "signed.minisig",
            "signer.pub",
            "minisign -V",
            "minisign -V -p signer.pub -x signed.minisig -m big.bin"
        ),
    ]
}
