//! `--tree`.

use super::verify;
use crate::expect::Exits;
use crate::support::Scratch;

/// A tree `d` with its manifest inside, after `change` has been made to it.
fn audited(change: &str) -> Scratch {
    let scratch = Scratch::new();
    for name in ["d/a", "d/b", "d/sub/c", "d/sub/e "] {
        scratch.write(name, name);
    }
    scratch
        .shell(&format!("hashkit sha256 -r d > d/SUMS; {change}"))
        .exits(0);
    scratch
}

#[test]
fn a_change_a_deletion_and_an_addition_are_the_only_findings() {
    let scratch = audited("echo >> d/a; rm d/b; touch d/sub/new; mkdir d/empty");
    verify(&scratch, "d/SUMS --tree d --quiet", 1)
        .prints("d/a: FAILED\nd/b: MISSING\nd/sub/new: ADDED\n")
        .says("2 ok, 1 failed, 1 missing, 1 added");
}

#[test]
fn the_spelling_of_the_tree_and_the_manifest_does_not_matter() {
    let scratch = audited("ln -s d alias");
    for tree in ["d", "./d/", "$PWD/d", "d/sub/..", "alias"] {
        for manifest in [
            "d/SUMS",
            "./alias/SUMS",
            "- < d/SUMS",
            "/dev/stdin < d/SUMS",
        ] {
            verify(&scratch, &format!("{manifest} --tree {tree} --quiet"), 0).prints("");
        }
    }
}

#[test]
fn anything_unlisted_but_a_folder_is_added() {
    let scratch = audited(
        "cd d; ln -s a link; ln -s sub round; ln -s gone void; mkfifo pipe; ln SUMS hard; touch .dot",
    );
    let added =
        [".dot", "hard", "link", "pipe", "round", "void"].map(|name| format!("d/{name}: ADDED\n"));
    verify(&scratch, "d/SUMS --tree d --quiet", 1).prints(added.concat());
}

#[test]
fn a_renaming_by_one_blank_is_seen() {
    verify(
        &audited("mv 'd/sub/e ' d/sub/e"),
        "d/SUMS --tree d --quiet",
        1,
    )
    .prints("'d/sub/e ': MISSING\nd/sub/e: ADDED\n");
}

#[test]
fn a_manifest_that_lists_itself_is_explained() {
    verify(&audited("hashkit sha256 d/SUMS > d/SUMS"), "d/SUMS", 1).says("the manifest itself");
}

#[test]
fn the_tree_must_be_a_folder() {
    let scratch = audited("");
    verify(&scratch, "d/SUMS --tree gone", 2).says("--tree gone: No such file");
    verify(&scratch, "d/SUMS --tree d/a", 2).says("not a folder");
    verify(&scratch, "d/SUMS d/a --tree d", 2).says("must be a folder");
}

#[test]
fn a_link_to_a_folder_is_added_from_the_start_and_explained() {
    let scratch = audited("ln -s sub d/alias; hashkit sha256 -r d > d/SUMS; ln -s a d/link");
    verify(&scratch, "d/SUMS --tree d --quiet", 1)
        .prints("d/alias: ADDED\nd/link: ADDED\n")
        .says("d/alias: this is a link to a folder")
        .never_shows("d/link: this");
}
