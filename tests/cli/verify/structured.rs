//! The structured formats, each with its file intact and corrupted, and with its own rules broken.

use super::forms::{guards_as, signed};
use super::gpg::wrapped;
use super::{CONTENT, release, verify};
use crate::expect::{ALGORITHMS, Exits, base64, digest, hex, sha256, utf16};
use crate::support::{Scratch, shared};

const SIGNIFY: &str = "untrusted comment: verify with a.pub\nRW";

pub fn base64url(bytes: &[u8]) -> String {
    <base64ct::Base64UrlUnpadded as base64ct::Encoding>::encode_string(bytes)
}

/// Documents that give `app.zip` the digest of [`CONTENT`], and `size`.
fn with_sizes(size: usize) -> Vec<String> {
    let (right, md5, other) = (sha256(CONTENT), "5".repeat(32), "b".repeat(128));
    let sha512 = hex(&digest("sha512", CONTENT));
    let (padded, url) = [base64, base64url]
        .map(|encode| encode(&digest("sha256", CONTENT)))
        .into();
    vec![
        format!(
            "Origin: A\nMD5Sum:\n {md5}   {size} app.zip\nSHA256:\n {right}   {size} app.zip\n"
        ),
        format!("SHA512:\n {sha512} {size} app.zip\nBLAKE9:\n {other} {size} app.zip\n"),
        signed(&format!(
            "Format: 1.8\nChanges:\n a (1) stable\n .\n   * b\nchecksums-sha256:\n {right} {size} app.zip\n\
             Checksums-Sha3-512:\n {other} {size} app.zip\nFiles:\n {md5} {size} misc optional app.zip\n"
        )),
        format!(
            "Package: a\nChecksums-Sha256:\n {right} {size} app.zip\nDirectory: .\n\nPackage: b\n"
        ),
        format!(
            "Package: a\nDescription-md5: {md5}\nFilename: ./app.zip\nSize: {size}\nMD5sum: {md5}\nSHA256: {right}\n"
        ),
        format!("TIMESTAMP = 1\nSHA256 (app.zip) = {right}\nSIZE (app.zip) = {size}\n"),
        format!("SIZE (app.zip) = {size}\nSHA256 (app.zip) = {padded}\n"),
        format!(
            "$NetBSD: distinfo,v 1.2 a Exp $\n\nBLAKE2s (app.zip) = {}\nSHA512 (app.zip) = {sha512}\n\
             Size (app.zip) = {size} bytes\n",
            &other[..64]
        ),
        format!("DIST app.zip {size} BLAKE2B {other} SHA512 {sha512}\n"),
        format!(
            "TIMESTAMP 2026-01-01T00:00:00Z\nIGNORE x\nDATA a\\x70p\\u002Ezip {size} SHA256 {right}\n"
        ),
        format!(
            "%%%% HASHDEEP-1.0\n%%%% size,md5,sha256,whirlpool,filename\n## $ hashdeep\n\
             {size},{md5},{right},{other},app.zip\n"
        ),
        format!("app.zip,sha256={url},{size}\nlist.dist-info/RECORD,,\n"),
        format!("RECORD.jws,,\n\"app.zip\",sha256={padded},{size}\n"),
        format!(
            "{{\"path\":\"app.zip\",\"algorithm\":\"sha256\",\"digest\":\"{right}\",\"size\":{size}}}\n"
        ),
        format!(
            "version https://git-lfs.github.com/spec/v1\nx-note a\noid sha256:{right}\nsize {size}\n"
        ),
    ]
}

