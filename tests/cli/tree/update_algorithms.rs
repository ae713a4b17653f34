//! `update` and moves with algorithms other than SHA-2, and with several for each file.

use super::{run, tree};
use crate::expect::{base64, digest};

#[test]
fn an_updated_manifest_equals_a_fresh_one() {
    for (list, flags) in [
        ("B2SUMS", "-a blake2b --untagged"),
        ("B2SUMS", "-a blake2b -l 384 --untagged --base64"),
        ("all.sha3-256", "-a sha3-256 --untagged --format base64url"),
        ("SUMS", "-a sha256 --untagged --format base64url"),
        ("SUMS", "-a sm3 --format base64url"),
        ("SUMS", "-a crc64nvme --base64"),
        ("SUMS", "-a crc32c --format json"),
        ("SUMS", "-a blake2b -l 256 --format sri"),
        ("SUMS", "-a xxh64 --untagged"),
        ("SUMS", "-a md5,sha1,sha256"),
        ("SUMS", "-a crc32,blake2b --format json"),
    ] {
        let scratch = tree(&["d/a", "d/edited", "d/gone", "d/old"]);
        let fresh = format!("hashkit cksum {flags} -r d");
        let script = format!(
            "{fresh} > {list}; echo >> d/edited; rm d/gone; mv d/old d/moved; echo > d/b
             hashkit update {list} d --prune --rehash; {fresh} | cmp - {list}"
        );
        run(&scratch, &script, 0)
            .prints("d/edited: CHANGED\nd/gone: PRUNED\nd/b: ADDED\nd/moved: MOVED from d/old\n")
            .says("1 added, 1 changed, 1 pruned, 1 moved");
    }
}

#[test]
fn a_file_with_several_digests_may_become_a_link_and_back() {
    let scratch = tree(&["d/a", "d/b"]);
    let fresh = "hashkit cksum -a md5,sha256 --links -r d";
    let update = format!("hashkit update SUMS d --links --rehash; {fresh} | cmp - SUMS");
    run(
        &scratch,
        &format!("{fresh} > SUMS; ln -sf a d/b; {update}"),
        0,
    );
    run(&scratch, &format!("rm d/b; echo > d/b; {update}"), 0);
}

#[test]
fn an_empty_manifest_takes_its_algorithm_from_its_name() {
    let scratch = tree(&["a"]);
    run(&scratch, "hashkit update B2SUMS a", 2).says("--create");
    for (list, flag, fresh) in [
        ("B2SUMS", "", "b2sum"),
        ("B2SUMS", "-a blake2b-384", "b2sum -l 384"),
        ("B2SUMS", "-a sha512", "sha512 --tag"),
        ("SUMS", "-a sm3", "cksum -a sm3"),
    ] {
        let script = format!(
            ": > {list}; hashkit update {list} a --force {flag}
             hashkit {fresh} a | cmp - {list}; hashkit verify {list}"
        );
        run(&scratch, &script, 0);
    }
}

#[test]
fn the_flag_outranks_the_name() {
    let scratch = tree(&["a", "b"]);
    run(
        &scratch,
        "hashkit sha512 a > B2SUMS; hashkit update B2SUMS b",
        2,
    )
    .says("sha512");
    let script = "hashkit update B2SUMS b -a sha512; hashkit sha512 a b | cmp - B2SUMS
                  hashkit b2sum -l 256 a > SUMS; hashkit update SUMS b -a blake2b
                  hashkit b2sum -l 256 a b | cmp - SUMS";
    run(&scratch, script, 0);
}

#[test]
fn a_line_that_fits_both_base64_alphabets_does_not_settle_the_style() {
    let fits_both = |content: &String| !base64(&digest("sha384", content)).contains(['+', '/']);
    let contents = || (0..).map(|number| format!("{number}"));
    let scratch = tree(&[]);
    scratch.write("a", contents().find(fits_both).unwrap());
    for name in ["b", "c"] {
        scratch.write(name, contents().find(|it| !fits_both(it)).unwrap());
    }
    for format in ["base64", "base64url"] {
        let fresh = format!("hashkit sha384 --format {format}");
        let script =
            format!("{fresh} a b > SUMS; hashkit update SUMS c; {fresh} a b c | cmp - SUMS");
        run(&scratch, &script, 0);
    }
}

#[test]
fn what_update_cannot_write_is_refused_by_name() {
    let scratch = tree(&["a", "b"]);
    for (list, command, reason) in [
        ("B3SUMS", "hashkit sha256 a", "BLAKE3"),
        ("B3SUMS", ":", "BLAKE3"),
        ("all.sfv", ":", "another tool's format"),
        ("SUMS", "echo a 0123ABCD", "another tool's format"),
        ("SUMS", "hashkit md5 --part-size 8M a", "part digest"),
    ] {
        run(
            &scratch,
            &format!("{command} > {list}; hashkit update {list} b --force"),
            2,
        )
        .says(reason);
    }
}

#[test]
fn among_many_files_a_crc_alone_does_not_show_a_move() {
    let scratch = tree(&["d/a", "d/stays"]);
    let audit = "hashkit verify SUMS --allow-weak --tree d --moved --quiet";
    let script = format!("hashkit cksum -a crc32 -r d > SUMS; mv d/a d/b; {audit}");
    run(&scratch, &script, 1).prints("d/b: MOVED from d/a\n");

    (0..70).for_each(|number| drop(scratch.write(format!("d/old{number}"), format!("{number}"))));
    let script = "hashkit cksum -a crc32 -r d > SUMS; mkdir d/e; mv d/b d/e
                  for name in d/old*; do mv $name ${name/old/new}; done";
    run(&scratch, script, 0);
    run(&scratch, audit, 1).says("70 missing, 70 added, 0 errors, 1 moved");
    run(&scratch, "hashkit update SUMS d --prune", 0)
        .says("70 added, 0 changed, 70 pruned, 1 moved");
}
