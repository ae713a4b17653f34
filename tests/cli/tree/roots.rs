//! Where names start from: `-C`, `--beside`, and the refusal to guess.

use super::{line, run, tree};
use crate::expect::sha256;
use crate::support::Scratch;

/// `src` is intact, and its copy `bak` is not.
fn with_copy() -> Scratch {
    let scratch = tree(&["src/a", "src/s/b"]);
    run(&scratch, "cp -r src bak; echo rot >> bak/s/b", 0);
    scratch
}

#[test]
fn a_tree_that_holds_no_listed_name_is_refused() {
    let scratch = with_copy();
    run(
        &scratch,
        "mkdir -p mnt/src; hashkit sha256 -r src > SUMS",
        0,
    );
    for folder in ["mnt/src", "mnt", "bak", "$PWD/bak"] {
        run(&scratch, &format!("hashkit verify SUMS --tree {folder}"), 2)
            .prints("")
            .says("-C");
    }
    run(&scratch, "hashkit verify SUMS -C mnt --tree src --quiet", 1)
        .prints("src/a: MISSING\nsrc/s/b: MISSING\n");
    run(
        &scratch,
        "cd mnt; ln -s ../src/a x; hashkit sha256 x ../src/a > S; rm x; hashkit verify S --tree . --ignore-missing",
        2,
    );
    run(
        &scratch,
        "ln -s src/s alias; hashkit verify SUMS --tree alias",
        0,
    );
}

#[test]
fn names_that_lie_outside_the_folder_of_c_are_never_read() {
    let scratch = with_copy();
    for listed in ["$PWD/src", "$PWD/bak/../src", "../src -C src"] {
        run(
            &scratch,
            &format!("hashkit sha256 -r {listed} > SUMS; cp SUMS before"),
            0,
        );
        for command in [
            "verify SUMS",
            "verify SUMS --tree .",
            "update SUMS --prune --force",
        ] {
            run(&scratch, &format!("hashkit {command} -C bak"), 2)
                .prints("")
                .says("-C");
        }
        run(
            &scratch,
            "cmp SUMS before; hashkit verify SUMS -C src --tree .",
            0,
        );
    }
    run(
        &scratch,
        "hashkit sha256 -r $PWD/src > SUMS; ln -s src alias; hashkit verify SUMS -C alias",
        0,
    );
    run(&scratch, "hashkit sha256 -c SUMS -C bak", 1)
        .never_shows("OK")
        .says("outside");
    run(&scratch, "hashkit verify SUMS -C bak $PWD/src/a", 2).says("outside");
    run(&scratch, "hashkit verify SUMS -C bak a s/b", 1).prints("a: OK\ns/b: FAILED\n");
    run(&scratch, "cp SUMS bak; hashkit verify --beside bak/SUMS", 2).says("--beside");
    run(&scratch, "hashkit update SUMS -C src $PWD/bak", 2).says("outside");
}

#[test]
fn a_digest_alone_is_about_a_file_in_the_folder_of_c() {
    let scratch = with_copy();
    scratch.write("src/s/b.sha256", sha256("src/s/b"));
    run(&scratch, "hashkit verify src/s/b.sha256 -C bak/s", 1).prints("b: FAILED\n");
    run(&scratch, "hashkit verify src/s/b.sha256 -C src", 0);
    run(&scratch, "hashkit verify src/s/b.sha256 --beside", 0).prints("src/s/b: OK\n");
}

#[test]
fn a_name_that_is_another_file_beside_the_manifest_is_ambiguous() {
    let scratch = with_copy();
    run(&scratch, "hashkit sha256 -r -C src > bak/SUMS", 0);
    for command in [
        "verify",
        "verify --tree .",
        "verify --ignore-missing",
        "update",
    ] {
        let script = format!("cd src; hashkit {command} ../bak/SUMS");
        run(&scratch, &script, 2)
            .prints("")
            .says("--beside")
            .says("-C .");
    }
    run(&scratch, "cd src; hashkit verify ../bak/SUMS -C .", 0);
    run(&scratch, "cd src; hashkit verify ../bak/SUMS s/b", 0);
    run(&scratch, "cd src; hashkit verify <(cat ../bak/SUMS)", 0);
    run(&scratch, "cd src; hashkit sha256 -c ../bak/SUMS", 0);
    run(&scratch, "hashkit verify bak/SUMS", 1).says("try -C bak, or --beside");

    // Two names for the same bytes leave nothing in doubt.
    let script = "rm -r bak/a bak/s; ln src/a bak/a; ln -s ../src/s bak/s; cd src; hashkit verify ../bak/SUMS";
    run(&scratch, script, 0);
}

