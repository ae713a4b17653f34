//! `md5sum`, `sha1sum`, and HMAC over their hashes.

use hmac::{Hmac, KeyInit, Mac};

use super::two_files;
use crate::expect::{Exits, base64, digest, hex};
use crate::support::{Scratch, backends};

const WEAK: [(&str, &str); 2] = [("md5", "MD5"), ("sha1", "SHA1")];

#[test]
fn they_print_under_each_name_and_in_each_form() {
    for (name, label) in WEAK {
        let (bytes, scratch) = (digest(name, "a"), two_files());
        let (hex, base64) = (hex(&bytes), base64(&bytes));
        let link = format!("ln -s \"$(command -v hashkit)\" {name}sum; ./{name}sum --bin a");
        for (script, expected) in [
            (format!("hashkit {name} a"), format!("{hex}  a\n")),
            (
                format!("hashkit {name}sum --tag a"),
                format!("{label} (a) = {hex}\n"),
            ),
            (link, format!("{hex} *a\n")),
            (
                format!("hashkit {name} --format base64 --no-names < a"),
                format!("{base64}\n"),
            ),
            (
                format!("hashkit {name} --tee sum < a; cat sum"),
                format!("a{hex}  -\n"),
            ),
        ] {
            scratch.shell(&script).exits(0).prints(expected);
        }
    }
}

#[test]
fn they_check_their_own_lists_and_no_others() {
    for (name, _) in WEAK {
        let scratch = two_files();
        let check = |list: &str| scratch.hashkit([name, "-c", list]);
        scratch
            .shell(&format!(
                "hashkit {name} a > list; hashkit {name} --tag b >> list; hashkit sha256 a > other"
            ))
            .exits(0);
        check("list").exits(0).prints("a: OK\nb: OK\n");
        check("other").exits(1).says("no properly formatted");
        scratch
            .hashkit(["sha256", "-c", "list"])
            .exits(1)
            .prints("");
        scratch.write("b", "changed");
        check("list").exits(1).prints("a: OK\nb: FAILED\n");
    }
}

#[test]
fn many_files_agree_on_every_backend() {
    let scratch = Scratch::new();
    let content = |i: usize| format!("line {i}\n").repeat(i * i * 9);
    for i in 10..50 {
        scratch.write(format!("files/{i}"), content(i));
    }
    for (name, _) in WEAK {
        let line = |i| format!("{}  files/{i}\n", hex(&digest(name, content(i))));
        let expected: String = (10..50).map(line).collect();
        for backend in backends() {
            scratch
                .hashkit([name, "-r", "files", "--backend", &backend])
                .exits(0)
                .prints(&expected);
        }
    }
}

#[test]
fn hmac_takes_them_and_the_drbg_does_not() {
    fn tag<M: Mac + KeyInit>() -> String {
        hex(&M::new_from_slice(b"k")
            .unwrap()
            .chain_update("a")
            .finalize()
            .into_bytes())
    }
    let tags = [tag::<Hmac<md5::Md5>>(), tag::<Hmac<sha1::Sha1>>()];
    for ((name, label), tag) in WEAK.into_iter().zip(tags) {
        let scratch = two_files();
        let hmac = format!("hashkit hmac --key k -a {name}");
        scratch
            .shell(&format!(
                "{hmac} --tag a | tee list; {hmac} -c list; {hmac} --quiet --verify {name}={tag} a"
            ))
            .exits(0)
            .prints(format!("HMAC-{label} (a) = {tag}\na: OK\n"));
        scratch.hashkit(["drbg", "-a", name]).exits(2).prints("");
    }
}

#[test]
fn only_sha_2_has_a_label_with_a_2() {
    let scratch = Scratch::new();
    scratch.write("a", "");
    for (algorithm, label, status) in [("sha1", "SHA2-1", 1), ("sha256", "SHA2-256", 0)] {
        scratch.write(
            "list",
            format!("{label}(a)= {}\n", hex(&digest(algorithm, ""))),
        );
        scratch.hashkit([algorithm, "-c", "list"]).exits(status);
    }
}
