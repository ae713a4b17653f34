//! SHA-3, BLAKE2b, SM3, the CRCs and xxHash, where a label names them, and which of them decide.

use super::structured::base64url;
use super::{CONTENT, release, right, tells_apart, verify};
use crate::expect::{Exits, base64, digest, sha256};
use crate::support::peer;

const STRONG: [&str; 6] = [
    "sha3-224",
    "sha3-256",
    "sha3-384",
    "sha3-512",
    "blake2b",
    "blake2b-256",
];
const WEAK: [&str; 7] = [
    "crc32",
    "crc32c",
    "crc64nvme",
    "xxh32",
    "xxh64",
    "xxh3",
    "xxh128",
];

#[test]
fn every_algorithm_is_read_wherever_a_label_can_stand() {
    for name in STRONG.into_iter().chain(WEAK) {
        let (label, bytes) = (name.to_uppercase(), digest(name, CONTENT));
        let (hex, padded, url) = (right(name), base64(&bytes), base64url(&bytes));
        let is_weak = WEAK.contains(&name);
        let flag = if is_weak { "--allow-weak" } else { "" };
        for text in [
            format!(
                "{label} (app.zip) = {hex}\n{label}(app.zip)= {padded}\n{label} (app.zip) = {url}\n"
            ),
            format!("{name}:{hex}  app.zip\n{name}-{padded} *app.zip\napp.zip {name}={url}\n"),
            format!("{label}  {hex}  app.zip\n{label}: {hex}\n"),
            format!(r#"{{"path":"app.zip","algorithm":"{name}","digest":"{hex}"}}"#),
            format!("DIST app.zip 12 {} {hex}\n", label.replace('-', "_")),
            format!("# {label} HASH\n{hex}  app.zip\n"),
            format!("{label} (app.zip) = {hex}\nSIZE (app.zip) = 12\n"),
            format!("app.zip,{name}={url},12\n"),
        ] {
            let scratch = release(text);
            tells_apart(&scratch, &format!("list app.zip {flag}"));
            if is_weak {
                verify(&scratch, "list app.zip", 2)
                    .prints("")
                    .says("--allow-weak");
            }
        }
        for value in [format!("{name}:{padded}"), format!("{hex} -a {name}")] {
            tells_apart(&release(""), &format!("--expect {value} app.zip {flag}"));
        }
    }
}

#[test]
fn what_cksum_writes_is_read_back() {
    let scratch = release("");
    let others = ["md5", "sha384", "sm3", "blake2b-384", "blake2b-72"];
    for name in STRONG.into_iter().chain(WEAK).chain(others) {
        let algorithm = name.replace("blake2b-", "blake2b -l ");
        let script = format!(
            "set -e -o pipefail
             ours() {{ hashkit cksum -a {algorithm} \"$@\" app.zip; }}
             check() {{ hashkit verify --allow-weak \"$@\" - app.zip; }}
             for format in hex base64 base64url; do
                 ours --format $format --tag | check
                 ours --format $format --untagged | check -a {name}
                 ours --format $format --untagged -z | check -a {name}
                 ours --format $format --no-names | check -a {name}
             done
             ours --format json | check
             ours --format sri | check
             ours --format raw | check -a {name}"
        );
        scratch.shell(&script).exits(0);
    }
}

#[test]
fn only_the_strongest_kind_of_a_files_digests_is_checked() {
    let kinds = ["sha256", "blake2b", "md5", "crc32"];
    let line = |name: &str, hex: String| format!("{name} (app.zip) = {hex}\n");
    for (position, best) in kinds.into_iter().enumerate() {
        let wrong = |&name: &&str| line(name, "a".repeat(right(name).len()));
        let weaker: String = kinds[position + 1..].iter().map(wrong).collect();
        let scratch = release(weaker + &line(best, right(best)) + &format!("{}  x\n", sha256("x")));
        scratch.write("x", "x");
        verify(&scratch, "list --allow-weak", 0).says("2 ok");
        let objects = verify(&scratch, "list app.zip --allow-weak --json", 0).objects();
        assert_eq!(
            (objects.len(), objects[0]["algorithm"].as_str()),
            (1, Some(best))
        );
    }
    let equals = line("blake2b", right("blake2b")) + &line("sha3-256", "a".repeat(64));
    verify(&release(equals), "list", 1).says("1 ok, 1 failed");
    let list = format!(
        "sha256-{} sha3-512-{}",
        base64(&digest("sha256", CONTENT)),
        base64(&[1; 64])
    );
    tells_apart(&release(""), &format!("--expect '{list}' app.zip"));
}

#[test]
fn blake2b_takes_its_length_from_the_label_or_a_usual_digest() {
    let (short, full) = (right("blake2b-256"), right("blake2b"));
    tells_apart(&release(format!("BLAKE2b (app.zip) = {short}\n")), "list");
    for (line, cause) in [
        (format!("BLAKE2b (app.zip) = {}", &full[2..]), "504 bits"),
        (format!("BLAKE2b-256 (app.zip) = {full}"), "512 bits"),
        (
            format!("BLAKE2b-128 (app.zip) = {}", &full[..32]),
            "--allow-weak",
        ),
        ("CRC32 (app.zip) = 3983506042".into(), "decimal"),
    ] {
        verify(&release(line), "list", 2).says(cause);
    }
}

#[test]
fn a_crc_in_a_form_that_is_not_read_is_passed_over_if_a_digest_decides() {
    for line in [
        "CRC32 (app.zip) = 0xED6F7A7A",
        &format!("XXH3 (app.zip) = {}", right("xxh128")),
    ] {
        verify(&release(line), "list --allow-weak", 2)
            .says("not hex or base64 of the right length");
        tells_apart(
            &release(format!("{line}\n{}  app.zip\n", sha256(CONTENT))),
            "list",
        );
    }
}

#[test]
fn names_that_look_like_the_new_labels_are_still_names() {
    let (hex, other) = (sha256(CONTENT), sha256("other"));
    for name in ["crc32", "xxh128", "sha3-512"] {
        super::forms::guards(name, format!("{name}: {hex}\n").as_bytes());
    }
    for name in [
        format!("sha3-256-{other}"),
        format!("sha256_{other}"),
        format!("{other}-1"),
    ] {
        super::forms::guards(&name, format!("{hex}  {name}\n").as_bytes());
    }
}

#[test]
fn a_search_takes_another_strong_algorithm_if_something_names_it() {
    for (mention, algorithm) in [
        ("b2sums=", "blake2b"),
        ("BLAKE2b", "blake2b-256"),
        ("<th>SHA3-256</th>", "sha3-256"),
        ("sha3_384:", "sha3-384"),
    ] {
        let scratch = release(format!("{mention}\n('{}')\n", right(algorithm)));
        tells_apart(&scratch, "--search list app.zip");
    }
    let scratch = release(right("blake2b"));
    verify(&scratch, "--search list app.zip", 1);
    tells_apart(&scratch, "--search list app.zip -a blake2b");
    scratch.write("B2SUMS", right("blake2b"));
    tells_apart(&scratch, "--search B2SUMS app.zip");
    verify(&scratch, "--search list app.zip -a xxh128", 2).says("only for strong");
}

#[test]
fn checkpoints_are_refused_if_a_deciding_digest_can_have_none() {
    let line = format!("SHA3-256 (app.zip) = {}\n", right("sha3-256"));
    let scratch = release(&line);
    scratch.write("both", format!("{line}{}  app.zip\n", sha256(CONTENT)));
    let value = format!("--expect sha3-256:{} app.zip", right("sha3-256"));
    for flag in ["--checkpoints", "--save-checkpoints"] {
        for arguments in ["list", "list app.zip", "list --tree .", &value] {
            verify(&scratch, &format!("{arguments} {flag} saved"), 2)
                .prints("")
                .says(&format!("SHA3-256 cannot be combined with {flag}"));
        }
    }
    assert!(!scratch.path("saved").exists());
    verify(&scratch, "both --save-checkpoints list.checkpoints", 0);
    tells_apart(&scratch, "list");
}

#[test]
#[ignore = "needs GNU coreutils, OpenSSL and rhash"]
fn what_other_tools_write_is_read() {
    let [cksum, b2sum, openssl] =
        ["cksum", "b2sum", "openssl"].map(|it| peer(it).display().to_string());
    for (command, list) in [
        (format!("{cksum} -a sha3 -l 384"), "list"),
        (format!("{cksum} -a sm3 --base64"), "list"),
        (format!("{cksum} -a sm3 --untagged"), "SM3SUMS"),
        (format!("{b2sum} --tag -l 264"), "list"),
        (format!("{b2sum} -l 384"), "B2SUMS"),
        (format!("{openssl} dgst -blake2b512"), "list"),
        (format!("{openssl} dgst -sha3-512 -r"), "app.zip.sha3-512"),
        (
            format!("{openssl} dgst -sha3-224 -binary"),
            "app.zip.sha3-224",
        ),
        ("rhash --bsd --sha3-256 --blake2b -C".into(), "list"),
        ("rhash --bsd --all".into(), "list"),
    ] {
        let scratch = release("");
        scratch
            .shell(&format!("{command} app.zip > {list}"))
            .exits(0);
        tells_apart(&scratch, list);
    }
}
