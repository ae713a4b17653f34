//! `verify --tree` with filters and `--moved`, and names that look the same.

use super::{run, tree};
use crate::expect::Ran;
use crate::support::Scratch;

/// Lists `d` with `listing`, makes `change` inside it, and audits it with `flags`.
#[track_caller]
fn audit(scratch: &Scratch, listing: &str, change: &str, flags: &str, code: i32) -> Ran {
    let script = format!(
        "hashkit sha256 -r -C d {listing} > SUMS; cd d; {change}
        hashkit verify ../SUMS --tree . --quiet {flags}"
    );
    run(scratch, &script, code)
}

fn with_gitignore() -> Scratch {
    let scratch = tree(&["d/.git/HEAD", "d/a", "d/old.o", "d/s/b"]);
    scratch.write("d/.gitignore", "*.o\n");
    scratch
}

#[test]
fn a_filter_limits_what_is_added_and_hides_no_listed_file() {
    let change = "echo >> a.log; rm s/b; touch new new.log s/new";
    for flags in [
        "--exclude '*.log' --exclude s",
        "--include /new",
        "--files-from <(echo new; echo gone)",
    ] {
        audit(&tree(&["d/a.log", "d/s/b"]), "", change, flags, 1)
            .prints("a.log: FAILED\ns/b: MISSING\nnew: ADDED\n");
    }
}

#[test]
fn a_list_that_starts_from_another_folder_hides_no_added_file() {
    let scratch = tree(&["d/a"]);
    run(&scratch, "hashkit sha256 -r -C d > SUMS; touch d/new", 0);
    let script = "hashkit verify SUMS -C d --tree . --quiet --files-from -";
    run(&scratch, &format!("find d | {script}"), 1).prints("new: ADDED\n");
    run(&scratch, &format!("echo other/new | {script}"), 2).says("none of its names exists");
}

#[test]
fn a_gitignore_is_obeyed_only_if_it_is_listed_and_matches() {
    let check = |change, flags: &str, code| {
        audit(
            &with_gitignore(),
            "--gitignore",
            change,
            &format!("--gitignore {flags}"),
            code,
        )
    };
    check("touch s/new.o .git/index", "", 0).prints("");
    check("echo '*' > s/.gitignore; touch s/new", "", 1)
        .prints("s/.gitignore: ADDED\ns/new: ADDED\n")
        .says("not obeyed, since it is not listed");
    check("echo new >> .gitignore; touch new", "", 1)
        .prints(".gitignore: FAILED\nnew: ADDED\nold.o: ADDED\n");
    check(
        "cp .gitignore s/; touch s/new",
        "--include '*.c' --exclude '.*'",
        1,
    )
    .prints("s/.gitignore: ADDED\n");
}

#[test]
fn listed_names_can_come_from_a_file() {
    let scratch = tree(&["a", "b", "c"]);
    run(&scratch, "hashkit sha256 a b > SUMS; echo >> a", 0);
    run(
        &scratch,
        "printf 'b\\0' | hashkit verify SUMS -z --files-from -",
        0,
    )
    .prints("b: OK\n");
    run(&scratch, "echo a | hashkit verify SUMS b --files-from -", 1).prints("b: OK\na: FAILED\n");
    run(&scratch, "echo c | hashkit verify SUMS --files-from -", 2).says("not listed");
    run(&scratch, "hashkit verify SUMS --files-from /dev/null", 2)
        .prints("")
        .says("names no file");
}

#[test]
fn a_renamed_folder_is_one_finding_for_each_file() {
    let scratch = tree(&["d/old/a", "d/old/b", "d/old/c", "d/stays"]);
    run(&scratch, "ln -s a d/old/link", 0);
    let change = "mv old new; echo >> new/c; mkfifo new/pipe";
    audit(&scratch, "--links", change, "--moved", 1)
        .prints(
            "old/c: MISSING\nnew/a: MOVED from old/a\nnew/b: MOVED from old/b\nnew/c: ADDED\n\
             new/link: MOVED from old/link\nnew/pipe: ADDED\n",
        )
        .says("1 ok, 0 failed, 1 missing, 2 added, 0 errors, 3 moved");
}

#[test]
fn equal_contents_pair_by_base_name_and_then_in_order() {
    let scratch = Scratch::new();
    for name in ["d/a/1", "d/a/2", "d/a/same", "d/kept"] {
        scratch.write(name, "x");
    }
    let change = "rm -r a; mkdir b; for name in 8 9 extra same; do cp kept b/$name; done";
    audit(&scratch, "", change, "--moved", 1).prints(
        "b/8: MOVED from a/1\nb/9: MOVED from a/2\nb/extra: ADDED\nb/same: MOVED from a/same\n",
    );
}

#[test]
fn a_move_must_match_every_entry_of_its_file() {
    let scratch = tree(&["d/a", "d/b"]);
    let change = "hashkit sha512 a >> ../SUMS; hashkit sha512 a | sed 's/a$/b/' >> ../SUMS
        mv a x; mv b $'y\\n'";
    let objects = audit(&scratch, "", change, "--moved --json --ignore-missing", 1).objects();
    let [moved, added] = &objects[..] else {
        panic!("{objects:?}");
    };
    assert_eq!(
        [&moved["path"], &moved["status"], &moved["from"]],
        ["x", "moved", "a"]
    );
    assert_eq!([&added["path"], &added["status"]], ["y\n", "added"]);
}

#[test]
#[cfg(target_os = "linux")]
fn names_that_look_the_same_are_explained_and_still_findings() {
    for (old, new, respect) in [
        ("Docs/a", "docs/A", "only in letter case,"),
        ("\u{e9}/a", "e\u{301}/a", "only in Unicode normalisation,"),
        (
            "\u{c9}/a",
            "e\u{301}/a",
            "only in letter case and Unicode normalisation,",
        ),
    ] {
        let change = format!("mkdir $(dirname {new}); mv {old} {new}");
        for flags in ["", "--moved"] {
            audit(&tree(&[&format!("d/{old}")]), "", &change, flags, 1).says(respect);
        }
    }
    audit(&tree(&["d/e"]), "", "mv e \u{e9}", "", 1).never_shows("only in");
}

#[test]
#[cfg(target_os = "linux")]
fn no_absolute_path_is_needed() {
    let script = "x=$(printf 'x%.0s' {1..250}); for i in {1..20}; do mkdir $x; cd $x; done
        mkdir d; echo 1 > d/a; hashkit sha256 -r -C d > d/SUMS; echo 2 > d/b
        hashkit update d/SUMS -C d; hashkit verify d/SUMS -C d --tree .";
    run(&Scratch::new(), script, 0).prints("b: ADDED\na: OK\nb: OK\n");
}

#[test]
#[cfg(target_os = "linux")]
fn a_path_over_the_limit_fails_every_command_that_walks() {
    let scratch = tree(&["d/a"]);
    let script = "hashkit sha256 -r d > SUMS; cp SUMS before; name=$(printf %0200d 0); cd d
        for _ in {1..21}; do mkdir $name; cd $name; done; touch file";
    run(&scratch, script, 0);
    for (command, code) in [
        ("sha256 -r d", 1),
        ("sha256 --tree-digest d", 1),
        ("verify SUMS --tree d", 2),
        ("update SUMS d", 2),
    ] {
        run(&scratch, &format!("hashkit {command}"), code).says("File name too long");
    }
    run(&scratch, "cmp SUMS before", 0);
}