/// Each with the name that it must be saved under.
pub fn documents() -> Vec<(&'static str, String)> {
    let (right, other) = (sha256(CONTENT), "b".repeat(128));
    let sha512 = hex(&digest("sha512", CONTENT));
    let url = base64url(&digest("sha256", CONTENT));
    let object =
        format!("\"path\": \"app.zip\",\n \"algorithm\": \"sha256\",\n \"digest\": \"{right}\"");
    let certutil = |heading: &str| format!("{heading}:\n{right}\nCertUtil: -hashfile fertig.\n");
    let without_sizes = [
        format!("{SIGNIFY}{}=\nSHA256 (app.zip) = {right}\n", "A".repeat(97)),
        format!("# BLAKE2B HASH\n{other}  app.zip\n# SHA512 HASH\n{sha512}  app.zip\n"),
        format!("# BLAKE3 checksums\n# (none)\n\n# Files\n{right}  app.zip\n"),
        format!("# BLAKE2B HASH\n\n# note\n{other}  app.zip\n# SHA512 HASH\n{sha512}  app.zip\n"),
        format!(
            "# BLAKE2B HASH\n{other}  app.zip\n\n# disc 2\n{other}  app.zip\n# SHA512 HASH\n{sha512}  app.zip\n"
        ),
        format!("# SHA3_512 HASH\n{other}  app.zip\n{right}  app.zip\n"),
        format!(
            "# sha512/256 checksums:\n{}  app.zip\n",
            hex(&digest("sha512-256", CONTENT))
        ),
        format!(
            "CRC32 (app.zip) = 0123abcd\nTTH   (app.zip) = isedqfhlmkvkrq\nSHA256 (app.zip) = {right}\n"
        ),
        format!("sha3-512:{other}  app.zip\nBLAKE2b  {other}  app.zip\n{right}  app.zip\n"),
        format!("sha256-{url}  app.zip\n"),
        format!("app.zip: sha256={url}\n"),
        format!("SHA256 (app.zip) = {url}\n"),
        format!("{{\n {object}\n}}\n"),
        format!("[\n{{{object}}},\n{{{object}}}\n]\n"),
        certutil("SHA256-Hash von app.zip"),
        certutil("Hachage SHA256 de app.zip\u{a0}"),
        certutil("Хэш SHA256 app.zip"),
        certutil("SHA256 的 app.zip 哈希"),
        certutil("SHA256 ハッシュ (対象 app.zip)"),
        certutil("Tiiviste SHA256, tiedosto app.zip"),
    ];
    let all = with_sizes(CONTENT.len()).into_iter().chain(without_sizes);
    let bag = ("tagmanifest-sha256.txt", format!("{right} \t app.zip\n"));
    let named = ("B2SUMS", format!("{}  app.zip\n", super::right("blake2b")));
    all.map(|text| ("app.zip.sha256", text))
        .chain([bag, named])
        .collect()
}

#[test]
fn every_format_guards_its_file_however_it_was_saved() {
    for (list, text) in documents() {
        guards_as(list, "app.zip", text.as_bytes());
        let windows = text.replace('\n', "\r\n");
        guards_as(list, "app.zip", &utf16(&windows, u16::to_le_bytes));
    }
}

#[test]
fn a_wrong_size_fails_though_the_digest_is_right() {
    for text in with_sizes(99) {
        verify(&release(text), "list app.zip", 1)
            .prints("app.zip: FAILED\n")
            .says("12 bytes, but 99 are listed");
    }
    let objects = verify(&release(&with_sizes(99)[0]), "list --json", 1).objects();
    assert_eq!(objects[0]["expected_size"], 99);
    assert_eq!(objects[0]["actual_size"], 12);
}

