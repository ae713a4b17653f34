//! `--search`: digests in documents of any kind.

use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::{Config, RngSeed};

use super::mutation::{apply, edit};
use super::{CONTENT, release, verify};
use crate::expect::{ALGORITHMS, base64, digest, hex, sha256, utf16};

/// Lines that vouch for `app.zip`.
fn mentions() -> Vec<String> {
    let (right, long) = (sha256(CONTENT), base64(&digest("sha512", CONTENT)));
    assert!(long.contains('/'));
    let url_safe = long.replace('+', "-").replace('/', "_").replace('=', "");
    vec![
        format!("| [app.zip](https://example.org/app.zip) | `{right}` |"),
        format!("<td>{}</td>", right.to_uppercase()),
        format!("校验和{right}。"),
        format!("https://example.org/blobs/{right}/app.zip#x"),
        format!("app==1.0 --hash=sha256:{right} \\"),
        format!("pkg:oci/app@sha256%3A{right}"),
        format!(r#"{{"body":"Sums:\r\n{right}\tapp.zip"}}"#),
        format!(r#""\u003ccode\u003e{right}\u003c/code\u003e""#),
        format!("\\{right}  a\\\\b"),
        format!("hash={};", base64(&digest("sha256", CONTENT))),
        format!(
            "integrity=\"sha384-{}\"",
            base64(&digest("sha384", CONTENT))
        ),
        format!("\"integrity\": \"sha512-{long}\","),
        format!("\"{}\"", long.replace('/', "\\/")),
        format!(
            "<p>{}</p>",
            long.replace('+', "&#43;").replace('/', "&#x2F;")
        ),
        format!("app.zip,sha512={url_safe},12"),
    ]
}

#[test]
fn a_digest_is_found_in_any_setting() {
    for line in mentions() {
        let scratch = release(format!("# 2.4\n{}\n{line}\n{line}", sha256("x")));
        let ran = verify(&scratch, "--search list app.zip", 0);
        assert!(ran.stdout().ends_with(b", line 3)\n"), "{line}");
        scratch.write("app.zip", "corrupted");
        verify(&scratch, "--search list app.zip", 1).prints("app.zip: FAILED\n");
    }
    let document = format!("notes\r\n{}\r\n", sha256(CONTENT));
    let scratch = release(utf16(&document, u16::to_be_bytes));
    verify(&scratch, "--search list app.zip", 0).prints("app.zip: OK (SHA-256, line 2)\n");
}

#[test]
fn a_part_of_a_longer_token_is_no_digest() {
    let (right, short) = (sha256(CONTENT), base64(&digest("sha256", CONTENT)));
    for token in [
        format!("{right}0"),
        format!("x{right}"),
        format!("{right}{right}"),
        format!("AAAA{short}"),
        format!("sha256-{}A", short.trim_end_matches('=')),
        right[..56].into(),
    ] {
        verify(
            &release(format!("{token} {}", sha256("x"))),
            "--search list app.zip",
            1,
        );
    }
}

#[test]
fn only_algorithms_with_a_candidate_are_computed() {
    for (algorithm, label) in ALGORITHMS {
        let right = hex(&digest(algorithm, CONTENT));
        let scratch = release(format!("Our {label} sums:\n{right}\n"));
        let found = &verify(&scratch, "--search list app.zip --json", 0).objects()[0];
        assert_eq!(found["algorithm"], algorithm);
        assert_eq!(
            (&found["line"], &found["actual"]),
            (&2.into(), &right.as_str().into())
        );
        scratch.write("list", right);
        verify(
            &scratch,
            &format!("--search list app.zip -a {algorithm}"),
            0,
        );
    }
    let scratch = release(sha256("x"));
    verify(&scratch, "--search list app.zip", 1)
        .says(&sha256(CONTENT))
        .never_shows("SHA-512")
        .never_shows("SHA-384");
    verify(&scratch, "--search list app.zip -a sha512", 2);
}

#[test]
fn each_file_has_its_own_result() {
    let long = hex(&digest("sha512", "other"));
    let scratch = release(format!("{} {long}\n{}\n", sha256(CONTENT), sha256("")));
    scratch.write("dist/other", "other");
    scratch.write("empty", "");
    verify(&scratch, "--search list app.zip list gone dist/other", 1).prints(
        "app.zip: OK (SHA-256, line 1)\nlist: FAILED\ngone: MISSING\ndist/other: OK (SHA-512, line 1)\n",
    );
    for empty in ["empty", "- < empty", "<(:)"] {
        verify(&scratch, &format!("--search list {empty}"), 1).says("is empty");
    }
    verify(&scratch, "--search list -C dist other --quiet", 0).prints("");
    verify(
        &scratch,
        "--search - app.zip gone --ignore-missing < list",
        0,
    );
    verify(&scratch, "--search list - --pass < dist/other", 0).prints("other");
    verify(&scratch, "--search list list --pass", 1).prints("");
}

#[test]
fn a_search_that_cannot_be_made_is_trouble() {
    let scratch = release(sha256(CONTENT));
    scratch.write("weak", format!("{} {}", "a".repeat(32), "b".repeat(40)));
    for (arguments, cause) in [
        ("weak app.zip", "no SHA-2 digest"),
        ("/dev/null app.zip", "no SHA-2 digest"),
        ("gone app.zip", "No such file"),
        ("list .", "Is a directory"),
        ("list", "FILE"),
        ("- -", "standard input"),
        ("list gone --ignore-missing", "nothing was checked"),
        ("<(yes) app.zip --max-manifest 1M", "limit"),
        ("/dev/zero app.zip", "not a text file"),
        ("list app.zip app.zip --pass", "one FILE"),
        ("list app.zip --expect 00", "--expect"),
        ("list --tree .", "--tree"),
        ("list app.zip --manifests", "--manifests"),
        ("weak app.zip --allow-weak", "--allow-weak"),
        ("weak app.zip -a md5", "SHA-2"),
    ] {
        verify(&scratch, &format!("--search {arguments}"), 2)
            .prints("")
            .says(cause);
    }
}

proptest! {
    #![proptest_config(Config {
        cases: 100,
        rng_seed: RngSeed::Fixed(6),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    fn a_corrupted_file_is_never_found(
        line in select(mentions()),
        edits in prop::collection::vec((any::<Index>(), edit()), 0..4),
    ) {
        let mut document = line.into_bytes();
        for (place, edit) in &edits {
            apply(&mut document, *place, edit);
        }
        let scratch = release(document);
        scratch.write("app.zip", "corrupted");
        let output = scratch.hashkit(["verify", "--search", "list", "app.zip"]).output().unwrap();
        prop_assert!(matches!(output.status.code(), Some(1 | 2)), "{output:?}");
        prop_assert!(!String::from_utf8_lossy(&output.stderr).contains("internal error"));
    }
}
