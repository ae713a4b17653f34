//! Runs GNU coreutils 9.11 and hashkit on the same input. Standard output, standard error and the
//! exit status must all agree.
#![cfg(target_os = "linux")]

mod cksum;

use std::ffi::OsStr;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;

use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use crate::expect::sha256;
use crate::sum::two_files;
use crate::support::{HASHKIT, Scratch, peer};

const COMMANDS: [&str; 7] = [
    "b2sum",
    "md5sum",
    "sha1sum",
    "sha224sum",
    "sha256sum",
    "sha384sum",
    "sha512sum",
];

/// One working folder, and two folders of programs to put first on the path.
struct Rivals {
    scratch: Scratch,
    programs: [Scratch; 2],
}

impl Rivals {
    fn new() -> Self {
        let programs = [Scratch::new(), Scratch::new()];
        for command in COMMANDS.into_iter().chain(["cksum"]) {
            symlink(peer(command), programs[0].path(command)).unwrap();
            symlink(HASHKIT, programs[1].path(command)).unwrap();
        }
        let scratch = two_files();
        let a = sha256("a");
        scratch.write("good", format!("{a}  a\n"));
        scratch.write("reversed", format!("{a} a\n"));
        scratch.write("piped", format!("{a}  -\n"));
        scratch.write("absent", format!("{a}  gone\n"));
        scratch.write("sloppy", format!("{a}  a\njunk\n"));
        scratch.write(
            "mixed",
            format!("{a}  a\n{a}  b\n{a}  gone\n?\n{a}  .\n{a}  a/x\n{a} *b\n \n"),
        );
        Self { scratch, programs }
    }

    /// Each side's status, standard output and standard error.
    fn run(&self, script: &str, arguments: &[&OsStr]) -> [(Option<i32>, String, String); 2] {
        self.programs.each_ref().map(|programs| {
            let script = format!("PATH={}:$PATH; {script}", programs.root().display());
            let output = self
                .scratch
                .shell(&script)
                .arg("bash")
                .args(arguments)
                .output()
                .unwrap();
            let show = |bytes: &[u8]| bytes.escape_ascii().to_string();
            (
                output.status.code(),
                show(&output.stdout),
                show(&output.stderr),
            )
        })
    }

    #[track_caller]
    fn agree(&self, script: &str) {
        let [gnu, ours] = self.run(script, &[]);
        assert_eq!(ours, gnu, "{script}");
    }
}

#[test]
#[ignore = "needs GNU coreutils 9.11"]
fn the_peer_is_the_reference_version() {
    let [gnu, _] = Rivals::new().run("sha256sum --version", &[]);
    assert!(
        gnu.1.starts_with("sha256sum (GNU coreutils) 9.11\\n"),
        "{}",
        gnu.1
    );
}

#[test]
#[ignore = "needs GNU coreutils 9.11"]
fn every_pair_of_flags() {
    let rivals = Rivals::new();
    let flags = [
        "", "-b", "--te", "--ta", "-z", "--q", "--status", "--str", "-w", "--i", "--s",
    ];
    for (first, second) in flags
        .iter()
        .flat_map(|first| flags.map(|second| (first, second)))
    {
        for operands in [
            "a gone . - < b",
            "-c mixed",
            "--c sloppy",
            "-cc absent good",
        ] {
            rivals.agree(&format!("sha256sum {first} {operands} {second}"));
        }
    }
}

#[test]
#[ignore = "needs GNU coreutils 9.11"]
fn bad_options() {
    let rivals = Rivals::new();
    for options in [
        "-/",
        "-bx",
        "--nonesuch",
        "--nonesuch=1",
        "---",
        "--t",
        "--s=1",
        "--=1",
        "--check=1",
        "--ch=1",
    ] {
        rivals.agree(&format!("md5sum a {options}"));
    }
}

#[test]
#[ignore = "needs GNU coreutils 9.11"]
fn every_algorithm() {
    let rivals = Rivals::new();
    for command in COMMANDS {
        rivals.agree(&format!(
            "{{ {command} a; {command} --tag b; cat good; }} | tee list"
        ));
        rivals.agree(&format!("{command} -cw list"));
    }
}

#[test]
#[ignore = "needs GNU coreutils 9.11"]
fn operands_and_streams() {
    let rivals = Rivals::new();
    for rest in [
        "''",
        "-- -c",
        "- - < a",
        "< .",
        "<&-",
        "- - <&-",
        "a <&-",
        "a >&-",
        "gone >&-",
        "a 2>&-",
        "a gone a > /dev/full",
        "a gone b . 2>&1",
        "/dev/null /proc/version <(echo a)",
        "-c",
        "-c .",
        "-c < .",
        "-c <&-",
        "-c gone good",
        "-c - - < good",
        "-c < piped",
        "-c piped piped - < a",
        "-c piped <&-",
        "-c good reversed",
        "-c reversed good",
        "-cw mixed sloppy 2>&1",
        "-c good >&-",
        "-c --quiet good >&-",
        "-c good > /dev/full",
    ] {
        rivals.agree(&format!("sha256sum {rest}"));
    }
}

