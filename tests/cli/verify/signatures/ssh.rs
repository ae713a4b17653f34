//! Signatures from the real ssh-keygen, and the lines of `allowed_signers`.

use super::{manifest, release, verify};
use crate::expect::Exits;
use crate::support::Scratch;

/// `list` signed by a new key, with `key.pub` and `other.pub`.
fn signed_with(key_flags: &str, sign_flags: &str) -> Scratch {
    let scratch = release(manifest());
    let script = format!(
        "for k in key other; do ssh-keygen -q -N '' -C $k@example.org {key_flags} -f $k; done
        ssh-keygen -q -Y sign -f key {sign_flags} list"
    );
    scratch.shell(&script).exits(0);
    scratch
}

#[test]
#[ignore = "needs ssh-keygen"]
fn each_kind_of_key_holds_only_for_its_text_and_its_namespace() {
    for (key, hash) in [
        ("ed25519", "sha512"),
        ("ed25519", "sha256"),
        ("ecdsa -b 256", "sha512"),
        ("ecdsa -b 384", "sha512"),
        ("ecdsa -b 521", "sha512"),
        ("rsa -b 2048", "sha512"),
    ] {
        let scratch = signed_with(&format!("-t {key}"), &format!("-n file -O hashalg={hash}"));
        let run = |arguments: &str, code| verify(&scratch, &format!("list {arguments}"), code);
        for key in [
            "key.pub",
            "\"$(cat key.pub)\"",
            "<(echo '# ours'; sed 's/$/\\r/' other.pub key.pub)",
        ] {
            run(&format!("--pubkey {key}"), 0)
                .prints("app.zip: OK\n")
                .says("\"key@example.org\"");
        }
        let fingerprint = scratch
            .shell("ssh-keygen -lf key.pub | cut -d ' ' -f 2")
            .exits(0);
        run("--signed --pubkey key.pub", 0)
            .says(str::from_utf8(fingerprint.stdout()).unwrap().trim());
        run("--pubkey key.pub --signature <(sed 's/$/\\r/' list.sig)", 0);
        run("--pubkey other.pub", 1).says("no given key");
        run("--pubkey key", 2).says("secret key");
        run("--pubkey key.pub --namespace git", 1).says("namespace");
        run("--pubkey key.pub --signature <(head -n 3 list.sig)", 2).says("cut short");
        run("--pubkey key.pub --signature <(sed 3d list.sig)", 2).says("damaged");
        run("--pubkey <(cut -c 1-50 key.pub)", 2).says("line 1");
        run("--pubkey key.pub --signature <(cat list.sig list.sig)", 2).says("several");
        run("--pubkey <(echo Cert-Authority,no-pty $(cat key.pub))", 2);
        scratch.shell("echo >> list").exits(0);
        run("--pubkey key.pub", 1).prints("").says("BAD");
    }
}

#[test]
#[ignore = "needs ssh-keygen"]
fn allowed_signers_are_judged_as_ssh_keygen_judges_them() {
    let scratch = signed_with("-t ed25519", "-n release@example.org");
    let soon = "$(date -d '+2 hours' +%Y%m%d%H%M)";
    for (options, code, says) in [
        ("", 0, "\"ann,bo\""),
        (r#"NameSpaces=\"git,rel*@example.???\""#, 0, "good"),
        (r#"namespaces=\"git,file\""#, 1, "not allowed to sign for"),
        (
            r#"namespaces=\"*,!release@*\""#,
            1,
            "not allowed to sign for",
        ),
        (
            r#"valid-after=\"20200101\",valid-before=\"99991231Z\""#,
            0,
            "good",
        ),
        (r#"valid-before=\"20200101120000Z\""#, 1, "has expired"),
        (r#"valid-after=\"29990101\""#, 1, "not valid yet"),
        // The local time is nine hours ahead of UTC.
        (&format!(r#"valid-before=\"{soon}\""#), 0, "good"),
        (
            r#"valid-before=\"$(date -u -d '+2 hours' +%Y%m%d%H%M)\""#,
            1,
            "has expired",
        ),
        (
            r#"valid-before=\"$(date -u -d '+2 hours' +%Y%m%d%H%MZ)\""#,
            0,
            "good",
        ),
        ("cert-authority", 1, "no given key"),
        (
            "no-such-option",
            2,
            "line 2 of the SSH keys has an unknown option",
        ),
        (r#"valid-before=\"2020\""#, 2, "YYYYMMDD"),
    ] {
        let script = format!(
            r#"export TZ=JST-9; {{ echo "cy $(cat other.pub)"; echo "ann,bo {options} $(cat key.pub)"; }} > allowed
            ssh-keygen -q -Y verify -f allowed -I ann -n release@example.org -s list.sig < list
            [[ $(($? == 0)) == $(({code} == 0)) ]] || exit 9
            hashkit verify list --pubkey allowed --namespace release@example.org"#
        );
        scratch.shell(&script).exits(code).says(says);
    }
    let twice = r#"<(echo "a valid-before=\"20200101\" $(cat key.pub)"; echo "b $(cat key.pub)")"#;
    verify(
        &scratch,
        &format!("list --pubkey {twice} --namespace release@example.org"),
        0,
    )
    .says("\"b\"");
    verify(&scratch, "list --pubkey key.pub", 1).says("--namespace names another");
}

#[test]
#[ignore = "needs ssh-keygen"]
fn a_short_key_and_a_certificate_cannot_be_checked() {
    verify(
        &signed_with("-t rsa -b 1024", "-n file"),
        "list --pubkey key.pub",
        2,
    )
    .says("2048 bits");
    let scratch = signed_with("-t ed25519", "-n file");
    let script = "ssh-keygen -q -s other -I ann key.pub; rm list.sig; ssh-keygen -q -Y sign -n file -f key-cert.pub list";
    scratch.shell(script).exits(0);
    verify(&scratch, "list --pubkey other.pub", 2).says("SSH certificate");
}
