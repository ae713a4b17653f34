//! OpenPGP signatures from the real gpg, which hashkit checks with an empty `PATH`.

use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed, TestRunner};

use super::{CONTENT, apply, edit, manifest, release};
use crate::expect::{Exits, Ran, sha256, utf16};
use crate::support::{HASHKIT, Scratch};

/// gpg keeps to a home of its own and off the network, and its agent ends with the script.
pub const GPG: &str = r#"
set -e
export GNUPGHOME=$PWD/home; mkdir -p -m 700 home
trap 'gpgconf --kill gpg-agent' EXIT
gpg() {
    command gpg --no-options --disable-dirmngr --no-auto-key-locate --batch --yes --quiet \
        --pinentry-mode loopback --passphrase '' "$@"
}
long_ago() { gpg --faked-system-time "2020010${DAY:-1}T000000!" "$@"; }
fingerprint() { gpg --with-colons --list-keys "<$1@example.org>" | grep -m 1 ^fpr | cut -d : -f 10; }
# new_key NAME [ALGORITHM [USAGE [LIFETIME]]]
new_key() { long_ago --quick-generate-key "$1 <$1@example.org>" "${2:-ed25519}" "${3:-sign}" "${4:-never}"; }
export_key() { gpg --armor --export "<$1@example.org>" > "${2:-$1}.asc"; }
revocation() { sed -n 's/^:-/-/; /^-----BEGIN/,$p' "home/openpgp-revocs.d/$(fingerprint "$1").rev"; }
"#;

#[track_caller]
fn verify(scratch: &Scratch, arguments: &str, code: i32) -> Ran {
    scratch
        .shell(&format!("PATH= '{HASHKIT}' verify {arguments}"))
        .exits(code)
}

fn prepared(script: &str) -> Scratch {
    let scratch = release(manifest());
    scratch.shell(&format!("{GPG}{script}")).exits(0);
    scratch
}

#[test]
#[ignore = "needs gpg"]
fn each_form_holds_only_for_its_key_and_its_text() {
    let scratch = prepared(
        r#"new_key ann; new_key bob; export_key ann; export_key bob
        gpg --export ann@ > ann.gpg; gpg --export-secret-keys ann@ > secret.gpg
        gpg -a --export-secret-keys ann@ > secret.asc
        { echo Our keys:; gpg --list-keys; cat bob.asc; sed 's/^/  /; s/$/\r/' ann.asc; } > KEYS
        gpg -u ann@ -b -o binary list; gpg -u ann@ -b -a -o armored list
        gpg -u ann@ -b -t -o text list; gpg -u ann@ --clearsign -o clear list
"#,
    );
    let armored = String::from_utf8(scratch.read("ann.asc")).unwrap();
    scratch.write("utf16.asc", utf16(&armored, u16::to_le_bytes));
    scratch.write("cut.gpg", &scratch.read("ann.gpg")[..70]);
    let forms = ["binary", "armored", "text"].map(|name| format!("list --signature {name}"));
    let forms = forms.iter().map(String::as_str).chain(["clear"]);
    let run =
        |form: &str, key: &str, code| verify(&scratch, &format!("{form} --pubkey {key}"), code);
    for form in forms.clone() {
        for key in [
            "ann.asc",
            "ann.gpg",
            "KEYS",
            "utf16.asc",
            "\"$(cat ann.asc)\"",
        ] {
            run(form, key, 0)
                .prints("app.zip: OK\n")
                .says("\"ann <ann@example.org>\"");
        }
        run(form, "bob.asc", 1).prints("").says("no given key");
        run(form, super::MINISIGN_KEY, 1).says("no given key");
    }
    for (key, cause) in [
        ("secret.gpg", "secret key"),
        ("secret.asc", "secret key"),
        ("home/pubring.kbx", "keybox"),
        ("cut.gpg", "cut short"),
        ("binary", "not a public key"),
    ] {
        run("clear", key, 2).says(cause);
    }
    run("list --signature clear", "ann.asc", 2).says("its own signed text");
    // RFC 9580 forbids refusing armour for its checksum.
    scratch.shell("sed 's/^=.*/=AAAA/' clear > crc").exits(0);
    run("crc", "ann.asc", 0);
    run("armored", "ann.asc", 2).says("is a detached signature");
    scratch
        .shell("sed -i 's/app.zip/.\\/app.zip/' list clear")
        .exits(0);
    for form in forms {
        run(form, "ann.asc", 1).prints("").says("BAD signature");
    }
}

