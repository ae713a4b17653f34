//! `cksum` and `b2sum` against GNU's, and the algorithms that GNU lacks against xxhsum and rhash.

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};

use super::Rivals;
use crate::expect::Exits;
use crate::support::Scratch;

const ALGORITHMS: [&str; 19] = [
    "bsd",
    "sysv",
    "crc",
    "crc32b",
    "md5",
    "sha1",
    "sha224",
    "sha256",
    "sha384",
    "sha512",
    "sha2 -l 224",
    "sha2 -l 512",
    "sha3 -l 224",
    "sha3 -l 256",
    "sha3 -l 384",
    "sha3 -l 512",
    "blake2b",
    "blake2b -l 256",
    "sm3",
];

/// Fills the folder `files` with a file of each length around the block sizes, and two large ones.
fn write_files(scratch: &Scratch) {
    for len in (0..=300).chain([511, 512, 513, 1023, 1024, 1025, 70_000, 17_000_000]) {
        let content: Vec<u8> = (0..len).map(|i| 255 - (i % 251) as u8).collect();
        scratch.write(format!("files/{len:08}"), content);
    }
}

#[test]
#[ignore = "needs GNU coreutils 9.11"]
fn every_algorithm_at_every_length() {
    let rivals = Rivals::new();
    write_files(&rivals.scratch);
    for algorithm in ALGORITHMS {
        rivals.agree(&format!("cksum -a {algorithm} files/*"));
    }
    rivals.agree("for l in $(seq 0 8 512); do b2sum --tag -l $l files/0000012[789]; done");
}

#[test]
#[ignore = "needs GNU coreutils 9.11"]
fn every_form_of_output_and_its_check() {
    let rivals = Rivals::new();
    for algorithm in ALGORITHMS {
        let name = algorithm.split(' ').next().unwrap();
        rivals.agree(&format!(
            "cp a 'b\\c'; exec 2>&1
            for flags in '' --untagged '--unt -b' --base64 '--base64 --untagged' -z --raw '--raw -z'; do
                cksum -a {algorithm} $flags < a; cksum -a {algorithm} $flags - gone < a
            done
            for flags in '' --untagged '--unt -b' --base64 '--base64 --untagged'; do
                cksum -a {algorithm} $flags a 'b\\c' > list
                cksum -cw list; echo $?; cksum -cw -a {name} list; echo $?
            done"
        ));
    }
}

#[test]
#[ignore = "needs GNU coreutils 9.11"]
fn every_pair_of_flags() {
    let rivals = Rivals::new();
    rivals.agree("cksum -a md5 a b > tagged");
    let flags = "'' -b --te --ta --unt --base --r -z --q --stat -w -l0 -l8 --le=256 -acrc --alg=sha3 -ablake2b -amd5";
    for operands in ["a", "a gone", "-c tagged"] {
        rivals.agree(&format!(
            "export LC_ALL=C; for x in {flags}; do for y in {flags}; do
                echo $x $y; cksum $x {operands} $y 2>&1; echo $?
            done; done"
        ));
    }
}

#[test]
#[ignore = "needs GNU coreutils 9.11"]
fn bad_options_and_lengths() {
    let rivals = Rivals::new();
    let lengths = "0 8 7 12 224 248 512 513 520 99999999999999999999 -8 -0 -99999999999999999999 +256 ' 256' 256x 0x100 ''";
    for command in [
        "b2sum",
        "cksum",
        "cksum -a blake2b",
        "cksum -a sha2",
        "cksum -a sha3 -c",
    ] {
        rivals.agree(&format!(
            "export LC_ALL=C; exec 2>&1
            for l in {lengths}; do {command} -l \"$l\" a; echo $?; {command} -l \"$l\" -l 256 a; done
            for option in -l -cl --length --l --b --t --s --raw=1 --d=1 --u=1 --a; do {command} a $option; echo $?; done"
        ));
    }
    rivals.agree("cksum -a");
    rivals.agree("cksum -a sha22 2>&1 | LC_ALL=C tr -cd 'a-z\\n' | sed -n '1,2p;$p'");
}