#[test]
fn a_digest_is_not_taken_for_another_algorithm_of_its_length() {
    let (right, sha512) = (sha256(CONTENT), hex(&digest("sha512", CONTENT)));
    let url = base64url(&digest("sha256", CONTENT));
    for (text, algorithm) in [
        (
            format!("# WHIRLPOOL HASH\n{sha512}  app.zip\n"),
            "Whirlpool",
        ),
        (format!("# blake3 checksums\n{sha512}  app.zip\n"), "BLAKE3"),
        (format!("DIST app.zip 12 WHIRLPOOL {sha512}\n"), "Whirlpool"),
        (
            format!("A: b\nChecksums-Blake2s:\n {right} 12 app.zip\n"),
            "BLAKE2s",
        ),
        (format!("app.zip,blake2s={url},12\n"), "BLAKE2s"),
        (
            format!("%%%% HASHDEEP-1.0\n%%%% size,sha3,filename\n12,{right},app.zip\n"),
            "sha3",
        ),
        (format!("KECCAK-256(app.zip)= {right}\n"), "KECCAK-256"),
        (format!("blake3:{right}  app.zip\n"), "BLAKE3"),
        (
            format!(r#"{{"path":"app.zip","algorithm":"hmac-sha256","digest":"{right}"}}"#),
            "hmac-sha256",
        ),
    ] {
        for arguments in ["list", "list app.zip --allow-weak --allow-unchecked"] {
            verify(&release(&text), arguments, 2)
                .prints("")
                .says(&format!("{algorithm} is not an algorithm"));
        }
    }
}

#[test]
fn a_line_that_breaks_its_format_is_damage() {
    let right = sha256(CONTENT);
    let url = base64url(&digest("sha256", CONTENT));
    let debian = format!("SHA256:\n {right} 12 app.zip\n");
    let distinfo = format!("SHA256 (app.zip) = {right}\nSIZE (app.zip) = 12\n");
    let gentoo = format!("DIST app.zip 12 SHA256 {right}\n");
    let hashdeep = format!("%%%% HASHDEEP-1.0\n%%%% size,sha256,filename\n12,{right},app.zip\n");
    let record = format!("app.zip,sha256={url},12\n");
    let json = format!("{{\"path\":\"app.zip\",\"digest\":\"{right}\"}}\n");
    let lfs = format!("version https://git-lfs.github.com/spec/v1\noid sha256:{right}\nsize 12\n");
    let certutil = format!("SHA256-Hash von app.zip:\n{right}\nCertUtil: -hashfile ok\n");
    for (sound, line, cause) in [
        (
            &debian,
            format!(" {right} x"),
            "a digest, a size and a name",
        ),
        (&debian, format!(" {right} -1 x"), "whole number"),
        (&debian, format!("\n {right} 1 x"), "a field above"),
        (&debian, format!("SHA256: {right}"), "Filename"),
        (&debian, "Filename: x\nFilename: y".into(), "only once"),
        (&distinfo, "SIZE (x) = 1".into(), "a digest to go with"),
        (&distinfo, "SIZE (app.zip) = 13".into(), "has above"),
        (
            &distinfo,
            format!("SIZE (app.zip) = {}", "9".repeat(20)),
            "whole number",
        ),
        (&gentoo, "DIST x 1 SHA256".into(), "Gentoo"),
        (&gentoo, format!("DIST x\\q 1 SHA256 {right}"), "Gentoo"),
        (&gentoo, format!("DIST x 1 SHA512 {right}"), "SHA-512 gives"),
        (&hashdeep, format!("1,{right}"), "hashdeep"),
        (&hashdeep, "%%%% sha256,filename".into(), "heading"),
        (&record, format!("x,sha256={},1", &url[1..]), ""),
        (&record, format!("x,sha256={url}"), "RECORD"),
        (&record, format!("\"x,sha256={url},1"), "quote"),
        (
            &json,
            format!(r#"{{"path":"x","path":"y","digest":"{right}"}}"#),
            "one path",
        ),
        (
            &json,
            format!(r#"{{"path":"x","link":"y","digest":"{right}"}}"#),
            "one path",
        ),
        (&json, r#"{"path":"x","dig"#.into(), "JSON"),
        (&lfs, format!("oid sha256:{right}"), "LFS"),
        (&lfs, format!("{right}  x"), "LFS"),
        (
            &certutil,
            "CertUtil: -hashfile FAILED: 0x80070002".into(),
            "no digest",
        ),
    ] {
        verify(&release(format!("{sound}{line}\n")), "list app.zip", 2)
            .prints("app.zip: OK\n")
            .says("list: line ")
            .says(cause);
    }
    verify(&release(record.replace(",12", ",12.0")), "list", 2).says("whole number");
    verify(&release(lfs.replace("size 12\n", "")), "list app.zip", 2).says("LFS");
}

#[test]
fn some_formats_put_their_names_in_a_folder() {
    let right = sha256(CONTENT);
    for text in [
        format!("AUX a,b 12 SHA256 {right}\n"),
        format!("Package: a\nChecksums-Sha256:\n {right} 12 a,b\nDirectory: files\n"),
        format!("%%%% HASHDEEP-1.0\n%%%% size,sha256,filename\n12,{right},files/a,b\n"),
    ] {
        guards_as("list", "files/a,b", text.as_bytes());
    }
}

#[test]
fn a_record_is_csv_with_no_comments() {
    let url = base64url(&digest("sha256", CONTENT));
    for (name, cell) in [("#1", "#1"), ("a,\"b\"\nc", "\"a,\"\"b\"\"\nc\"")] {
        let text = format!("{cell},sha256={url},\r\r\nRECORD,,\n");
        guards_as("RECORD", name, text.as_bytes());
    }
}

#[test]
fn a_file_with_no_digest_must_be_allowed() {
    let url = base64url(&digest("sha256", CONTENT));
    for unchecked in ["a.pyc", "vendored/b.dist-info/RECORD", "c.dist-info/RECORD"] {
        let own = "a.dist-info/RECORD,,\na.dist-info/RECORD.p7s,,";
        let scratch = release(format!("app.zip,sha256={url},12\n{own}\n{unchecked},,1\n"));
        scratch.write("a.dist-info/RECORD", "");
        verify(&scratch, "list --allow-unchecked --quiet", 1)
            .prints(format!("{unchecked}: MISSING\n"));
        verify(&scratch, "list --tree .", 1);
        verify(
            &scratch,
            &format!("list app.zip {unchecked} --allow-unchecked"),
            1,
        );
        scratch.write(unchecked, "x");
        verify(&scratch, "list", 2).says("--allow-unchecked");
        verify(&scratch, "list app.zip", 0);
        verify(&scratch, "list --allow-unchecked --tree .", 0)
            .prints(format!("{unchecked}: UNCHECKED\napp.zip: OK\n"));
        verify(
            &scratch,
            &format!("list {unchecked} --allow-unchecked --pass"),
            2,
        )
        .prints("");
        scratch.write(unchecked, "longer");
        verify(&scratch, "list --allow-unchecked", 1).says("size mismatch");
    }
}

#[test]
fn a_bag_is_read_whether_or_not_its_writer_encodes_percent() {
    let right = sha256(CONTENT);
    for (name, written) in [
        ("data/a\nb\r%", "data/a%0Ab%0d%25"),
        ("data/a\nb%", "data/a%0Ab%"),
        ("data/a%25", "data/a%25"),
    ] {
        let text = format!("{right} {written}\r{right}\t{written}\r");
        guards_as("manifest-sha256.txt", name, text.as_bytes());
    }
    let scratch = release(format!("{right}  data/%25\n{}  data/%2525\n", sha256("x")));
    scratch.write("data/%", CONTENT);
    scratch.write("data/%25", "x");
    verify(&scratch, "list", 1);
    for (name, code) in [("manifest-sha256.txt", 0), ("manifest-blake2s.txt", 2)] {
        scratch.write(name, scratch.read("list"));
        verify(&scratch, &format!("{name} --tree data"), code);
    }
}

#[test]
fn our_json_and_raw_digests_are_read_back() {
    let scratch = release("");
    let make = r#"mkdir d; cd d; for n in $'a\nb' '"\' $'\xff' ' '; do echo "$n" > "$n"; done; ln -s $'\xff' l"#;
    scratch.shell(make).exits(0);
    for (algorithm, _) in ALGORITHMS {
        for flags in ["", "-z", "--links"] {
            let script =
                format!("hashkit {algorithm} -r d --format json {flags} | hashkit verify --tree d");
            scratch.shell(&script).exits(0).says("5 ok");
        }
        for format in ["raw", "json"] {
            let script = format!("hashkit {algorithm} --format {format} < app.zip > app.zip.sum");
            scratch.shell(&script).exits(0);
            verify(&scratch, &format!("app.zip.sum -a {algorithm}"), 0).prints("app.zip: OK\n");
            verify(&scratch, &format!("app.zip.sum list -a {algorithm}"), 1);
        }
    }
}

#[test]
fn lines_that_only_resemble_a_format_keep_their_reading() {
    let right = sha256(CONTENT);
    let blob = format!("sha256-{}", base64url(&digest("sha256", "other")));
    for name in [
        "DIST",
        "TIMESTAMP",
        "Filename",
        "Size",
        "blake3",
        "version",
        "a,,",
        &blob,
    ] {
        guards_as("list", name, format!("{name}: {right}\n").as_bytes());
        guards_as(
            "list",
            name,
            format!("# {name}\n# File hash\n{right}  {name}\n").as_bytes(),
        );
    }
    for (name, text) in [
        ("tiger", wrapped("tiger = ", "sha256", 8)),
        ("Filename", wrapped("Filename:\n ", "sha256", 8)),
        ("a", format!("# tiger checksums\n{right}  a\n")),
        ("a", format!("# a,sha256={right},1\n{right}  a\n")),
    ] {
        guards_as("list", name, text.as_bytes());
    }
}

#[test]
fn an_embedded_signature_is_not_vouched_for() {
    let text = format!(
        "{SIGNIFY}{}=\n{}  app.zip\n",
        "A".repeat(97),
        sha256(CONTENT)
    );
    verify(&release(text), "list", 0).says("signify signature was not checked");
}

#[test]
#[ignore = "needs the sample documents"]
fn sample_documents_guard_their_file() {
    let (formats, scratch) = (shared("formats"), Scratch::new());
    let table = std::fs::read_to_string(formats.join("README.md")).unwrap();
    let commands: Vec<&str> = (table.lines())
        .filter_map(|row| row.strip_prefix("| `")?.split('`').next())
        .collect();
    assert_eq!(commands.len(), 16);
    scratch
        .program("cp")
        .arg("-r")
        .arg(formats.join("."))
        .arg(".")
        .status()
        .unwrap();
    for code in [0, 1] {
        for command in &commands {
            verify(&scratch, command, code);
        }
        let mut content = scratch.read("app.zip");
        content[0] ^= 1;
        scratch.write("app.zip", content);
    }
}
