//! Signatures from the real minisign and signify, and from Debian's archive.

use super::{manifest, release, verify};
use crate::expect::Exits;
use crate::support::{Scratch, shared};

/// Runs each way of signing `list`, which must leave `key.pub`, `key.sec` and `other.pub`.
fn check_signer(make_keys: &str, ways: &[&str], scheme: &str) {
    for sign in ways {
        let scratch = release(manifest());
        scratch
            .shell(&format!("set -e; {make_keys}; {sign}"))
            .exits(0);
        for key in [
            "key.pub",
            "\"$(tail -n 1 key.pub)\"",
            "other.pub --pubkey key.pub",
        ] {
            verify(&scratch, &format!("list --pubkey {key}"), 0)
                .prints("app.zip: OK\n")
                .says(scheme);
        }
        if !sign.contains("mv ") {
            verify(&scratch, "--signed list --pubkey key.pub", 0).prints("list: OK\n");
            verify(
                &scratch,
                "--signed list --pubkey key.pub --signature <(head -c 90 list.*sig)",
                2,
            );
        }
        verify(&scratch, "list --pubkey other.pub", 1).says("no given key");
        verify(&scratch, "list --pubkey key.sec", 2).says("secret key");
        scratch.shell("echo >> list").exits(0);
        verify(&scratch, "list --pubkey key.pub", 1)
            .prints("")
            .says("BAD");
    }
}

#[test]
#[ignore = "needs minisign"]
fn minisign_signs() {
    check_signer(
        "for k in key other; do minisign -G -W -p $k.pub -s $k.sec; done",
        &[
            "minisign -S -s key.sec -m list",
            "minisign -S -l -s key.sec -m list",
            "minisign -S -s key.sec -m list -t 'für 1.0 ' -c $'\\xff'",
            "minisign -S -s key.sec -m list -t $'caf\\xe9'",
        ],
        "minisign key",
    );
}

#[test]
#[ignore = "needs signify-openbsd"]
fn signify_signs() {
    check_signer(
        "for k in key other; do signify-openbsd -G -n -p $k.pub -s $k.sec; done",
        &[
            "signify-openbsd -S -s key.sec -m list",
            "signify-openbsd -S -e -s key.sec -m list",
            "signify-openbsd -S -e -s key.sec -m list; mv list.sig list",
        ],
        "signify key",
    );
}

#[test]
#[ignore = "needs the published formats"]
fn the_published_signify_sample_holds() {
    let scratch = Scratch::new();
    for name in ["signify.sig", "signify.pub", "app.zip", "other.zip"] {
        scratch.write(name, std::fs::read(shared("formats").join(name)).unwrap());
    }
    verify(&scratch, "signify.sig --pubkey signify.pub", 0);
    scratch.write("app.zip", "corrupted");
    verify(&scratch, "signify.sig --pubkey signify.pub", 1);
}

/// Several keys sign it, so each single key meets signatures by keys that are unknown.
#[test]
#[ignore = "needs apt's lists and Debian's keyring"]
fn apts_inrelease_holds_under_debians_keys() {
    let scratch = Scratch::new();
    let script = r#"set -e; . /etc/os-release
        cp /var/lib/apt/lists/*_dists_${VERSION_CODENAME}_InRelease InRelease
        packages=(/var/lib/apt/lists/*_dists_${VERSION_CODENAME}_main_binary-*_Packages*)
        folder=main/binary-$(dpkg --print-architecture); mkdir -p $folder
        /usr/lib/apt/apt-helper cat-file "${packages[0]}" > $folder/Packages
        cp /usr/share/keyrings/debian-archive-keyring.gpg all.gpg
        cp /usr/share/keyrings/debian-archive-$VERSION_CODENAME-stable.gpg one.gpg
        cp /usr/share/keyrings/debian-archive-removed-keys.gpg removed.gpg"#;
    scratch.shell(script).exits(0);
    let run = |key: &str, code| {
        verify(
            &scratch,
            &format!("InRelease main/*/Packages --pubkey {key}"),
            code,
        )
    };
    run("all.gpg", 0).says("Debian Archive Automatic Signing Key");
    run("one.gpg", 0).says("Debian Stable Release Key");
    run("removed.gpg", 1).says("no given key");
    scratch
        .shell("sed -i 's/^Label: Debian/Label: Other/' InRelease")
        .exits(0);
    run("all.gpg", 1).prints("").says("BAD");
}
