//! `--pubkey` and `--signature`. The tests here sign as signify does, and need no other program.

mod downloads;
pub mod openpgp;
#[cfg(feature = "openpgp")]
mod openpgp_keys;
mod peers;
mod pem;
mod ssh;

use ed25519_compact::{KeyPair, Seed};
use proptest::prelude::*;
use proptest::sample::Index;
use proptest::test_runner::{Config, RngSeed};

use super::mutation::{apply, edit};
use super::{CONTENT, release, verify};
use crate::expect::{Exits, base64, sha256, utf16};
use crate::support::Scratch;

/// What `minisign -S` wrote for [`manifest`], and the key that checks it.
const MINISIGN_KEY: &str = "RWRCQ/ComDfEuTfTmLg22XYCzW3Wvk7aBDBnNH3Rx0T93PBtlQCpudTU";
const MINISIGN_SIGNATURE: &str = "\
untrusted comment: signature from minisign secret key
RURCQ/ComDfEucLvh8LSegE6vNu1KUGhQoeD6hlGYNhpakrlrGYD4B89mUfymVT1b5E8zjK+t2Cebq2aa33N8I1Q8Pc9gjnKTgk=
trusted comment: timestamp:1798271901\tfile:list\thashed
UNJhdhnY8rBb2n+wDqm6G2Tk1TM3rA7RyLCa7e2bRlvcVNVP6uUXHq+GvlXJvKkLIkjF5susljZ8tvat9oOhAQ==
";

/// A key of signify and minisign, whose ID is its seed's byte eight times.
pub struct Author(u8);

pub const AUTHOR: Author = Author(1);
const STRANGER: Author = Author(2);

impl Author {
    fn pair(&self) -> KeyPair {
        KeyPair::from_seed(Seed::new([self.0; 32]))
    }

    fn line(&self, value: &[u8]) -> String {
        base64(&[b"Ed", &[self.0; 8][..], value].concat())
    }

    pub fn key(&self) -> String {
        self.line(&*self.pair().pk)
    }

    pub fn signify(&self, text: &str) -> String {
        let signature = self.line(&*self.pair().sk.sign(text, None));
        format!("untrusted comment: a test\n{signature}\n")
    }

    fn embed(&self, text: &str) -> String {
        self.signify(text) + text
    }

    /// As `minisign -l` does.
    fn minisign(&self, text: &str, comment: &str) -> String {
        let signature = self.pair().sk.sign(text, None);
        let global = [&signature[..], comment.as_bytes()].concat();
        let global = base64(&*self.pair().sk.sign(global, None));
        format!(
            "{}trusted comment: {comment}\n{global}\n",
            self.signify(text)
        )
    }
}

fn manifest() -> String {
    format!("{}  app.zip\n", sha256(CONTENT))
}

/// A release with the author's key in `key`, and `files`.
fn signed(files: &[(&str, &str)]) -> Scratch {
    let scratch = release(manifest());
    scratch.write("key", format!("untrusted comment: a\n{}\n", AUTHOR.key()));
    for (name, content) in files {
        scratch.write(name, content);
    }
    scratch
}

