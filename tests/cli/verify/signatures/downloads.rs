//! `--signed`, with signatures that the tests make themselves.

use super::{AUTHOR, CONTENT, STRANGER, signed, verify};
use crate::expect::Exits;
use crate::support::Scratch;

/// `app.zip` with its signature beside it.
fn download() -> Scratch {
    signed(&[("app.zip.sig", &AUTHOR.signify(CONTENT))])
}

#[test]
fn each_file_gets_a_verdict_of_its_own() {
    let scratch = download();
    scratch.write("altered", "x");
    scratch.write("altered.minisig", AUTHOR.minisign("y", "v1"));
    scratch.write("foreign", "x");
    scratch.write("foreign.sig", STRANGER.signify("x"));
    let run = |files: &str, code| verify(&scratch, &format!("--pubkey key --signed {files}"), code);
    run("app.zip", 0)
        .prints("app.zip: OK\n")
        .says("app.zip: good signature by signify key");
    run("app.zip --quiet", 0).prints("");
    run("altered app.zip foreign gone", 1)
        .prints("altered: FAILED\napp.zip: OK\nforeign: FAILED\ngone: MISSING\n")
        .says("altered: signature altered.minisig: BAD signature")
        .says("no given key");
    run("app.zip list", 2)
        .prints("app.zip: OK\n")
        .says("list: no signature");
    run("app.zip gone --ignore-missing", 0);
    run("gone --ignore-missing", 2).says("nothing was checked");
    run("--files-from <(echo app.zip)", 0).prints("app.zip: OK\n");
    run("app.zip -C \"$PWD\"", 0).prints("app.zip: OK\n");
    let objects = run("app.zip altered list --json", 2).objects();
    assert_eq!(objects[0]["signers"][0], "signify key 0101010101010101");
    assert!(objects[1]["status"] == "failed" && objects[1]["reason"].is_string());
    assert_eq!(objects[2]["status"], "error");
}

#[test]
fn a_large_file_is_checked_to_its_last_byte_from_a_file_or_a_pipe() {
    let (scratch, large) = (download(), "0123456789".repeat(1 << 20));
    scratch.write("large.sig", AUTHOR.minisign(&large, "v1"));
    for (content, code) in [(&large[..], 0), (&large[..large.len() - 1], 1)] {
        scratch.write("large", content);
        for source in ["large", "large --no-mmap", "<(cat large)", "< large"] {
            verify(
                &scratch,
                &format!("--signed --pubkey key --signature large.sig {source}"),
                code,
            );
        }
    }
}

#[test]
fn pass_releases_nothing_until_the_signature_holds() {
    let scratch = download();
    let run = |source: &str, code| {
        let script = format!(
            "{source} | hashkit verify --signed - --signature app.zip.sig --pubkey key --pass"
        );
        scratch.shell(&script).exits(code)
    };
    run("cat app.zip", 0).prints(CONTENT).says("-: OK");
    run("cat app.zip app.zip", 1).prints("").says("-: FAILED");
    run("true", 1).prints("");
    verify(&scratch, "--signed app.zip --pubkey key --pass", 0).prints(CONTENT);
    verify(&scratch, "--signed list --pubkey key --pass", 2).prints("");
}

#[test]
fn without_the_flag_a_signed_download_is_no_manifest() {
    let scratch = download();
    scratch.write("binary", [1, 2, 3, 200].repeat(100_000));
    for arguments in ["app.zip --pubkey key", "app.zip", "binary --pubkey key"] {
        verify(&scratch, arguments, 2).prints("").says("--signed");
    }
}

#[test]
fn flags_that_would_check_less_than_they_seem_to_are_refused() {
    for (arguments, why) in [
        ("app.zip", "--pubkey"),
        ("--pubkey key", "needs a FILE"),
        (
            "--pubkey key app.zip list --signature app.zip.sig",
            "covers one",
        ),
        ("--pubkey key app.zip list --pass", "one FILE"),
        ("--pubkey key - --signature -", "standard input"),
        (
            "--pubkey key app.zip --namespace git",
            "no given key is an SSH key",
        ),
        ("--pubkey key app.zip --expect 00", "cannot be used"),
        ("--pubkey key app.zip --name a", "cannot be used"),
        ("--pubkey key app.zip --tree .", "cannot be used"),
    ] {
        verify(&download(), &format!("--signed {arguments}"), 2)
            .prints("")
            .says(why);
    }
}

#[test]
#[ignore = "needs GNU time and minisign"]
fn memory_does_not_grow_with_the_file() {
    let scratch = Scratch::new();
    let script =
        "truncate -s 400M large; minisign -G -W -p key -s secret; minisign -S -s secret -m large";
    scratch.shell(script).exits(0);
    assert!(scratch.peak_memory_of("verify --signed large --pubkey key") < 64 << 20);
}
