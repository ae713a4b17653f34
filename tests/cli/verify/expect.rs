//! `--expect`, and the `--pass` gate.

use super::{CONTENT, release, verify};
use crate::expect::{Exits, base64, digest, hex, sha256};

#[test]
fn a_digest_is_read_in_any_spelling() {
    let scratch = release("");
    let right = sha256(CONTENT);
    for digest in [
        format!(" {}\r\n", right.to_uppercase()),
        format!("sha256:{right}"),
        format!("sha512-{}", base64(&digest("sha512", CONTENT))),
        format!("sha512-256:{}", hex(&digest("sha512-256", CONTENT))),
    ] {
        let run =
            |input: &str, code| verify(&scratch, &format!("--expect '{digest}' {input}"), code);
        run("app.zip", 0).prints("app.zip: OK\n");
        run("< app.zip", 0).prints("-: OK\n");
        run("<(cat app.zip)", 0);
        run("list", 1).prints("list: FAILED\n");
        run("gone", 1).prints("gone: MISSING\n");
    }
}

#[test]
fn a_bad_digest_is_trouble() {
    let right = sha256(CONTENT);
    for (digest, cause) in [
        ("''", "empty"),
        ("sha256:", "no digest"),
        ("--help", "no digest"),
        (&right[1..], "63 hex digits"),
        (&right[..32], "MD5"),
        (&format!("sha512:{right}"), "SHA-512"),
        (&format!("{right} list"), "one FILE"),
    ] {
        verify(
            &release(""),
            &format!("--pass --expect {digest} app.zip"),
            2,
        )
        .prints("")
        .says(cause);
    }
}

#[test]
fn pass_copies_what_matched_and_leaves_nothing_behind() {
    let scratch = release("");
    let data: Vec<u8> = (0..3_000_000_u32).map(|i| (i % 251) as u8).collect();
    let script = format!(
        "mkdir -p tmp; TMPDIR=tmp hashkit verify --expect {} --pass; s=$?; ls -A tmp; exit $s",
        sha256(&data)
    );
    let ran = scratch
        .shell(&script)
        .write_stdin(&*data)
        .exits(0)
        .says("-: OK");
    assert!(ran.stdout() == data);
    scratch
        .shell(&script)
        .write_stdin(&data[1..])
        .exits(1)
        .prints("")
        .says("-: FAILED");
}

#[test]
fn pass_takes_its_digests_from_a_sound_manifest() {
    let (right, wrong) = (sha256(CONTENT), sha256("x"));
    let both = format!("{right}\n{}\n", hex(&digest("sha512", CONTENT)));
    verify(
        &release(format!("{right}  app.zip\n")),
        "list app.zip --pass",
        0,
    )
    .prints(CONTENT);
    verify(&release(&both), "list - --pass --json < app.zip", 0)
        .prints(CONTENT)
        .says("\"sha512\"");
    verify(&release(&both), "list <(cat app.zip)", 0).says("2 ok");
    for (manifest, code) in [
        (format!("{right}  app.zip\n{wrong}  app.zip\n"), 1),
        (format!("{right}  app.zip\njunk\n"), 2),
        (format!("{right}  other.zip\n"), 2),
    ] {
        verify(&release(manifest), "list app.zip --pass", code).prints("");
    }
    verify(&release(&both), "list --pass", 2)
        .prints("")
        .says("one FILE");
}

#[test]
fn pass_emits_nothing_when_the_input_cannot_be_held() {
    let scratch = release("");
    let data = "x".repeat(100_000);
    scratch.write("big", &data);
    for hardship in ["export TMPDIR=gone", "trap '' XFSZ; ulimit -f 8"] {
        scratch
            .shell(&format!(
                "{hardship}; hashkit verify --expect {} --pass big",
                sha256(&data)
            ))
            .exits(2)
            .prints("")
            .says("temporary file");
    }
}

#[test]
fn a_whole_line_in_place_of_the_digest_is_explained() {
    let right = sha256(CONTENT);
    for line in [
        format!("{right}  app.zip"),
        format!("{right}  -"),
        format!("SHA256 (app.zip) = {right}"),
    ] {
        verify(&release(""), &format!("--expect '{line}' app.zip"), 2)
            .says("drop the name")
            .says("MANIFEST");
    }
}