#[test]
#[ignore = "needs gpg"]
fn expiry_and_weak_hashes_fail() {
    let scratch = prepared(
        r#"new_key old ed25519 sign 1y; export_key old; long_ago -u old@ -b -o by-old list
        DAY=2 long_ago --quick-set-expire $(fingerprint old) never; export_key old renewed
        long_ago --cert-digest-algo SHA1 --quick-generate-key '<sha1@example.org>' rsa2048 sign never
        new_key short rsa1024; new_key brainpool brainpoolP256r1
        for key in sha1 short brainpool; do export_key $key; gpg -u $key@ -b -o by-$key list; done
        new_key rsa rsa2048; export_key rsa
        long_ago -u rsa@ --default-sig-expire 1d -b -o lapsed list
        for hash in MD5 SHA1 RIPEMD160 SHA224; do gpg -u rsa@ --digest-algo $hash -b -o $hash list; done
        gpg -u rsa@ --digest-algo SHA1 --clearsign -o clear list"#,
    );
    for (arguments, code, cause) in [
        (
            "list --signature by-old --pubkey old.asc",
            1,
            "which has expired",
        ),
        (
            "list --signature by-old --pubkey old.asc --pubkey renewed.asc",
            0,
            "good",
        ),
        // This copy has lost the self-signature that was in force when the key signed.
        ("list --signature by-old --pubkey renewed.asc", 0, "good"),
        (
            "list --signature by-sha1 --pubkey sha1.asc",
            1,
            "binds itself only with SHA-1",
        ),
        ("list --signature by-short --pubkey short.asc", 1, "RSA1024"),
        (
            "list --signature by-brainpool --pubkey brainpool.asc",
            2,
            "Brainpool",
        ),
        ("list --signature lapsed --pubkey rsa.asc", 1, "has expired"),
        ("list --signature MD5 --pubkey rsa.asc", 1, "MD5, which"),
        ("list --signature SHA1 --pubkey rsa.asc", 1, "SHA-1"),
        (
            "list --signature RIPEMD160 --pubkey rsa.asc",
            1,
            "RIPEMD-160",
        ),
        ("list --signature SHA224 --pubkey rsa.asc", 0, "good"),
        ("clear --pubkey rsa.asc", 1, "SHA-1"),
    ] {
        verify(&scratch, arguments, code).says(cause);
    }
}

#[test]
#[ignore = "needs gpg"]
fn a_revocation_in_any_copy_wins() {
    let scratch = prepared(
        r#"new_key ann; new_key bob; gpg -u ann@ -b -o by-primary list
        long_ago --quick-add-key $(fingerprint ann) ed25519 sign never
        gpg -u ann@ -b -o by-subkey list; export_key ann; export_key bob
        revocation ann > certificate.asc; revocation bob > bobs-certificate.asc
        printf 'key 1\nrevkey\ny\n1\n\ny\nsave\n' | gpg --command-fd 0 --edit-key ann@
        export_key ann subkey-revoked
        gpg --import certificate.asc; export_key ann revoked"#,
    );
    let run = |signature: &str, keys: &str, code| {
        verify(
            &scratch,
            &format!("list --signature {signature} --pubkey {keys}"),
            code,
        )
    };
    run("by-subkey", "ann.asc", 0).says(", subkey ");
    run("by-subkey", "ann.asc --pubkey bobs-certificate.asc", 0);
    run("by-primary", "ann.asc --pubkey subkey-revoked.asc", 0);
    for (signature, copy) in [
        ("by-primary", "revoked.asc"),
        ("by-primary", "certificate.asc"),
        ("by-subkey", "certificate.asc"),
        ("by-subkey", "subkey-revoked.asc"),
    ] {
        for keys in [
            format!("ann.asc --pubkey {copy}"),
            format!("{copy} --pubkey ann.asc"),
            format!("<(cat ann.asc bob.asc {copy})"),
        ] {
            run(signature, &keys, 1).prints("").says("has been revoked");
        }
    }
}