#[test]
fn a_copy_of_a_folder_that_holds_its_own_manifest_is_not_taken_for_the_original() {
    let scratch = tree(&["site/a"]);
    let script =
        "hashkit sha256 -r site > site/SUMS; mkdir bak; cp -r site bak; echo rot >> bak/site/a
        hashkit verify site/SUMS --quiet";
    run(&scratch, script, 0);
    run(&scratch, "hashkit verify bak/site/SUMS", 2).says("give -C bak/site/../ for those");
    run(&scratch, "hashkit verify bak/site/SUMS -C bak/site/../", 1);
    let script = "hashkit sha256 -r $PWD/site > bak/SUMS; cd bak; hashkit update SUMS";
    run(&scratch, script, 2).says("no listed name lies under this folder");
}

#[test]
fn beside_resolves_each_manifest_from_its_own_folder() {
    let scratch = with_copy();
    run(
        &scratch,
        "hashkit sha256 -r -C src . > src/SUMS; cp src/SUMS bak; touch bak/new",
        0,
    );
    run(
        &scratch,
        "hashkit verify --beside --manifests */SUMS --tree .",
        1,
    )
    .prints("bak/a: OK\nbak/s/b: FAILED\nsrc/a: OK\nsrc/s/b: OK\nbak/new: ADDED\n");
    run(&scratch, "hashkit verify --beside bak/SUMS bak/a", 0)
        .says_only("hashkit: 1 ok, 0 failed, 0 missing, 0 added, 0 errors\n");
    run(&scratch, "hashkit update --beside bak/SUMS", 0).prints("./new: ADDED\n");
    for other in ["-C src src/SUMS", "< src/SUMS", "<(cat src/SUMS)"] {
        run(&scratch, &format!("hashkit verify --beside {other}"), 2).says("cannot be");
    }
}

#[test]
fn an_added_name_is_spelled_as_the_manifest_would() {
    for (listed, added) in [("d", "d/new"), ("./d", "./d/new"), ("alias", "alias/new")] {
        let scratch = tree(&["d/a"]);
        run(
            &scratch,
            &format!("ln -s d alias; hashkit sha256 -r {listed} > SUMS; touch d/new"),
            0,
        );
        for folder in ["d", "./d/", "alias", "$PWD/d"] {
            run(
                &scratch,
                &format!("hashkit verify SUMS --quiet --tree {folder}"),
                1,
            )
            .prints(format!("{added}: ADDED\n"));
        }
    }
}

#[test]
fn only_the_entry_at_the_very_name_belongs_to_the_run() {
    let scratch = tree(&["a"]);
    run(
        &scratch,
        "hashkit sha256 -r -C . > SUMS; mkdir s; : > s/new",
        0,
    );
    let audit = "hashkit verify SUMS --tree . --quiet";
    run(
        &scratch,
        &format!("ln -s s/new SUMS.checkpoints; {audit}"),
        1,
    )
    .prints("s/new: ADDED\n");
    run(
        &scratch,
        &format!("rm s/new SUMS.*; mv SUMS s; ln -s s/SUMS SUMS; {audit}"),
        1,
    )
    .prints("s/SUMS: ADDED\n")
    .says("this is the manifest");
    run(
        &scratch,
        &format!("rm SUMS*; mv s/SUMS .; {audit} > report"),
        0,
    );
    run(
        &scratch,
        &format!("ln report s/copy; {audit} > report || cat report"),
        0,
    )
    .prints("s/copy: ADDED\n");
}

#[test]
fn a_listing_leaves_out_what_accompanied_the_last_one() {
    let scratch = tree(&["a", "a.sig", "SUMS.minisig", "SUMS.asc", "s/SUMS.sig"]);
    let script = "hashkit sha256 --save-checkpoints SUMS.checkpoints a > /dev/null
        hashkit sha256 -r -C . > SUMS; cat SUMS";
    run(&scratch, script, 0).prints(["a", "a.sig", "s/SUMS.sig"].map(line).concat());
}

#[test]
#[ignore = "needs strace"]
fn many_manifests_cost_a_fixed_number_of_lookups_each() {
    let lookups = |count: usize| -> usize {
        let scratch = Scratch::new();
        for number in 0..count {
            let name = format!("t/{number}/f");
            scratch.write(&name, &name);
            scratch.write(format!("t/{number}/SUMS"), line(&name));
        }
        let script = "strace -f -o calls -e trace=%%stat hashkit verify --quiet --tree t --manifests t/*/SUMS";
        run(&scratch, script, 0);
        scratch.read("calls").split(|&byte| byte == b'\n').count()
    };
    assert!(lookups(400) < 15 * lookups(40));
}
