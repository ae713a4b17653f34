//! Where keys come from, and what is said when they are wrong.

use super::hmac_sha256;
use crate::expect::{Exits, hex};
use crate::sum::two_files;

fn tag_line(key: &str) -> String {
    format!("{}  a\n", hex(&hmac_sha256(key, "a")))
}

#[test]
fn every_source_and_format_gives_the_same_key() {
    let scratch = two_files();
    scratch.write("raw", "Sesame");
    scratch.write("notepad", "\u{feff}Sesame\r\n");
    scratch.write("hex", "536573\r\n616D65\r\n");
    for key in [
        "--key Sesame",
        "--key-hex 536573616d65",
        "--key-env KEY",
        "--key-file raw",
        "--key-file - < raw",
        "--key-file <(echo Sesame) --key-format text",
        "--key-file notepad --key-format text",
        "--key-file hex --key-format hex",
        "--key U2VzYW1l --key-format base64",
    ] {
        scratch
            .shell(&format!("KEY=Sesame hashkit hmac a {key}"))
            .exits(0)
            .prints(tag_line("Sesame"))
            .says_only("");
    }
}

#[test]
fn a_key_may_begin_with_a_hyphen() {
    for key in ["-Sesame", "--Sesame", "-"] {
        two_files()
            .hashkit(["hmac", "--key", key, "a"])
            .exits(0)
            .prints(tag_line(key));
    }
}

#[test]
fn a_raw_key_keeps_its_line_end_with_a_warning_if_it_is_text() {
    let scratch = two_files();
    let run = |key: &str| {
        scratch.write("key", key);
        scratch
            .hashkit(["hmac", "--key-file", "key", "a"])
            .exits(0)
            .prints(tag_line(key))
    };
    run("Sesame\n")
        .says("--key-format text")
        .never_shows("Sesame");
    run("\u{1}Sesame\n").says_only("");
    run(&"k".repeat(1 << 20)).says_only("");
}

#[test]
fn an_empty_key_must_be_asked_for() {
    two_files()
        .hashkit(["hmac", "--key=", "--allow-empty-key", "a"])
        .exits(0)
        .prints(tag_line(""));
}

#[test]
fn a_bad_key_is_explained_and_never_shown() {
    let scratch = two_files();
    scratch.write("utf16", b"\xff\xfeS\0");
    for (command, cause) in [
        ("hmac a", "no key"),
        ("siphash a", "--no-key"),
        ("hmac --key Sesame --key-env KEY a", "cannot be used with"),
        ("hmac --key Sesame --key Sesame a", "multiple times"),
        (
            "siphash --key Sesame --no-key a",
            "cannot be used with '--no-key'",
        ),
        ("siphash --no-key --key-format hex a", "required arguments"),
        ("hmac --key-env NO_SUCH_KEY a", "variable is not set"),
        ("hmac --key-env $KEY a", "its name, not its value"),
        ("hmac --key-env '' a", "not set"),
        ("hmac --key-env EMPTY a", "--allow-empty-key"),
        ("hmac --key-file <(echo) --key-format text a", "empty"),
        ("siphash --key-env EMPTY a", "empty"),
        ("hmac --key $EMPTY -c a", "a flag stands where"),
        (
            "hmac --key $EMPTY --allow-empty-key a",
            "a flag stands where",
        ),
        ("hmac --key $EMPTY --no-progress a", "a flag stands where"),
        ("hmac --key $EMPTY --verify=00 a", "a flag stands where"),
        ("siphash --key Sesame a", "16 bytes, but this one has 6"),
        (
            "siphash --tree --key Sesame a",
            "32 bytes, but this one has 6",
        ),
        ("highwayhash --key Sesame a", "32 bytes, but this one has 6"),
        (
            "siphash --key 000102030405060708090a0b0c0d0e0f a",
            "--key-format hex",
        ),
        ("hmac --key-hex abc a", "odd number"),
        ("hmac --key-hex Sesame a", "not a hex digit"),
        ("hmac --key-hex 00 --key-format raw a", "--key-format"),
        ("hmac --key Sesame --key-format base64 a", "base64"),
        ("hmac --key-file utf16 --key-format text a", "UTF-16"),
        ("hmac --key-file gone a", "--key-file: No such file"),
        ("hmac --key-file . a", "key file .: Is a directory"),
        ("hmac --key-file /dev/zero a", "1 MiB"),
        ("hmac --key-file -", "both come from standard input"),
        (
            "hmac --key-file /dev/stdin a -",
            "both come from standard input",
        ),
        (
            "hmac --key-file - /dev/stdin",
            "both come from standard input",
        ),
    ] {
        scratch
            .shell(&format!("export KEY=Sesame EMPTY=; hashkit {command}"))
            .write_stdin("Sesame")
            .exits(2)
            .prints("")
            .says(cause)
            .never_shows("Sesame");
    }
}

#[test]
fn a_key_in_the_place_of_a_name_or_a_path_is_not_echoed() {
    let long = "A1B2".repeat(100);
    for key in ["A1B2C3D4E5F6", "MY_A1B2", "a/A1B2+c==", "--A1B2", &long] {
        for (flag, expected) in [("--key-env", "its name"), ("--key-file", "the path")] {
            for command in ["hmac", "siphash", "highwayhash"] {
                two_files()
                    .hashkit([command, flag, key, "a"])
                    .exits(2)
                    .says(&format!("{flag}: "))
                    .says(expected)
                    .never_shows("A1B2");
            }
        }
    }
}
