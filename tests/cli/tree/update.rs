//! What `update` changes, and what it keeps.

use super::random::RandomTree;
use super::{line, run, tree};
use crate::expect::sha256;
use crate::support::Scratch;

/// Makes a manifest with `listing`, then `change`, then `update`; a fresh one must be the same.
#[track_caller]
fn equals_fresh(scratch: &Scratch, listing: &str, change: &str, update: &str) {
    let script = format!(
        "hashkit {listing} > SUMS; {change}; hashkit update SUMS {update}
        hashkit {listing} | diff -a - SUMS >&2"
    );
    run(scratch, &script, 0);
}

#[test]
fn it_adds_what_is_unlisted_and_changes_no_digest() {
    let scratch = tree(&["b", "d", "s/x"]);
    run(
        &scratch,
        "hashkit sha256 -rC . > SUMS; echo >> b; rm d; mkfifo pipe",
        0,
    );
    for name in ["a", "c", "s/y"] {
        scratch.write(name, name);
    }
    run(&scratch, "hashkit update SUMS", 0)
        .prints("a: ADDED\nc: ADDED\ns/y: ADDED\n")
        .says("pipe: passed over")
        .says("3 added, 0 changed, 0 pruned; 1 missing");
    let all = ["a", "b", "c", "d", "s/x", "s/y"].map(line).concat();
    run(&scratch, "cat SUMS", 0).prints(&all);

    let report = "b: CHANGED\nd: PRUNED\n";
    run(
        &scratch,
        "hashkit update SUMS --prune --rehash --dry-run",
        0,
    )
    .prints(report);
    run(&scratch, "hashkit update SUMS s --prune --rehash", 0).prints("");
    run(&scratch, "cat SUMS", 0).prints(&all);
    run(&scratch, "hashkit update SUMS --prune --rehash", 0)
        .prints(report)
        .says(&format!("was {}\n  now {}", sha256("b"), sha256("b\n")));
    run(&scratch, "hashkit verify SUMS", 0);
}

#[test]
fn it_keeps_the_algorithm_and_the_style() {
    for (listing, flags) in [
        ("sha512 --tag", ""),
        ("sha384 --format sri", ""),
        ("sha224 --format base64 -b", ""),
        ("sha256 --tag --format base64 -z", ""),
        ("sha256 --format json --links", ""),
        ("sha512-256 --tag --links", ""),
        ("sha512-256", "-a sha512-256"),
        ("md5", ""),
    ] {
        let scratch = tree(&["d/b", "d/d", "d/e"]);
        run(&scratch, "ln -s b d/link", 0);
        let change = "touch d/a $'d/c\\n\\\\' d/z; echo >> d/d; rm d/e; ln -s b d/more";
        let update = format!("d --prune --rehash {flags}");
        equals_fresh(&scratch, &format!("{listing} -r d"), change, &update);
    }
}

#[test]
fn it_keeps_comments_line_ends_and_order() {
    let scratch = tree(&["a", "b", "c", "d", "e"]);
    let [a, b, c, d, e] = ["a", "b", "c", "d", "e"].map(line);
    let windows = |text: String| format!("\u{feff}{}", text.replace('\n', "\r\n"));
    let sorted = format!("# top\n{b}\n# on d\n{d}# end\n");
    let merged = format!("# top\n{a}{b}{c}\n# on d\n{d}{e}# end\n");
    for (before, after) in [
        (sorted.clone(), merged.clone()),
        (windows(sorted), windows(merged)),
        (format!("{d}{}", b.trim_end()), format!("{d}{b}{a}{c}{e}")),
    ] {
        scratch.write("SUMS", before);
        run(&scratch, "hashkit update SUMS --quiet; cat SUMS", 0).prints(after);
    }
}

#[test]
fn a_manifest_sorted_only_within_each_operand_gets_new_lines_at_its_end() {
    let scratch = tree(&["s/x", "t/y"]);
    run(&scratch, "hashkit sha256 -r t s > SUMS", 0);
    for name in ["s/a", "t/a"] {
        scratch.write(name, name);
    }
    run(&scratch, "hashkit update SUMS t s --quiet; cat SUMS", 0)
        .prints(["t/y", "s/x", "s/a", "t/a"].map(line).concat());
}

#[test]
fn a_file_named_dash_does_not_make_a_listing_unsorted() {
    for listing in ["sha256 -r -C d", "sha256 -r -C d ."] {
        let scratch = tree(&["d/+", "d/-", "d/-0", "d/z"]);
        equals_fresh(&scratch, listing, "touch d/, d/-+ d/a", "-C d");
    }
}

#[test]
fn new_names_are_spelled_like_the_old() {
    for listing in ["d", "./d/", "$PWD/d", "alias", "d/s d/t"] {
        for folder in ["d", "./d", "$PWD/d/", "alias", "d/s d/t", "d/s ./d d/s/new"] {
            let scratch = tree(&["d/s/x", "d/t/y"]);
            run(&scratch, "ln -s d alias", 0);
            let change = "mkdir d/s/deep; touch d/s/new d/s/deep/er d/t/a";
            equals_fresh(&scratch, &format!("sha256 -r {listing}"), change, folder);
        }
    }
    for listing in ["-C d .", "-C d"] {
        let change = "touch d/- d/+ d/, d/-0 d/.a d/z";
        equals_fresh(
            &tree(&["d/s/x"]),
            &format!("sha256 -r {listing}"),
            change,
            "-C d",
        );
    }
}