/// A line that is well formed, or nearly. `@` stands for the digest of `a` by `-a FLAGS`.
fn list_line() -> impl Strategy<Value = String> {
    select(vec![
        ("md5", "MD5 (a) = @"),
        ("md5", "MD5(b)= @"),
        ("md5", "md5 (a) = @"),
        ("md5", "MD5-128 (a) = @"),
        ("md5", "MD5-256 (a) = @"),
        ("md5", "@  a"),
        ("md5 --base64", "MD5 (a) = @"),
        ("md5 --base64", "@ *a"),
        ("md5", "MD5 (a) = DMF1ucDxtqgxw5niaXcmYR=="),
        ("md5", "MD5-64 (a) = 0cc175b9c0f1b6a8"),
        ("sha384", " \\SHA384 (gone) = @"),
        ("sha384", "SHA384  (a) = @"),
        ("sha384", "SHA2-384 (a) = @"),
        ("sha384", "SHA2-128 (a) = @"),
        ("sha512", "SHA2 (a) = @"),
        ("sha3 -l 512", "SHA3 (a) = @"),
        ("sha3 -l 256", "SHA3-256 (a) = @"),
        ("sha3 -l 256", "SHA3-0x100 (a) = @"),
        ("sha3 -l 256", "SHA3-0400(a)=@"),
        ("sha3 -l 256", "SHA3-+256 (a) = @"),
        ("sha3 -l 256", "SHA3-384 (a) = @"),
        ("sha3 -l 256", "@  a"),
        ("sha3 -l 224 --base64", "@  a"),
        ("blake2b", "BLAKE2b (a) = @"),
        ("blake2b", "BLAKE2b-512 (a) = @"),
        ("blake2b", "BLAKE2b- (a) = @"),
        ("blake2b", "BLAKE2b-0 (a) = @"),
        ("blake2b", "@  a"),
        ("blake2b -l 72", "BLAKE2b (a) = @"),
        ("blake2b -l 72 --base64", "BLAKE2b-72 (a) = @"),
        ("blake2b -l 80 --base64", "@  a"),
        ("sm3", "SM3 (a) = @"),
        ("sm3", "SM3 (a) = @ "),
        ("sm3", "SM3"),
        ("crc", "CRC (a) = @"),
        ("crc", "@ 1 a"),
        ("crc", "# a comment"),
        ("crc", "BLAKE2b/0000+SHA384="),
    ])
    .prop_map(|(flags, line)| {
        let digest = format!("$(cksum -a {flags} --untagged a | cut -d' ' -f1)");
        format!("echo \"{}\"", line.replace('@', &digest))
    })
}

proptest! {
    #![proptest_config(Config {
        cases: 25,
        rng_seed: RngSeed::Fixed(911),
        failure_persistence: None,
        ..Config::default()
    })]

    /// With `--strict` the status is GNU's even if a line is a damaged entry.
    #[test]
    #[ignore = "needs GNU coreutils 9.11"]
    fn odd_lists(lines in prop::collection::vec(list_line(), 1..20)) {
        Rivals::new().agree(&format!(
            "{{ {}; }} > list; cat list
            for command in cksum 'cksum -a sha3' 'cksum -a blake2b -l 8' 'cksum -a sm3' b2sum; do
                $command -cw --strict list 2>&1; echo $?
            done",
            lines.join("; ")
        ));
    }
}

#[test]
#[ignore = "needs xxhsum and rhash"]
fn xxhsum_and_rhash_agree() {
    let scratch = Scratch::new();
    write_files(&scratch);
    for (algorithm, flag) in [
        ("xxh32", "-H0"),
        ("xxh64", "-H1"),
        ("xxh128", "-H2"),
        ("xxh3", "-H3"),
    ] {
        let script = format!(
            "set -e; hashkit cksum -a {algorithm} files/* > ours; xxhsum -q --tag {flag} files/* > theirs
            cmp ours theirs; xxhsum -c --quiet --strict ours
            xxhsum -q {flag} files/* | hashkit cksum -a {algorithm} -c --quiet --strict"
        );
        scratch.shell(&script).exits(0).prints("");
    }
    let script = "set -e
        hashkit cksum -a crc32,crc32c,md5,sha1,sha3-224,sha3-512,blake2b -r files | sort > ours
        rhash --bsd --crc32 --crc32c --md5 --sha1 --sha3-224 --sha3-512 --blake2b files/* | tr -s ' ' | sort > theirs
        cmp ours theirs; rhash -c --skip-ok ours > /dev/null; hashkit cksum -c --quiet --strict theirs";
    scratch.shell(script).exits(0).prints("");
}
