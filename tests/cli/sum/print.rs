//! Printing digests: algorithms, layouts, formats and flags.

use serde_json::json;

use super::two_files;
use crate::expect::{ALGORITHMS, Exits, base64, digest, hex, sha256};

#[test]
fn each_algorithm_prints_and_checks_both_layouts() {
    let scratch = two_files();
    for (algorithm, label) in ALGORITHMS {
        let digest = hex(&digest(algorithm, "a"));
        let (plain, tagged) = (
            format!("{digest}  a\n"),
            format!("{label} (a) = {digest}\n"),
        );
        scratch.hashkit([algorithm, "a"]).exits(0).prints(&plain);
        scratch
            .hashkit([algorithm, "--tag", "a"])
            .exits(0)
            .prints(&tagged);
        scratch
            .hashkit([algorithm, "-c"])
            .write_stdin(plain + &tagged)
            .exits(0)
            .prints("a: OK\na: OK\n");
    }
}

#[test]
fn standard_input_is_read_from_its_offset() {
    let scratch = two_files();
    scratch.write("text", "heading\nbody");
    scratch
        .shell("{ read -r _; hashkit sha256 - a -; } < text")
        .exits(0)
        .prints(format!(
            "{}  -\n{}  a\n{}  -\n",
            sha256("body"),
            sha256("a"),
            sha256("")
        ));
}

#[test]
fn flags_choose_the_line() {
    let scratch = two_files();
    let bytes = digest("sha256", "a");
    let (hex, base64) = (hex(&bytes), base64(&bytes));
    for (flags, line) in [
        ("-b", format!("{hex} *a\n")),
        ("-b -t", format!("{hex}  a\n")),
        ("-t -bb", format!("{hex} *a\n")),
        ("--b", format!("{hex} *a\n")),
        ("--bin --te", format!("{hex}  a\n")),
        ("--ta --z", format!("SHA256 (a) = {hex}\0")),
        ("--no-names", format!("{hex}\n")),
        ("--format base64", format!("{base64}  a\n")),
        ("--format base64 --tag", format!("SHA256 (a) = {base64}\n")),
        ("--format sri --no-names", format!("sha256-{base64}\n")),
    ] {
        scratch
            .shell(&format!("hashkit sha256 a {flags}"))
            .exits(0)
            .prints(line);
    }
    scratch
        .shell("hashkit sha256 --format raw a a")
        .exits(0)
        .prints(bytes.repeat(2));
}

#[test]
fn a_name_cannot_forge_a_line() {
    let scratch = two_files();
    let name = "x\ny\\z\r";
    scratch.write(name, "a");
    let hex = sha256("a");
    let run = |flag| scratch.hashkit(["sha256", flag, name]).exits(0);
    let plain = run("-t").prints(format!("\\{hex}  x\\ny\\\\z\\r\n"));
    let tagged = run("--tag").prints(format!("\\SHA256 (x\\ny\\\\z\\r) = {hex}\n"));
    run("-z").prints(format!("{hex}  {name}\0"));
    run("--no-names").prints(format!("{hex}\n"));
    for manifest in [plain, tagged] {
        scratch
            .hashkit(["sha256", "-c"])
            .write_stdin(manifest.stdout())
            .exits(0)
            .prints("'x'$'\\n''y\\z'$'\\r': OK\n");
    }
}

#[test]
fn json_keeps_any_name_intact() {
    let scratch = two_files();
    let name = "\"\n\u{1b}\u{7f}\u{9b}é";
    scratch.write(name, "a");
    let ran = scratch
        .hashkit(["sha512-256", "--format", "json", name])
        .exits(0);
    let digest = hex(&digest("sha512-256", "a"));
    assert_eq!(
        ran.objects(),
        [json!({"path": name, "algorithm": "sha512-256", "digest": digest})]
    );
    ran.never_shows("\u{7f}").never_shows("\u{9b}");
}

#[test]
#[cfg(target_os = "linux")]
fn json_gives_a_name_that_is_not_utf8_as_base64() {
    let ran = two_files()
        .shell(r"cp a $'\xff'; hashkit sha256 --format json $'\xff'")
        .exits(0);
    assert_eq!(
        ran.objects(),
        [json!({"path_base64": "/w==", "algorithm": "sha256", "digest": sha256("a")})]
    );
}

#[test]
fn an_operand_after_the_double_hyphen_is_never_an_option() {
    let scratch = two_files();
    scratch.write("--b", "a");
    scratch
        .hashkit(["sha256", "--", "--b"])
        .exits(0)
        .prints(format!("{}  --b\n", sha256("a")));
}

#[test]
fn flags_that_contradict_each_other_are_refused() {
    let scratch = two_files();
    for flags in [
        "-c -z",
        "-c --tag",
        "-cb",
        "-ct",
        "-cr",
        "-c --no-names",
        "-c --format hex",
        "-c --tee x",
        "--tag -t",
        "--tag --no-names",
        "--tag --format json",
        "--format raw -z",
        "--format json --no-names",
        "--quiet",
        "--status",
        "--strict",
        "-w",
        "--ignore-missing",
        "--t",
        "--st",
        "--rec",
        "--tee x",
    ] {
        scratch
            .shell(&format!("hashkit sha256 {flags} a"))
            .exits(1)
            .prints("")
            .says("--help");
    }
}

#[test]
fn a_link_makes_the_binary_that_command() {
    two_files()
        .shell(r#"ln -s "$(command -v hashkit)" sha384sum; ./sha384sum 'no such' a"#)
        .exits(1)
        .prints(format!("{}  a\n", hex(&digest("sha384", "a"))))
        .says_only("sha384sum: 'no such': No such file or directory\n");
}