#[test]
fn what_is_no_longer_a_file_is_pruned() {
    let change = "cd d; rm folder pipe alias; mkdir folder; touch folder/x; mkfifo pipe
        ln -s folder alias; rm -r file; touch file; mv old new; ln -s new old; cd ..";
    for listing in ["sha256 -r d", "sha256 -r d --links"] {
        let scratch = tree(&[
            "d/a", "d/alias", "d/file/x", "d/folder", "d/old/x", "d/pipe",
        ]);
        run(&scratch, "ln -s a d/link", 0);
        equals_fresh(&scratch, listing, change, "d --prune --rehash");
    }
}

#[test]
fn filters_and_lists_choose_only_the_additions() {
    let scratch = tree(&["a.log", "b.log", "c"]);
    run(
        &scratch,
        "hashkit sha256 * > SUMS; rm b.log; touch d e f.log; echo e > .gitignore",
        0,
    );
    run(
        &scratch,
        "hashkit update SUMS --prune --gitignore --exclude '*.log'",
        0,
    )
    .prints("b.log: PRUNED\n.gitignore: ADDED\nd: ADDED\n");
    run(
        &scratch,
        "rm c d; printf 'e\\0d\\0./e' | hashkit update SUMS -z --files-from - --prune",
        0,
    )
    .prints("e: MOVED from d\n");
}

#[test]
fn it_never_adds_the_manifest_or_what_belongs_to_it() {
    let scratch = tree(&["a", "s/SUMS", "s/SUMS.sig"]);
    let script = "hashkit sha256 a > real; chmod 640 real; ln -s real SUMS; ln -s real alias
        touch SUMS.checkpoints SUMS.asc SUMS.minisig; hashkit update SUMS > report
        test -L SUMS; ls -l real | cut -c -10; cat real";
    run(&scratch, script, 0)
        .prints("-rw-r-----\n".to_owned() + &["a", "s/SUMS", "s/SUMS.sig"].map(line).concat())
        .says("SUMS.asc: now out of date");
}

#[test]
fn after_random_edits_it_agrees_with_verify_and_a_fresh_listing() {
    for seed in 0..12 {
        let (scratch, has_links) = (Scratch::new(), seed % 2 == 0);
        let mut tree = RandomTree::grow(scratch.path("d"), seed, has_links);
        let links = if has_links { "--links" } else { "" };
        let list = format!("hashkit sha256 -r -C d {links}");
        run(&scratch, &format!("{list} > SUMS"), 0);
        for _ in 0..2 {
            (0..12).for_each(|_| tree.edit());
            let update = format!("hashkit update SUMS -C d {links}");
            // A file that moved with its folder and changed is FAILED, and no longer ADDED.
            let script = format!(
                "findings() {{ hashkit verify SUMS -C d --tree . --quiet 2> /dev/null || true; }}
                findings | sed '/: ADDED$/d' > before; {update} > report || grep -a ': FAILED$' report >> before
                findings | sort | diff -a <(sort before) - >&2
                {update} --prune --rehash; {list} | diff -a - SUMS >&2
                hashkit verify SUMS -C d --tree ."
            );
            run(&scratch, &script, 0);
        }
    }
}

#[test]
fn a_name_that_ends_like_a_digest_gets_a_line_that_reads_back() {
    let other = sha256("other");
    for format in ["", "--format base64", "-z"] {
        let scratch = tree(&["0", "z"]);
        run(
            &scratch,
            &format!("hashkit sha256 -rC . {format} > SUMS"),
            0,
        );
        for name in [other.clone(), format!("copy {other}"), sha256("own")] {
            scratch.write(name, "own");
        }
        let check = "hashkit verify SUMS --tree . --quiet";
        run(
            &scratch,
            &format!("hashkit update SUMS --quiet && {check}"),
            0,
        )
        .says("5 ok");
        scratch.write(sha256("own"), "changed");
        run(
            &scratch,
            &format!("hashkit update SUMS --rehash && {check}"),
            0,
        )
        .says("5 ok");
    }
}

#[test]
fn a_file_that_only_has_the_name_of_checkpoints_is_added() {
    let scratch = tree(&["a"]);
    let script = "hashkit sha256 -rC . > SUMS; echo junk > SUMS.checkpoints
        hashkit update SUMS && hashkit verify SUMS --tree . --quiet";
    run(&scratch, script, 0).prints("SUMS.checkpoints: ADDED\n");
}

#[test]
fn a_first_line_that_needs_its_label_does_not_set_the_style() {
    for name in [sha256("other"), sha256("own")] {
        let scratch = tree(&["y"]);
        run(&scratch, "hashkit sha256 -rC . --format base64 > SUMS", 0);
        scratch.write(name, "own");
        let script = "hashkit update SUMS && echo >z && hashkit update SUMS &&
            grep -q ^SHA256 <(head -1 SUMS) &&
            hashkit sha256 --format base64 y z | cmp - <(tail -n 2 SUMS)";
        run(&scratch, script, 0);
    }
}
