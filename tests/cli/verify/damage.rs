//! Manifests that must give exit status 2, each with its cause.

use super::forms::signed;
use super::{CONTENT, release, verify};
use crate::expect::{base64, digest, sha256, utf16};

#[test]
fn a_damaged_line_fails_the_run_and_the_others_are_still_checked() {
    let (right, other) = (sha256(CONTENT), sha256("other"));
    for (line, cause) in [
        (format!("{}  x", &right[1..]), "63 hex digits"),
        (format!("{right}0  x"), "65 hex digits"),
        (format!("x {}", &right[2..]), "62 hex digits"),
        (format!("g{}  x", &right[1..]), "not a hex digit"),
        (format!("{right}-0  x"), "not a hex digit"),
        ("z".repeat(64) + "  x", "no digest"),
        (format!("{right}x.zip"), ""),
        ("  x".to_owned(), "unset"),
        (format!("\x1b[32m{right}\x1b[0m  x"), "colour"),
        (format!("{right}\u{a0}\u{a0}x.zip"), "no-break space"),
        (format!(r#"{{"x":"{right}"}}"#), "--search"),
        ("SHA256 (x) = ".to_owned(), "no digest"),
        (format!("SHA512 (x) = {right}"), "SHA-512 gives 512"),
        (format!("sha384:{right}  x"), "SHA-384 gives 384"),
        ("BLAKE3 (x) = ?".to_owned(), "BLAKE3 is not"),
        (format!("{right}  {other}"), "ambiguous"),
        (format!("\\{right}  x\\y"), "escape"),
        (format!("# note\r{other}  app.zip"), "carriage return"),
        (format!("SHA256  {right}  C:\\out\\ap..."), "PowerShell"),
        ("SHA256 hash of x:".to_owned(), "certutil"),
        ("#".repeat((1 << 20) + 1), "1 MiB"),
    ] {
        let scratch = release(format!("{right}  app.zip\n{line}\n"));
        for arguments in ["list", "list app.zip", "list --ignore-missing"] {
            verify(&scratch, arguments, 2)
                .prints("app.zip: OK\n")
                .says("list: line 2: ")
                .says(cause);
        }
    }
}

#[test]
fn damage_outranks_a_mismatch() {
    let scratch = release(format!(
        "{}  app.zip\n{}",
        sha256("other"),
        "junk\n".repeat(25)
    ));
    verify(&scratch, "list", 2)
        .prints("app.zip: FAILED\n")
        .says("not shown: 15")
        .says("25 errors");
}

#[test]
fn a_file_with_no_entry_is_named_for_what_it_is() {
    let line = format!("{}  app.zip\n", sha256(CONTENT));
    for (manifest, cause) in [
        (b"".to_vec(), "no checksum entries"),
        (
            b"\xef\xbb\xbf\r\n# nothing\n".to_vec(),
            "no checksum entries",
        ),
        (
            b"<!doctype html>\n<h1>Not Found</h1>\n".to_vec(),
            "error page",
        ),
        (b"PK\x03\x04\x14\0\0\0".to_vec(), "binary data"),
        (b"#!/bin/sh\necho installing\n".to_vec(), "no digest found"),
        (utf16(&line, u16::to_le_bytes)[2..].to_vec(), "UTF-16"),
        (utf16(&line, u16::to_be_bytes)[2..].to_vec(), "UTF-16"),
    ] {
        verify(&release(manifest), "list app.zip", 2)
            .prints("")
            .says(cause);
    }
}

#[test]
fn a_saved_server_error_is_not_blamed_on_the_arguments() {
    for body in [
        "Not Found",
        "404: Not Found",
        "404 page not found\n",
        "403 Forbidden\r\nTry later\r\n",
        r#"{"message":"Not Found","status":"404"}"#,
    ] {
        verify(&release(body), "list app.zip", 2)
            .says("failed download")
            .never_shows("swapped");
    }
}

#[test]
fn the_arguments_are_called_swapped_only_if_the_second_is_a_manifest() {
    let scratch = release(format!("{}  app.zip\n", sha256(CONTENT)));
    scratch.write("program", b"\x7fELF\x02\x01\x01\0".repeat(40_000));
    for first in ["app.zip", "program", "--search program"] {
        verify(&scratch, &format!("{first} list"), 2).says("swapped");
        verify(&scratch, &format!("{first} app.zip"), 2).never_shows("swapped");
    }
    verify(&scratch, "app.zip", 2).never_shows("swapped");
}

#[test]
fn a_lock_file_is_pointed_to_search() {
    let (hex, base64) = (sha256(CONTENT), base64(&digest("sha512", CONTENT)));
    for lock in [
        format!("app==1.0 \\\n    --hash=sha256:{hex}\n"),
        format!("[[package]]\nname = \"app\"\nchecksum = \"{hex}\"\n"),
        format!("app@^1.0.0:\n  version \"1.0.0\"\n  integrity sha512-{base64}\n"),
        format!("{{\n  \"integrity\": \"sha512-{base64}\"\n}}\n"),
    ] {
        let scratch = release(lock);
        verify(&scratch, "list app.zip", 2)
            .says("--search")
            .never_shows("swapped");
        verify(&scratch, "--search list app.zip", 0);
    }
}

#[test]
fn a_pointer_that_was_never_pulled_is_called_one() {
    let right = sha256(CONTENT);
    let scratch = release(format!("{right}  app.zip\n"));
    let pointer =
        format!("version https://git-lfs.github.com/spec/v1\noid sha256:{right}\nsize 12\n");
    scratch.write("app.zip", pointer);
    for arguments in [
        "list",
        "list app.zip",
        "--search list app.zip",
        &format!("--expect {right} app.zip"),
    ] {
        verify(&scratch, arguments, 1).says("git lfs pull");
    }
}

#[test]
fn a_heading_fails_a_check_of_every_entry_but_not_of_named_files() {
    let entry = format!("{}  app.zip\n", sha256(CONTENT));
    for heading in [
        "sha256\n",
        "Version: 2.0\nHash: SHA256\n\n",
        "Checksums for app.zip, built on 20260131:\n=====\n",
        "SHA256 message digest                Filename\n",
        "    Linux (x86-64)\n",
        &"Words.\n".repeat(30),
    ] {
        let scratch = release(format!("{heading}{entry}{heading}"));
        verify(&scratch, "list app.zip", 0).never_shows("line ");
        verify(&scratch, "list --files-from <(echo app.zip)", 0);
        verify(&scratch, "list", 2).says("no digest found");
        let scratch = release(format!("{heading}{entry}{}", &entry[1..]));
        verify(&scratch, "list app.zip", 2).says("63 hex digits");
    }
}

#[test]
fn an_endless_file_is_given_up_at_once() {
    for manifest in [
        "/dev/zero",
        "/dev/urandom",
        "<(yes)",
        r"<(yes | tr -d '\n')",
    ] {
        verify(&release(""), &format!("{manifest} app.zip"), 2).says("no checksum entries");
    }
}

#[test]
fn a_manifest_that_cannot_be_read_is_trouble() {
    verify(&release(""), "gone", 2).says("gone: No such file");
    verify(&release(""), ".", 2).says("a folder with no bagit.txt");
    verify(&release(""), &format!("{} app.zip", sha256(CONTENT)), 2).says("--expect");
}

#[test]
fn a_weak_digest_alone_is_refused_by_name() {
    let strong = format!("{}  app.zip\n", sha256(CONTENT));
    for (digits, algorithm) in [(32, "MD5"), (40, "SHA-1")] {
        let weak = "a".repeat(digits);
        verify(&release(format!("{weak}  app.zip\n")), "list app.zip", 2)
            .prints("")
            .says(algorithm);
        let scratch = release(format!("{strong}{weak}  list\n"));
        verify(&scratch, "list", 2).says(algorithm);
        verify(&scratch, "list app.zip", 0).never_shows(algorithm);
    }
}

#[test]
fn only_signed_text_counts() {
    let entry = format!("{}  app.zip\n", sha256(CONTENT));
    let message = signed(&format!("{}  other.zip\n", sha256("other")));
    for manifest in [
        format!("{entry}{message}"),
        format!("{message}{entry}"),
        format!("{message}{}", signed(&entry)),
        message.replace("Hash:", &format!("{entry}Hash:")),
        message.replace("=AAAA\n", &entry),
    ] {
        verify(&release(manifest), "list app.zip", 2)
            .prints("")
            .says("outside the signed part");
    }
    let cut_off = signed(&entry).replace("-----END PGP SIGNATURE-----\n", "");
    verify(&release(cut_off), "list", 2).says("ends before its signature");
}

#[test]
fn an_entry_cannot_hide_in_a_nul_ended_name() {
    let (right, wrong) = (sha256(CONTENT), sha256("other"));
    // The last two are not entries by themselves.
    for first_line in [
        format!("{right}  x"),
        format!("SHA256 (x) = {right}"),
        "# note".into(),
        "ab ".repeat(32) + "ab",
    ] {
        let scratch = release(format!(
            "{right}  app.zip\0{first_line}\nSHA256 (app.zip) = {wrong}\0"
        ));
        verify(&scratch, "list --ignore-missing", 2).says("ambiguous");
    }
}

#[test]
fn a_certutil_heading_that_fits_two_files_is_ambiguous() {
    let scratch = release(format!(
        "SHA256 hash of file app.zip:\n{}\n",
        sha256(CONTENT)
    ));
    scratch.write("file app.zip", CONTENT);
    verify(&scratch, "list", 2).says("ambiguous");
}

#[test]
fn utf16_that_is_cut_inside_a_character_does_not_pass() {
    let whole = utf16(&format!("{}  app.zip2", sha256(CONTENT)), u16::to_le_bytes);
    verify(&release(&whole[..whole.len() - 1]), "list app.zip", 2).says("not listed");
}