#[test]
#[ignore = "needs gpg"]
fn a_revocation_in_the_other_form_is_never_overlooked() {
    let scratch = prepared(
        r#"new_key ann; new_key bob; export_key ann; gpg --export ann@ bob@ > both.gpg
        gpg -u ann@ -b -o list.sig list
        revocation ann > certificate.asc; gpg --dearmor < certificate.asc > certificate.gpg"#,
    );
    for files in ["ann.asc certificate.gpg", "both.gpg certificate.asc"] {
        let joined = verify(&scratch, &format!("list --pubkey <(cat {files})"), 2);
        joined.prints("").says("mixes armoured and binary");
        let apart = format!("list --pubkey {}", files.replace(' ', " --pubkey "));
        verify(&scratch, &apart, 1).says("has been revoked");
    }
}

#[test]
#[ignore = "needs gpg"]
fn one_good_signature_is_enough_unless_another_is_bad() {
    let scratch = prepared(
        r#"new_key ann; new_key bob; export_key ann; export_key bob
        gpg -u ann@ -u bob@ --clearsign -o clear list
        { gpg -u bob@ -a -t -b; gpg -u ann@ -a -b < list; } < list > list.asc
        { gpg -u ann@ -b < list; gpg -u bob@ -b < app.zip; } > mixed
        { gpg -u ann@ -b < list; gpg -z 0 --store < list; } > with-data"#,
    );
    for form in ["clear", "list"] {
        for key in ["ann", "bob"] {
            verify(&scratch, &format!("{form} --pubkey {key}.asc"), 0).says(&format!("<{key}@"));
        }
    }
    verify(&scratch, "list --signature mixed --pubkey ann.asc", 0);
    verify(
        &scratch,
        "list --signature mixed --pubkey ann.asc --pubkey bob.asc",
        1,
    )
    .says("BAD");
    verify(&scratch, "list --signature with-data --pubkey ann.asc", 2).says("damaged");
}

#[test]
#[ignore = "needs gpg"]
fn only_the_signed_text_counts() {
    let scratch = prepared(
        r#"new_key ann; export_key ann; cp app.zip ./-dash
        hashkit sha256 --no-names app.zip | sed 's/^/-dash: /' | gpg --clearsign > dashed
        gpg --clearsign -o clear list; gpg -b -t list"#,
    );
    verify(&scratch, "dashed --pubkey ann.asc", 0).prints("-dash: OK\n");

    scratch.write("extra", "extra");
    let extra = format!("{}  extra\n", sha256("extra"));
    let clear = String::from_utf8(scratch.read("clear")).unwrap();
    for document in [format!("{extra}{clear}"), format!("{clear}{extra}")] {
        scratch.write("framed", document);
        verify(&scratch, "framed --pubkey ann.asc", 0)
            .prints("app.zip: OK\n")
            .says("outside the signed");
        verify(&scratch, "framed extra --pubkey ann.asc", 2).says("not listed");
        verify(&scratch, "--search framed extra --pubkey ann.asc", 1);
    }
    scratch.write(
        "framed",
        clear.replacen("\n\n", &format!("\nComment: {extra}\n"), 1),
    );
    let searched = scratch
        .shell("hashkit verify --search framed extra --pubkey ann.asc")
        .output();
    assert!(matches!(searched.unwrap().status.code(), Some(1 | 2)));
    scratch.write("framed", clear.repeat(2));
    verify(&scratch, "framed --pubkey ann.asc", 2).says("several signed");
    scratch.write("framed", format!("\u{feff}{}", clear.replace('\n', "\r\n")));
    verify(&scratch, "--search framed app.zip --pubkey ann.asc", 0).says("good");
    verify(&scratch, "--search clear app.zip --pubkey ann.asc", 0)
        .prints("app.zip: OK (SHA-256, line 4)\n");

    // Text mode does not tell LF from CRLF, but covers everything else.
    let line = manifest();
    scratch.write("list", line.replace('\n', "\r\n"));
    verify(&scratch, "list --pubkey ann.asc", 0).prints("app.zip: OK\n");
    verify(&scratch, "--signed list --pubkey ann.asc", 0).says("text mode");
    for ending in ["\r", "\0\n", &("\r".repeat(20_000) + &extra)] {
        scratch.write("list", line.replace('\n', ending));
        verify(&scratch, "list --pubkey ann.asc", 1).prints("");
    }
}

