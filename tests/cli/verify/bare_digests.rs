//! Digests with no label: what a manifest's name says of them, and base64url.

use super::forms::{guards, guards_as};
use super::structured::base64url;
use super::{CONTENT, release, right, tells_apart, verify};
use crate::expect::{Exits, digest, sha256};

#[test]
fn the_manifests_name_tells_the_algorithm() {
    for (list, algorithm) in [
        ("B2SUMS", "blake2b"),
        ("b2sums.txt", "blake2b-256"),
        ("SHA3-256SUMS.asc", "sha3-256"),
        ("all.sha3", "sha3-384"),
        ("SHA256SUMS", "sha512"),
        ("SHA3-256SUMS", "sha512"),
        ("app.b2.sha512", "sha512"),
    ] {
        let hex = right(algorithm);
        for text in [format!("{hex}  Makefile\n"), format!("Makefile {hex}\n")] {
            guards_as(list, "Makefile", text.as_bytes());
        }
    }
}

#[test]
fn a_digest_alone_is_for_the_file_that_it_is_named_after() {
    for (extension, algorithm) in [
        ("sha3-256", "sha3-256"),
        ("b2", "blake2b"),
        ("B2SUM.txt", "blake2b"),
        ("xxh128", "xxh128"),
        ("crc32c", "crc32c"),
    ] {
        let scratch = release("");
        scratch.write(format!("app.zip.{extension}"), right(algorithm));
        tells_apart(&scratch, &format!("app.zip.{extension} --allow-weak"));
    }
    let scratch = release("");
    scratch.write("app.zip.b2.sha256", sha256(CONTENT));
    verify(&scratch, "app.zip.b2.sha256", 1).prints("app.zip.b2: MISSING\n");
}

#[test]
fn the_flag_and_a_label_outrank_the_name() {
    let scratch = release("");
    scratch.write("B2SUMS", format!("{}  app.zip\n", right("sha512")));
    verify(&scratch, "B2SUMS", 1)
        .says("taken for BLAKE2b")
        .says("sha512");
    tells_apart(&scratch, "B2SUMS -a sha512");
    scratch.write(
        "B2SUMS",
        format!("SHA512 (app.zip) = {}\n", right("sha512")),
    );
    tells_apart(&scratch, "B2SUMS");
}

#[test]
fn a_shortened_digest_in_b2sums_is_damage() {
    let scratch = release("");
    scratch.write("B2SUMS", format!("{}  app.zip\n", &right("blake2b")[2..]));
    verify(&scratch, "B2SUMS", 2).says("126 hex digits");
    scratch
        .shell("hashkit b2sum -l 504 app.zip > B2SUMS")
        .exits(0);
    tells_apart(&scratch, "B2SUMS -a blake2b");
}

#[test]
fn blake3_is_refused_by_name() {
    for list in ["B3SUMS", "app.zip.b3", "app.zip.blake3"] {
        let scratch = release("");
        scratch.write(list, format!("{}  app.zip\n", sha256(CONTENT)));
        for file in ["", "app.zip"] {
            verify(&scratch, &format!("{list} {file} --allow-weak"), 2)
                .prints("")
                .says("BLAKE3");
        }
    }
}

#[test]
fn the_flag_is_suggested_only_if_the_algorithm_was_a_guess_and_nothing_matched() {
    let line = format!("{}  app.zip\n", right("blake2b"));
    let scratch = release(&line);
    verify(&scratch, "list", 1).says("blake2b, give -a");
    verify(
        &scratch,
        &format!("--expect {} app.zip", right("blake2b")),
        1,
    )
    .says("give -a");
    tells_apart(&scratch, "list -a blake2b");
    scratch.write("SHA512SUMS", &line);
    scratch.write(
        "tagged",
        format!("SHA512 (app.zip) = {}\n", right("blake2b")),
    );
    scratch.write("partly", format!("{line}{}  app.zip\n", right("sha512")));
    for arguments in ["SHA512SUMS", "tagged", "partly", "list -a sha512"] {
        verify(&scratch, arguments, 1).never_shows("give -a");
    }
}

#[test]
fn base64url_is_read_where_it_cannot_be_a_name() {
    let url = |algorithm| base64url(&digest(algorithm, CONTENT));
    for algorithm in ["sha224", "sha256", "sha384", "sha512"] {
        for name in ["app.zip", "notes: 10 30", "20260131", &"5".repeat(32)] {
            guards(name, format!("{}  {name}\n", url(algorithm)).as_bytes());
        }
        tells_apart(&release(url(algorithm)), "list app.zip");
        tells_apart(
            &release(""),
            &format!("--expect {} app.zip", url(algorithm)),
        );
    }
    guards("a\\b", format!("\\{} *a\\\\b\n", url("sha256")).as_bytes());

    let (hex, name) = (sha256(CONTENT), base64url(&digest("sha256", "other")));
    guards(&name, format!("{hex}  {name}\n").as_bytes());
    guards(&name, format!("{name}  {hex}\n").as_bytes());
    for damaged in [
        format!("  {name}"),
        format!("{name} and more"),
        format!("{}0  x", &hex[..42]),
        format!("{}-A  x", &hex[..41]),
        format!("{}g  x", "a_long_name".repeat(4).split_at(42).0),
    ] {
        let scratch = release(format!("{hex}  app.zip\n{damaged}\n"));
        verify(&scratch, "list", 2).says("list: line 2");
    }
}
