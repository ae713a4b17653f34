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
        (format!("{right}  app.zip\n{}  x\n", &right[1..]), 2),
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

#[test]
fn a_digest_is_read_as_any_manifest_line_spells_it() {
    let (right, long) = (sha256(CONTENT), base64(&digest("sha512", CONTENT)));
    let pairs: Vec<&str> = (0..32).map(|at| &right[2 * at..2 * at + 2]).collect();
    let url_safe = long.replace('+', "-").replace('/', "_").replace('=', "");
    let scratch = release("");
    for spelling in [
        format!("SHA256: {right}"),
        format!("sha-256\t{right}"),
        format!("SHA2-256(stdin)= {right}"),
        format!("SHA256: {}", pairs.join(":")),
        format!("\u{feff}{}", pairs.join(" ")),
        format!("SHA512: {long}"),
        format!("sha512={url_safe}"),
    ] {
        scratch.write("list", &spelling);
        verify(&scratch, "list app.zip", 0);
        verify(&scratch, &format!("--expect '{spelling}' app.zip"), 0);
        verify(&scratch, &format!("--expect '{spelling}' list"), 1);
    }
    for (spelling, cause) in [
        (format!("SHA256: {}", &right[2..]), "SHA-256"),
        (format!("SHA512: {right}"), "SHA-512"),
        (format!("BLAKE3: {right}"), "--expect"),
        ("AAAAAA==".into(), "crc32c:VALUE"),
        (format!("SHA256: {right} app.zip"), "drop the name"),
        (format!("sha256-{right} my-app"), "drop the name"),
        (format!("{right}\n{right}"), "several"),
        (format!("{right}\njunk"), "--expect"),
        (format!("# {right}"), "--expect"),
    ] {
        verify(&scratch, &format!("--expect '{spelling}' app.zip"), 2).says(cause);
    }
}

#[test]
fn in_an_integrity_list_the_strongest_algorithm_decides() {
    let item = |algorithm, content| format!("{algorithm}-{}", base64(&digest(algorithm, content)));
    let [right256, right384, right512] = ["sha256", "sha384", "sha512"].map(|it| item(it, CONTENT));
    let [wrong256, wrong384, wrong512] = ["sha256", "sha384", "sha512"].map(|it| item(it, "x"));
    let (sha1, unknown) = (base64(&[1; 20]), format!("k12-{}", base64(&[1; 32])));
    let scratch = release("");
    for (list, code) in [
        (format!("{wrong256} {right384}"), 0),
        (format!("{wrong512}\n  {right512}\t{wrong384}"), 0),
        (format!("{right384} {wrong384}"), 0),
        (format!("sha1-{sha1} {unknown} {right256}?x=y"), 0),
        (format!("{right256}?x"), 0),
        (format!("sha256-cut {right512}"), 0),
        (format!("{right256} {wrong384}"), 1),
        (format!("{wrong512} {right384} {wrong512}"), 1),
        (format!("{right256} {}", &right512[..40]), 2),
        (format!("{right256} sha512-"), 2),
        (format!("sha1-{sha1} {unknown}"), 2),
    ] {
        let passed = if code == 0 { CONTENT } else { "" };
        verify(
            &scratch,
            &format!("--expect '{list}' app.zip --allow-weak"),
            code,
        );
        verify(
            &scratch,
            &format!("--expect '{list}' --pass < app.zip"),
            code,
        )
        .prints(passed);
    }
    let either = format!("--expect '{wrong256} {right256}'");
    verify(&scratch, &format!("{either} app.zip"), 0).prints("app.zip: OK\n");
    verify(&scratch, &format!("{either} --tree-digest ."), 2).says("cannot be a list");
}