#[test]
#[ignore = "needs gpg"]
fn a_user_id_stays_on_its_line() {
    let scratch = prepared(
        r#"gpg --allow-freeform-uid --quick-generate-key $'a\nb: OK\e[2K\xe2\x80\xae' ed25519 sign never
        gpg --export > key; gpg -b list"#,
    );
    verify(&scratch, "list --pubkey key", 0)
        .says("b: OK")
        .never_shows("\nb: OK")
        .never_shows("\x1b")
        .never_shows("\u{202e}");
}

#[test]
#[ignore = "needs gpg"]
fn no_edit_makes_a_signature_hold_for_another_list() {
    let scratch = prepared(
        "new_key ann; export_key ann; gpg --clearsign -o clear list; gpg -b list; gpg -a -t -b list",
    );
    scratch.write("app.zip", "corrupted");
    let forged = |name| {
        let text = String::from_utf8(scratch.read(name)).unwrap();
        text.replace(&sha256(CONTENT), &sha256("corrupted"))
            .into_bytes()
    };
    let originals = [
        forged("clear"),
        scratch.read("list.sig"),
        scratch.read("list.asc"),
    ];
    scratch.write("list", forged("list"));
    let mut runner = TestRunner::new(Config {
        cases: 200,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    });
    let edits = prop::collection::vec((any::<Index>(), edit()), 0..4);
    let outcome = runner.run(&(0..originals.len(), edits), |(kind, edits)| {
        let mut bytes = originals[kind].clone();
        for (place, edit) in &edits {
            apply(&mut bytes, *place, edit);
        }
        scratch.write("edited", bytes);
        let form = if kind == 0 {
            "edited"
        } else {
            "list --signature edited"
        };
        let script = format!("hashkit verify {form} app.zip --pass --pubkey ann.asc");
        let output = scratch.shell(&script).output().unwrap();
        prop_assert!(matches!(output.status.code(), Some(1 | 2)), "{output:?}");
        prop_assert!(output.stdout.is_empty());
        prop_assert!(!String::from_utf8_lossy(&output.stderr).contains("internal error"));
        Ok(())
    });
    outcome.unwrap();
}

#[test]
#[ignore = "needs gpg"]
fn a_large_download_is_checked_with_each_kind_of_key_and_hash() {
    let scratch = prepared("hashkit drbg -s 1 -n 9M --format raw > large");
    for (algorithm, hash) in [
        ("ed25519", "SHA512"),
        ("rsa3072", "SHA256"),
        ("nistp256", "SHA256"),
        ("nistp384", "SHA384"),
        ("nistp521", "SHA512"),
        ("dsa2048", "SHA256"),
    ] {
        let sign = format!(
            "{GPG}new_key {algorithm} {algorithm}; export_key {algorithm} key
            gpg -u {algorithm}@ --digest-algo {hash} -b large"
        );
        scratch.shell(&sign).exits(0);
        verify(&scratch, "--signed large --pubkey key.asc", 0).prints("large: OK\n");
        verify(
            &scratch,
            "--signed <(cat large list) --signature large.sig --pubkey key.asc",
            1,
        )
        .says("BAD");
    }
}
