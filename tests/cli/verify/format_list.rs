//! The output of PowerShell's `Get-FileHash | Format-List`.

use super::forms::{guards, signed};
use super::{CONTENT, release, verify};
use crate::expect::{digest, hex, sha256, utf16};

const BREAK: &str = "\n            ";

/// A record for a file that holds [`CONTENT`], with `width` characters of a value to a line.
pub fn record(algorithm: &str, path: &str, width: usize) -> String {
    let wrap = |value: &str| {
        let characters: Vec<char> = value.chars().collect();
        let lines: Vec<String> = characters.chunks(width).map(String::from_iter).collect();
        lines.join(BREAK)
    };
    let hash = wrap(&hex(&digest(algorithm, CONTENT)).to_uppercase());
    let (label, path) = (algorithm.to_uppercase(), wrap(path));
    format!("\nAlgorithm : {label}\nHash      : {hash}\nPath      : {path}\n")
}

#[test]
fn values_are_joined_wherever_they_wrap() {
    let name = "a long folder/résumé #2 of the year.zip";
    for width in (5..25).chain([68]) {
        guards(name, record("sha512", name, width).as_bytes());
    }
}

#[test]
fn a_path_may_wrap_after_a_word() {
    let path = format!("my {BREAK}app.zip");
    guards("my app.zip", record("sha256", &path, 68).as_bytes());
}

#[test]
fn each_of_several_records_is_checked() {
    let records = record("sha512", r"C:\out\app.zip", 68) + &record("sha256", r"C:\out\b.zip", 68);
    let scratch = release(utf16(&records.replace('\n', "\r\n"), u16::to_le_bytes));
    scratch.write("b.zip", "corrupted");
    verify(&scratch, "list app.zip b.zip", 1).prints("app.zip: OK\nb.zip: FAILED\n");
}

#[test]
fn the_empty_path_of_a_stream_names_no_file() {
    for record in [
        record("sha256", "", 68),
        record("sha256", "", 68).trim().into(),
    ] {
        verify(&release(record), "list app.zip", 0).prints("app.zip: OK\n");
    }
}

#[test]
fn a_damaged_or_unclear_record_is_trouble() {
    let whole = record("sha256", "x", 68);
    let with_path = |path: String| whole.replace(": x", &format!(": {path}"));
    let full = "x".repeat(68);
    for (record, cause) in [
        (
            whole.replace("Path      : x\n", ""),
            "Algorithm, Hash and Path",
        ),
        (whole.replace("Hash ", "Hush "), "Algorithm, Hash and Path"),
        (whole.replace("SHA256", "SHA512"), "SHA-512 gives 512"),
        (with_path(format!("my{BREAK}app.zip")), "ambiguous"),
        (with_path(format!("my   {BREAK}app.zip")), "ambiguous"),
        (
            with_path(format!("{full}{BREAK}{} x", sha256(""))),
            "ambiguous",
        ),
        (with_path(format!("{full}{BREAK}").repeat(16_000)), "1 MiB"),
    ] {
        let scratch = release(format!("{}  app.zip\n{record}", sha256(CONTENT)));
        verify(&scratch, "list app.zip", 2)
            .prints("app.zip: OK\n")
            .says("line 3: ")
            .says(cause);
    }
    verify(&release(whole.replace("SHA256", "MACTripleDES")), "list", 2)
        .says("MACTripleDES is not");
}

#[test]
fn a_signature_hides_whether_a_path_wrapped_at_a_blank() {
    let name = format!("{} app.zip", "x".repeat(67));
    for algorithm in ["sha256", "sha512"] {
        verify(&release(signed(&record(algorithm, &name, 68))), "list", 2).says("ambiguous");
    }
    let name = name.replace(' ', "-");
    guards(&name, signed(&record("sha512", &name, 68)).as_bytes());
}

#[test]
fn a_file_may_be_named_like_a_field() {
    for name in ["Algorithm", "Hash", "Path"] {
        guards(name, format!("{name} : {}\n", sha256(CONTENT)).as_bytes());
    }
}
