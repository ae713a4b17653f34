//! Parts of a tree: a folder as FILE, `--strip-prefix`, and folders that moved whole.

use super::{archive, run};
use crate::expect::sha256;
use crate::tree::tree;

#[test]
fn a_folder_checks_the_entries_under_it() {
    let scratch = archive();
    run(&scratch, "rot t/a; mkdir t/dd; touch t/new t/dd/new", 0);
    for folder in [
        "d",
        "d/",
        "./d/.",
        "t/d",
        "$PWD/t/d",
        "d --tree .",
        "d --tree d",
    ] {
        run(&scratch, &format!("hashkit verify SUMS -C t {folder}"), 0)
            .prints("d/1: OK\nd/22: OK\n");
    }
    run(&scratch, "verify d bb", 0).prints("d/1: OK\nd/22: OK\nbb: OK\n");
    run(&scratch, "verify dd", 2).says("not listed");
    run(&scratch, "verify bb --tree .", 2).says("must be a folder");
    run(&scratch, "verify d --tree dd", 2).says("does not lie under");
    run(&scratch, "rm -r t/d; verify d", 1).prints("d/1: MISSING\nd/22: MISSING\n");
    run(&scratch, "verify d --tree .", 1).prints("d/1: MISSING\nd/22: MISSING\n");
}

#[test]
fn with_tree_only_that_folder_is_searched_by_the_filters_of_the_whole() {
    let scratch = tree(&["t/x/y/1", "t/x/2", "t/z/3"]);
    let script = "update --create --quiet; touch t/new t/x/new t/x/y/{new,a.tmp} t/z/new
        verify x/y z --tree . --exclude /x/y/a.tmp --quiet";
    run(&scratch, script, 1).prints("x/y/new: ADDED\nz/new: ADDED\n");
}

#[test]
fn a_line_that_may_be_a_damaged_entry_of_the_folder_counts() {
    let scratch = archive();
    run(&scratch, "echo 'Checksums:' >>SUMS; verify a", 0);
    run(&scratch, "verify d", 2);
}

#[test]
fn a_copy_is_checked_by_the_manifest_of_the_original() {
    let scratch = archive();
    run(
        &scratch,
        "hashkit sha256 -r $PWD/t >SUMS; cp -r t copy; rot copy/a; touch copy/new",
        0,
    );
    for prefix in ["$PWD/t", "$PWD/t/", "$PWD/./t"] {
        let audit = format!("hashkit verify SUMS --strip-prefix {prefix} -C copy --tree . --quiet");
        run(&scratch, &audit, 1).prints("a: FAILED\nnew: ADDED\n");
    }
    run(
        &scratch,
        "hashkit verify SUMS --strip-prefix $PWD/t/d -C copy/d",
        2,
    )
    .says("does not lie under")
    .prints("");
    scratch.write("SUMS", format!("{}  tt/a\r\n", sha256("t/a")));
    run(&scratch, "verify --strip-prefix t", 2).says("tt/a does not lie under t");
    scratch.write("SUMS", format!("{}  D:\\old\\d\\1\r\n", sha256("t/d/1")));
    run(&scratch, "verify --strip-prefix 'D:\\old'", 0).prints("d/1: OK\n");
}

#[test]
fn a_folder_that_moved_whole_is_one_line() {
    let audit = "hashkit verify SUMS -C t --tree . --moved --quiet";
    for (change, lines) in [
        ("mv t/in t/out", "out/: MOVED from in/\n"),
        ("mv t/in/raw t/raw", "raw/: MOVED from in/raw/\n"),
        (
            "mv t/in t/out; mkdir t/in; mv t/out/1 t/in",
            "out/raw/: MOVED from in/raw/\n",
        ),
        (
            "mkdir t/out; mv t/in/raw/2 t/out",
            "out/2: MOVED from in/raw/2\n",
        ),
        (
            "mv t/in/raw t/x; mv t/x/3 t/x/4",
            "x/2: MOVED from in/raw/2\nx/4: MOVED from in/raw/3\n",
        ),
    ] {
        let scratch = tree(&["t/a", "t/in/1", "t/in/raw/2", "t/in/raw/3"]);
        run(
            &scratch,
            &format!("update --create --quiet; {change}; {audit}"),
            1,
        )
        .prints(lines);
        let objects = run(&scratch, &format!("{audit} --json"), 1).objects();
        assert!(
            objects
                .iter()
                .all(|it| !it["from"].as_str().unwrap().ends_with('/'))
        );
        run(&scratch, "update --prune", 0)
            .prints(lines)
            .says(&format!("{} moved", objects.len()));
    }
}
