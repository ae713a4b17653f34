//! `cksum` and `b2sum`: what they add to GNU's, and where they differ from it.

use crate::expect::{Exits, digest, hex};
use crate::support::Scratch;

const MD5: &str = "25f9e794323b453885f5181f1b624d0b";
const BLAKE2B_64: &str = "7e73edbfe1aa9531";

/// A folder with `n`, which holds the digits on which CRCs are usually checked.
fn digits() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("n", "123456789");
    scratch
}

#[test]
fn each_form_of_line() {
    for (args, expected) in [
        ("cksum n", "930766865 9 n\n"),
        ("cksum < n", "930766865 9\n"),
        ("cksum - < n", "930766865 9 -\n"),
        ("cksum --no-names n", "930766865\n"),
        ("cksum -r -C .", "930766865 9 n\n"),
        ("cksum -a crc32b --base64 -z n", "3421780262 9 n\0"),
        ("cksum -a bsd n", "53615     1 n\n"),
        ("cksum -a sysv n", "477 1 n\n"),
        ("cksum -a crc32 n", "CRC32 (n) = cbf43926\n"),
        ("cksum -a crc32c --untagged -b n", "e3069283 *n\n"),
        (
            "cksum -a crc64nvme --base64 n",
            "CRC64NVME (n) = rosUhgp5mIg=\n",
        ),
        (
            "cksum -a crc64nvme --format base64url --no-names n",
            "rosUhgp5mIg\n",
        ),
        ("cksum -a crc32 --raw n | od -An -tx1", " cb f4 39 26\n"),
        (
            "cksum -a crc32,crc32c,crc32 n",
            "CRC32 (n) = cbf43926\nCRC32C (n) = e3069283\n",
        ),
        ("cksum -a crc32 -a crc32c n", "CRC32C (n) = e3069283\n"),
        (
            "cksum -a crc32c --format json n",
            "{\"path\":\"n\",\"algorithm\":\"crc32c\",\"digest\":\"e3069283\"}\n",
        ),
        (
            "cksum -a crc32,crc32c --tee sum < n; cat sum",
            "123456789CRC32 (-) = cbf43926\nCRC32C (-) = e3069283\n",
        ),
        (
            "cksum -a md5,blake2b -l 64 n",
            &format!("MD5 (n) = {MD5}\nBLAKE2b-64 (n) = {BLAKE2B_64}\n"),
        ),
        ("b2sum --len=64 n", &format!("{BLAKE2B_64}  n\n")),
    ] {
        digits()
            .shell(&format!("hashkit {args}"))
            .exits(0)
            .prints(expected);
    }
}

#[test]
fn they_run_through_links() {
    let script = "for name in cksum b2sum; do ln -s \"$(command -v hashkit)\" $name; done
        ./cksum n; ./b2sum -l 64 n; ./cksum --b";
    digits()
        .shell(script)
        .exits(1)
        .prints(format!("930766865 9 n\n{BLAKE2B_64}  n\n"))
        .says("cksum: option '--b' is ambiguous; possibilities: '--base64' '--binary'\nTry 'cksum --help'");
}

#[test]
fn a_name_cannot_forge_a_decimal_line() {
    let scratch = Scratch::new();
    for (name, expected) in [
        ("a\n1 1 b\\", "\\4294967295 0 a\\n1 1 b\\\\\n"),
        ("a\\b", "4294967295 0 a\\b\n"),
    ] {
        scratch.write(name, "");
        scratch.hashkit(["cksum", name]).exits(0).prints(expected);
    }
}

#[test]
fn several_algorithms_agree_for_files_and_pipes_of_any_size() {
    let scratch = Scratch::new();
    let content = |i: usize| format!("line {i}\n").repeat(i.pow(4));
    let lines = |name: &str, i| {
        let line = |label: &str| {
            format!(
                "{label} ({name}) = {}\n",
                hex(&digest(&label.to_lowercase(), content(i)))
            )
        };
        ["SHA1", "SHA512", "MD5"].map(line).concat()
    };
    for i in 10..30 {
        scratch.write(format!("files/{i}"), content(i));
    }
    let all: String = (10..30).map(|i| lines(&format!("files/{i}"), i)).collect();
    for threads in [1, 2, 7] {
        let command = format!("hashkit cksum -j {threads} -a sha1,sha512,md5");
        scratch
            .shell(&format!("{command} -r files"))
            .exits(0)
            .prints(&all);
        scratch
            .shell(&format!("{command} files/29"))
            .exits(0)
            .prints(lines("files/29", 29));
        scratch
            .shell(&format!("cat files/29 | {command}"))
            .exits(0)
            .prints(lines("-", 29));
    }
}

#[test]
fn a_large_crc_is_the_same_in_ranges_and_leaves_stdin_at_its_end() {
    let scratch = Scratch::new();
    let script = "set -e; hashkit drbg -s 1 -n 40000003 --format raw > big
        tail -c +6 big | hashkit cksum > piped
        { head -c 5 > /dev/null; hashkit cksum -j 3; cat; } < big > ranges
        cmp piped ranges; cut -d' ' -f2 ranges";
    scratch.shell(script).exits(0).prints("39999998\n");
}