/// A file's name and content, for each kind of signature over [`manifest`].
fn kinds() -> [(&'static str, String); 5] {
    [
        ("list.minisig", MINISIGN_SIGNATURE.into()),
        ("list.minisig", AUTHOR.minisign(&manifest(), "v1")),
        ("list.sig", AUTHOR.signify(&manifest())),
        ("list.sig", AUTHOR.embed(&manifest())),
        ("list", AUTHOR.embed(&manifest())),
    ]
}

#[test]
fn each_kind_holds_only_for_its_key_and_its_text() {
    let keys = format!("--pubkey key --pubkey {MINISIGN_KEY}");
    for (name, signature) in kinds() {
        let scratch = signed(&[(name, &signature)]);
        verify(&scratch, &format!("list {keys}"), 0)
            .prints("app.zip: OK\n")
            .says("list: good signature by")
            .never_shows("not checked");
        verify(&scratch, &format!("list --pubkey {}", STRANGER.key()), 1)
            .prints("")
            .says("no given key");

        scratch.write("app.zip", "corrupted");
        verify(&scratch, &format!("list {keys}"), 1).prints("app.zip: FAILED\n");
        let list = String::from_utf8(scratch.read("list")).unwrap();
        scratch.write("list", list.replace(&sha256(CONTENT), &sha256("corrupted")));
        verify(&scratch, &format!("list {keys}"), 1)
            .prints("")
            .says("BAD signature");
    }
}

#[test]
fn the_trusted_comment_is_covered_and_stays_on_its_line() {
    let signature = AUTHOR.minisign(&manifest(), "v1\r\x1b[2Kother: OK\u{202e}");
    verify(
        &signed(&[("list.minisig", &signature)]),
        "list --pubkey key",
        0,
    )
    .says(r#"key 0101010101010101, trusted comment "v1\r\u{1b}[2Kother: OK\u{202e}""#);
    for altered in [": v2", ":_v1"] {
        let signature = signature.replace(": v1", altered);
        verify(
            &signed(&[("list.minisig", &signature)]),
            "list --pubkey key",
            1,
        )
        .says("BAD");
    }
}

#[test]
fn keys_and_signatures_are_read_as_people_save_them() {
    let key = format!("untrusted comment: é\r\n{} \r\n\r\n", AUTHOR.key());
    let signature = AUTHOR.minisign(&manifest(), "v1").replace('\n', "\r\n");
    let encodings: [fn(&str) -> Vec<u8>; 3] = [
        |text| text.trim_end().into(),
        |text| format!("\u{feff}{text}").into(),
        |text| utf16(text, u16::to_le_bytes),
    ];
    for encode in encodings {
        let scratch = signed(&[]);
        scratch.write("key", encode(&key));
        scratch.write("list.minisig", encode(&signature));
        verify(&scratch, "list --pubkey key", 0);
    }
    let marked = format!("\u{feff}{}", AUTHOR.embed(&manifest()));
    verify(&signed(&[("list", &marked)]), "list --pubkey key", 0);
    let both = format!("{}\n{}\n", STRANGER.key(), AUTHOR.key());
    let scratch = signed(&[("detached", &signature), ("keys", &both)]);
    for arguments in [
        "list --pubkey keys --signature detached",
        "list --pubkey \"$(cat key)\" --signature - < detached",
        "list --pubkey - --signature <(cat detached) < key",
        "<(cat list) --pubkey <(cat key) --signature detached",
        "- app.zip --pubkey key --signature detached < list",
    ] {
        verify(&scratch, arguments, 0).prints("app.zip: OK\n");
    }
}

#[test]
fn a_key_given_as_text_is_never_opened_as_a_path() {
    let signature = STRANGER.signify(&manifest());
    let scratch = signed(&[("list.sig", &signature), (&AUTHOR.key(), &STRANGER.key())]);
    verify(&scratch, &format!("list --pubkey {}", AUTHOR.key()), 1);
    verify(&scratch, &format!("list --pubkey ./{}", AUTHOR.key()), 0);
}

#[test]
fn the_embedded_signature_comes_first_then_the_named_then_the_nearby() {
    let (good, bad) = (AUTHOR.signify(&manifest()), AUTHOR.signify("other"));
    let scratch = signed(&[("list.sig", &bad), ("good", &good), ("bad", &bad)]);
    verify(&scratch, "list --pubkey key --signature good", 0);
    scratch.write("list.sig", &good);
    verify(&scratch, "list --pubkey key --signature bad", 1);
    scratch.write("list", AUTHOR.embed(&manifest()));
    verify(&scratch, "list --pubkey key --signature bad", 0).says("--signature was not used");

    for extension in ["minisig", "sig", "asc", "gpg", "sign"] {
        let scratch = signed(&[(&format!("list.{extension}"), &good)]);
        verify(&scratch, "list --pubkey key", 0);
    }
    let by_stranger = STRANGER.signify(&manifest());
    for (first, code) in [(&*by_stranger, 0), ("<html>404</html>", 0), (&bad, 1)] {
        let scratch = signed(&[("list.minisig", first), ("list.sign", &good)]);
        verify(&scratch, "list --pubkey key", code);
    }
}

#[test]
fn a_check_that_cannot_be_made_is_trouble() {
    let signature = AUTHOR.signify(&manifest());
    let secret = base64(&[&b"EdBK"[..], &[7; 100]].concat());
    let scratch = signed(&[
        ("good", &signature),
        ("cut", &signature[..60]),
        ("empty", ""),
    ]);
    scratch.write("piped", manifest());
    scratch.fifo("piped.sig");
    for (arguments, cause) in [
        ("list --pubkey key", "no signature"),
        ("--pubkey key < list", "no signature"),
        ("piped --pubkey key", "not a regular file"),
        ("good --pubkey key", "is a detached signature"),
        ("list --pubkey key --signature gone", "No such file"),
        ("list --pubkey key --signature empty", "not a detached"),
        ("list --pubkey key --signature cut", "cut short"),
        ("list --pubkey key --signature /dev/zero", "64 MiB"),
        ("list --signature good --pubkey gone", "No such file"),
        ("list --signature good --pubkey ''", "variable unset"),
        ("list --signature good --pubkey --help", "No such file"),
        ("list --signature good --pubkey empty", "not a public key"),
        (
            "list --signature good --pubkey key --pubkey good",
            "not a public key",
        ),
        (&format!("list --pubkey {secret}"), "secret key"),
        (&format!("list --pubkey 'comment: {secret}'"), "--pubkey: "),
        ("--signed . --pubkey key", "Is a directory"),
        ("list --signature good", "--pubkey"),
        ("- --pubkey - --signature good", "standard input"),
        ("list - --pubkey key --signature -", "standard input"),
        ("--expect 00 app.zip --pubkey key", "--expect"),
    ] {
        verify(&scratch, arguments, 2)
            .prints("")
            .says(cause)
            .never_shows(&secret);
    }
}

#[test]
fn nothing_is_read_or_passed_on_until_the_signature_holds() {
    let unnamed = sha256(CONTENT);
    let scratch = signed(&[("list", &unnamed), ("list.sig", &AUTHOR.signify(&unnamed))]);
    let script =
        "{ hashkit verify list - --pass --pubkey key; s=$?; echo ---; cat; } < app.zip; exit $s";
    scratch
        .shell(script)
        .exits(0)
        .prints(format!("{CONTENT}---\n"));
    scratch.write("list", unnamed + "\n");
    scratch
        .shell(script)
        .exits(1)
        .prints(format!("---\n{CONTENT}"));
}

#[test]
fn under_tree_only_the_signature_that_was_used_is_exempt() {
    let (list, scratch) = (manifest(), signed(&[]));
    scratch.write("dist/app.zip", CONTENT);
    scratch.write("dist/list", &list);
    scratch.write("dist/list.sig", AUTHOR.signify(&list));
    let run = |flags: &str, code| {
        let arguments = format!("dist/list -C dist --tree . --quiet {flags}");
        verify(&scratch, &arguments, code)
    };
    run("--pubkey key", 0);
    run("--pubkey key --signature - < dist/list.sig", 0);
    run("", 1).prints("list.sig: ADDED\n");
    scratch.write("dist/list.asc", AUTHOR.signify(&list));
    run("--pubkey key", 1).prints("list.asc: ADDED\n");
    run("--pubkey key --signature dist/list.asc", 1).prints("list.sig: ADDED\n");
    scratch.write("dist/list", AUTHOR.embed(&list));
    run("--pubkey key --signature dist/list.asc", 1).prints("list.asc: ADDED\nlist.sig: ADDED\n");
}

#[test]
fn each_of_several_manifests_needs_its_own_signature() {
    let other = format!("{}  other\n", sha256("x"));
    let signature = AUTHOR.signify(&manifest());
    let scratch = signed(&[("list.sig", &signature), ("second", &other), ("other", "x")]);
    let run = |flags: &str, code| {
        verify(
            &scratch,
            &format!("--manifests list second --pubkey key {flags}"),
            code,
        )
    };
    run("", 2).prints("").says("second: no signature");
    run("--signature list.sig", 2).says("one manifest");
    scratch.write("second.sig", STRANGER.signify(&other));
    run("", 1).prints("");
    scratch.write("second.sig", AUTHOR.signify(&other));
    run("", 0).prints("app.zip: OK\nother: OK\n");
}

#[test]
fn a_searched_document_is_covered_too() {
    let notes = format!("Get `{}`.\n", sha256(CONTENT));
    let scratch = signed(&[("notes", &AUTHOR.embed(&notes))]);
    verify(&scratch, "--search notes app.zip --pubkey key", 0)
        .prints("app.zip: OK (SHA-256, line 3)\n");
    let in_comment = AUTHOR
        .embed(&sha256("x"))
        .replace("a test", &sha256(CONTENT));
    scratch.write("notes", in_comment);
    verify(&scratch, "--search notes app.zip --pubkey key", 1).prints("app.zip: FAILED\n");
    scratch.write("notes", notes);
    verify(&scratch, "--search notes app.zip --pubkey key", 2).says("no signature");
}

#[test]
fn lines_keep_their_numbers_under_a_signature() {
    let scratch = signed(&[("list", &AUTHOR.embed(&(manifest() + "junk\n")))]);
    verify(&scratch, "list --pubkey key", 2).says("line 4:");
}

proptest! {
    #![proptest_config(Config {
        cases: 250,
        rng_seed: RngSeed::Fixed(7),
        failure_persistence: None,
        ..Config::default()
    })]

    /// The list agrees with the corrupted file, so only the signature stands in its way.
    #[test]
    fn no_edit_makes_a_signature_hold_for_another_list(
        kind in 0..kinds().len(),
        edits in prop::collection::vec((any::<bool>(), any::<Index>(), edit()), 0..4),
    ) {
        let (name, signature) = kinds()[kind].clone();
        let scratch = signed(&[(name, &signature), ("app.zip", "corrupted")]);
        let list = String::from_utf8(scratch.read("list")).unwrap();
        scratch.write("list", list.replace(&sha256(CONTENT), &sha256("corrupted")));
        for (is_of_list, place, edit) in &edits {
            let name = if *is_of_list { "list" } else { name };
            let mut bytes = scratch.read(name);
            apply(&mut bytes, *place, edit);
            scratch.write(name, bytes);
        }
        let arguments = ["verify", "list", "app.zip", "--pass", "--pubkey", "key", "--pubkey", MINISIGN_KEY];
        let output = scratch.hashkit(arguments).output().unwrap();
        prop_assert!(matches!(output.status.code(), Some(1 | 2)), "{output:?}");
        prop_assert!(output.stdout.is_empty());
        prop_assert!(!String::from_utf8_lossy(&output.stderr).contains("internal error"));
    }
}