/// Lists `names`, checks the lists, and does both again with the files gone.
fn compare_names(rivals: &Rivals, names: &[Vec<u8>]) {
    let usable = names
        .iter()
        .filter(|name| !matches!(&name[..], b"." | b".." | b"-"));
    let names: Vec<&OsStr> = usable.map(|name| OsStr::from_bytes(name)).collect();
    let script = r#"
        mkdir names; cd names; touch -- "$@"
        { sha256sum -- "$@"; sha256sum --tag -- "$@"; } | tee ../list; sha256sum -z -- "$@"
        sha256sum -c ../list; rm -f -- "$@"; sha256sum -c ../list; sha256sum -- "$@"
        cd ..; rmdir names"#;
    let [gnu, ours] = rivals.run(script, &names);
    for (ours, gnu) in [(ours.1, gnu.1), (ours.2, gnu.2)] {
        for (ours, gnu) in ours.split("\\n").zip(gnu.split("\\n")) {
            assert_eq!(ours, gnu);
        }
        assert_eq!(ours.len(), gnu.len());
    }
}

#[test]
#[ignore = "needs GNU coreutils 9.11"]
fn every_byte_in_a_name() {
    let names = (1..=255).filter(|&byte| byte != b'/').flat_map(|byte| {
        [
            vec![byte],
            vec![byte, b'x'],
            vec![b'x', byte],
            vec![b'\'', byte],
            vec![byte, b'\''],
        ]
    });
    compare_names(&Rivals::new(), &names.collect::<Vec<_>>());
}

/// Up to `most` of `pieces`, joined.
fn joined(pieces: &[&[u8]], most: usize) -> impl Strategy<Value = Vec<u8>> + use<> {
    let pieces: Vec<Vec<u8>> = pieces.iter().map(|piece| piece.to_vec()).collect();
    prop::collection::vec(prop::sample::select(pieces), 0..=most).prop_map(|chosen| chosen.concat())
}

fn odd_name() -> impl Strategy<Value = Vec<u8>> {
    let text =
        "x|'|'| |\n|\r|\\|\"|#|~|{|)|=|*|:|\t|\x1b|é|\u{85}|\u{a0}|\u{200b}|\u{2028}|\u{378}|😀";
    let pieces = text
        .split('|')
        .map(str::as_bytes)
        .chain([&b"\xe2\x82"[..], b"\xff"]);
    joined(&pieces.collect::<Vec<_>>(), 5)
}

/// A well-formed line of either shape, with doubtful pieces at each joint.
fn manifest_line() -> impl Strategy<Value = Vec<u8>> {
    let a = sha256("a");
    let digests = [&a, &a, &a, &a.to_uppercase(), &a[1..], &sha256("b")].map(str::to_owned);
    let joint = || {
        joined(
            &[
                b" ", b" ", b" ", b"\t", b"*", b"\\", b"\r", b"#", b")", b"(", b"=",
            ],
            1,
        )
    };
    let name = joined(
        &[b"a", b"a", b"a", b"-", b" ", b"\\n", b"\\\\", b"\\x", b")"],
        2,
    );
    let parts = (any::<bool>(), prop::sample::select(digests.to_vec()), name);
    (parts, [joint(), joint(), joint(), joint()]).prop_map(|((is_tagged, digest, name), joints)| {
        let ([start, first, second, end], digest) = (&joints, digest.as_bytes());
        match is_tagged {
            true => [
                start,
                &b"SHA256"[..],
                first,
                b"(",
                &name,
                b")",
                second,
                b"=",
                first,
                digest,
                end,
            ]
            .concat(),
            false => [start, digest, first, second, &name, end].concat(),
        }
    })
}

proptest! {
    #![proptest_config(Config {
        cases: 60,
        rng_seed: RngSeed::Fixed(911),
        failure_persistence: None,
        ..Config::default()
    })]

    #[test]
    #[ignore = "needs GNU coreutils 9.11"]
    fn odd_names(names in prop::collection::vec(odd_name(), 40)) {
        compare_names(&Rivals::new(), &names);
    }

    #[test]
    #[ignore = "needs GNU coreutils 9.11"]
    fn odd_manifests(lines in prop::collection::vec(manifest_line(), 100)) {
        let rivals = Rivals::new();
        rivals.scratch.write("list", lines.join(&b'\n'));
        rivals.agree("sha256sum -cw list < a 2>&1");
    }
}
