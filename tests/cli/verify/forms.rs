//! Every form of manifest, in every encoding, with the file intact and corrupted.

use super::format_list::record;
use super::gpg::{weak_lines, wrapped};
use super::{CONTENT, release, verify};
use crate::expect::{ALGORITHMS, Exits, base64, digest, hex, sha256, utf16};
use crate::support::Scratch;

/// Manifests that say, each in its own way, that `name` holds [`CONTENT`].
pub fn forms(name: &str) -> Vec<String> {
    let lower = sha256(CONTENT);
    let upper = lower.to_uppercase();
    let grouped = |width: usize, separator| {
        let groups = (0..64)
            .step_by(width)
            .map(|start| &lower[start..start + width]);
        groups.collect::<Vec<_>>().join(separator)
    };
    let (pairs, colons, words) = (grouped(2, " "), grouped(2, ":"), grouped(8, " "));
    let [b256, b384] = ["sha256", "sha384"].map(|algorithm| base64(&digest(algorithm, CONTENT)));
    let sha512 = hex(&digest("sha512", CONTENT));
    let (md5, sha1) = ("5".repeat(32), "1".repeat(40));
    let done = "CertUtil: -hashfile command completed successfully.";
    vec![
        format!("{lower}  {name}\n"),
        format!("{upper} *{name}"),
        format!("{lower} {name}\n"),
        format!("{lower}\t{name}\n"),
        format!("{lower}     {name}  \n"),
        format!("\n# Release 1\n \t\n\t {lower}  ./{name}\n  # End\n"),
        format!("\\{lower}  .\\\\{name}\n"),
        format!("{pairs}  {name}\n"),
        format!("{words} {name}\n"),
        format!("{b256}  {name}\n{b384}  {name}\n"),
        format!("sha256:{lower}  {name}\n"),
        format!("sha384-{b384}  {name}\n"),
        format!("SHA256 ({name}) = {lower}\n"),
        format!("SHA256 ({name}) = {b256} \n"),
        format!("SHA2-512({name})= {sha512}\n"),
        format!("SHA256({name})= {colons}\n"),
        format!("sha256  {lower}  {name}\n"),
        format!("{name} {lower}\n"),
        format!("{name}:   sha256:{upper}\n"),
        format!("{name}: {words}\n"),
        format!("{name} = {lower}\n"),
        format!("{md5}  ./{name}\nSHA1 ({name}) = {sha1}\n{lower}  {name}\n"),
        format!("SHA256 hash of {name}:\n{lower}\n{done}\n"),
        format!("SHA256 hash of file {name}:\n{lower}\n{done}\n"),
        format!(
            "MD5 hash of {name}:\n{md5}\n{done}\nSHA256 hash of file {name}:\n{pairs}\n{done}\n"
        ),
        format!(
            "\nAlgorithm   Hash     Path\n---------   ----     ----\nSHA256      {upper}    .\\{name}   \n\n"
        ),
        wrapped(&format!("{name}: "), "sha512", 8),
        wrapped(&format!("{name}: "), "sha256", 7),
        wrapped(&format!("{name}: \n"), "sha384", 9),
        weak_lines(&format!("{name}: ")) + &wrapped(&format!("{name}: SHA512 = "), "sha512", 7),
        weak_lines(&format!("{name}: \n")) + &wrapped(&format!("{name}: \nSHA384 = "), "sha384", 8),
        record("sha256", name, 68),
        record("sha512", &format!(".\\{name}"), 68),
        record("sha224", name, 5),
        signed(&format!("- {lower}  {name}\n")),
    ]
}

pub fn signed(text: &str) -> String {
    format!(
        "-----BEGIN PGP SIGNED MESSAGE-----\nHash: SHA512\n\n{text}\
         -----BEGIN PGP SIGNATURE-----\nVersion: 1\n\nc2lnbmF0dXJl\n=AAAA\n-----END PGP SIGNATURE-----\n"
    )
}

/// The manifest passes, with and without naming the file, until the file changes.
#[track_caller]
pub fn guards(name: &str, manifest: &[u8]) {
    guards_as("list", name, manifest);
}

/// As [`guards`], with the manifest saved as `list`.
#[track_caller]
pub fn guards_as(list: &str, name: &str, manifest: &[u8]) {
    let scratch = Scratch::new();
    scratch.write(list, manifest);
    for (content, code) in [(CONTENT, 0), ("the re1ease\n", 1)] {
        scratch.write(name, content);
        for arguments in [&["verify", list][..], &["verify", list, name]] {
            let assert = scratch.hashkit(arguments).assert();
            assert
                .append_context("manifest", manifest.escape_ascii().to_string())
                .code(code);
        }
    }
}

#[test]
fn every_form_takes_awkward_names() {
    for name in ["app.zip", "résumé (final) [2].tar gz"] {
        for form in forms(name) {
            guards(name, form.as_bytes());
        }
    }
}

#[test]
fn every_form_survives_windows() {
    for form in forms("é.zip") {
        let form = form.replace('\n', "\r\n");
        guards("é.zip", format!("\u{feff}{form}").as_bytes());
        guards("é.zip", &utf16(&form, u16::to_le_bytes));
        guards("é.zip", &utf16(&form, u16::to_be_bytes));
    }
}

#[test]
fn forms_mix_and_each_entry_is_checked() {
    let scratch = Scratch::new();
    let mut manifest = String::new();
    let unsigned = forms("").len() - 1;
    for index in 0..unsigned {
        scratch.write(format!("file{index}"), CONTENT);
        manifest += &format!("\u{feff}{}\n", forms(&format!("file{index}"))[index]);
    }
    scratch.write("list", manifest);
    verify(&scratch, "list", 0).says(&format!("{} ok", unsigned + 1));
}

#[test]
fn all_that_the_sum_commands_write_is_read_back() {
    let scratch = Scratch::new();
    for name in [
        "a\nb",
        "c\\d",
        " e ",
        "\t",
        "*f",
        "g\r",
        "#h",
        "(i) = j",
        &"0".repeat(32),
    ] {
        scratch.write(format!("d/{name}"), name);
    }
    for (algorithm, _) in ALGORITHMS {
        for style in [
            "",
            "-b",
            "-z",
            "--tag",
            "--tag -z",
            "--format base64",
            "--format sri",
        ] {
            let is_labelled = style.contains("tag") || style.contains("sri");
            let hint = if is_labelled { "sha256" } else { algorithm };
            scratch
                .shell(&format!(
                    "cd d; hashkit {algorithm} {style} -- * | hashkit verify -a {hint} --tree ."
                ))
                .exits(0)
                .says("9 ok");
        }
    }
}

#[test]
fn the_length_tells_the_algorithm_unless_the_flag_does() {
    for (algorithm, _) in ALGORITHMS {
        let scratch = release(format!("{}  app.zip\n", hex(&digest(algorithm, CONTENT))));
        verify(&scratch, "list", i32::from(algorithm.contains('-')));
        verify(&scratch, &format!("list -a {algorithm}"), 0);
    }
    let scratch = release(format!("{}  app.zip\n", sha256(CONTENT)));
    verify(&scratch, "list -a sha512", 2).says("has 256 bits, but SHA-512 gives 512");
}

#[test]
fn a_signature_is_not_vouched_for() {
    let scratch = release(signed(&format!("{}  app.zip\n", sha256(CONTENT))));
    verify(&scratch, "list", 0).says("signature was not checked");
}