#[test]
fn check_takes_each_lines_algorithm() {
    let scratch = digits();
    let all = "md5,sha256,sha512,sha512-256,sha3-224,blake2b-256,sm3,crc32,crc32c,crc64nvme,xxh32,xxh64,xxh3,xxh128";
    let write =
        format!("hashkit cksum -a {all} n > list; hashkit cksum -a {all} --base64 n >> list");
    scratch.shell(&write).exits(0);
    let check = |flags: &str| scratch.shell(&format!("hashkit cksum -c {flags} list"));
    check("--strict").exits(0).prints("n: OK\n".repeat(28));
    // GNU would pass over SHA512 after it has seen SHA256.
    check("-a sha2")
        .exits(0)
        .prints("n: OK\n".repeat(4))
        .says("24 lines are improperly formatted");
    check("-a xxh3,sm3,blake2b")
        .exits(0)
        .prints("n: OK\n".repeat(6));
    scratch.write("n", "12345678");
    check("").exits(1).prints("n: FAILED\n".repeat(28));
}

#[test]
fn check_reads_every_length_of_blake2b_back() {
    let script = "for l in $(seq 8 8 512); do
            hashkit b2sum -l $l n >> hex; hashkit cksum -a blake2b -l $l --base64 n >> tagged
        done
        hashkit b2sum -c --strict hex && hashkit cksum -a blake2b -c --strict hex tagged";
    digits()
        .shell(script)
        .exits(0)
        .prints("n: OK\n".repeat(3 * 64));
}

#[test]
fn a_damaged_entry_fails_the_check_and_other_lines_do_not() {
    let scratch = digits();
    let (short, long) = (&MD5[1..], "ab".repeat(64));
    for (command, line, status) in [
        ("cksum", format!("MD5 (n) = {short}"), 1),
        ("cksum", format!("BLAKE2b-256 (n) = {long}"), 1),
        ("cksum", "SHA1 (n) = 98O8HYCOBHMq32eZZczDTKeuNEE".into(), 1),
        ("cksum -a md5", format!("{short}  n"), 1),
        ("cksum -a md5", format!("SM3 (n) = {short}"), 0),
        ("cksum", "Hash: SHA256".into(), 0),
        ("cksum", "SHA256 (recommended)".into(), 0),
        ("b2sum", format!("{}  n", &long[1..]), 1),
        ("b2sum", format!("SHA512 (n) = {long}"), 0),
        ("cksum -a blake2b", format!("SHA1 (n) = {MD5}00000000"), 0),
    ] {
        scratch.write(
            "list",
            format!("MD5 (n) = {MD5}\nBLAKE2b-64 (n) = {BLAKE2B_64}\n{line}\n"),
        );
        let check = format!("hashkit {command} -c --quiet list # {line}");
        scratch
            .shell(&check)
            .exits(status)
            .prints("")
            .says("improperly formatted");
    }
}

#[test]
fn what_cannot_work_is_refused() {
    for (args, message) in [
        (
            "cksum -a crc,md5",
            "cannot be combined with other algorithms",
        ),
        ("cksum --format json", "print only a line in decimal"),
        (
            "cksum -a crc32b --part-size 1M",
            "-a crc32 is crc32b as a digest",
        ),
        (
            "cksum -a md5,sha1 --untagged",
            "only a label tells the lines apart",
        ),
        ("cksum -a md5,sha1 --raw", "raw output"),
        ("cksum -a md5,sha1 --part-size 1M", "--part-size"),
        ("cksum -a sha256,sha1 --tree-digest", "--tree-digest"),
        ("cksum -a md5, ", "--algorithm"),
        ("cksum -a md5,sha3", "requires specifying --length"),
        ("cksum -a md5 --base64 --format hex", "cannot be combined"),
        ("cksum -a blake3", "invalid argument 'blake3'"),
        (
            "cksum --save-checkpoints saved",
            "only for MD5, SHA-1 and SHA-2",
        ),
        (
            "cksum -a sha256,sm3 --save-checkpoints saved",
            "only for MD5, SHA-1 and SHA-2",
        ),
        ("cksum -c --checkpoints saved", "need -a"),
        ("b2sum --checkpoints saved", "only for MD5, SHA-1 and SHA-2"),
        ("b2sum -l 12", "length is not a multiple of 8"),
    ] {
        let scratch = digits();
        scratch
            .shell(&format!("hashkit {args} n"))
            .exits(1)
            .prints("")
            .says(message);
        assert!(!scratch.path("saved").exists());
    }
}

#[test]
fn checkpoints_serve_several_algorithms() {
    let script = "set -e; hashkit drbg -s 1 -n 5M --format raw > big
        hashkit cksum -a md5,sha512 --save-checkpoints saved big > list
        hashkit cksum -a md5,sha512 --checkpoints saved big | cmp - list
        hashkit cksum -a md5,sha2 --checkpoints saved -c list
        echo more >> big; hashkit md5 --checkpoints saved big > /dev/null";
    Scratch::new()
        .shell(script)
        .exits(0)
        .prints("big: OK\nbig: OK\n")
        .says("out of date");
}

#[test]
fn debug_names_the_kernel() {
    digits()
        .hashkit(["cksum", "--debug", "--backend", "portable", "n"])
        .exits(0)
        .prints("930766865 9 n\n")
        .says_only("hashkit: using the portable kernel of crc\n");
}

#[test]
fn help_lists_gnus_algorithms_as_gnu_does() {
    let script = r"hashkit cksum --help | sed -n 's/^  \([[:alpha:]][^ ]*\).*/\1/p' | xargs";
    Scratch::new()
        .shell(script)
        .exits(0)
        .prints("sysv bsd crc crc32b md5 sha1 sha2 sha3 blake2b sm3\n");
}
