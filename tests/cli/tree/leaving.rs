//! Links that leave the tree, and `-L`.

use super::{line, listed, run, tree};
use crate::expect::sha256;
use crate::support::Scratch;

/// As Hugging Face keeps a model: the snapshot's files are links into a store.
fn snapshot() -> Scratch {
    let scratch = tree(&["blobs/abc", "store/train/0", "snap/README"]);
    run(&scratch, "ln -s ../blobs/abc snap/model", 0);
    scratch
}

#[test]
fn a_link_to_a_file_outside_gets_a_digest_as_well() {
    let link = "#hashkit-link \"snap/model\" \"../blobs/abc\"\n";
    let lines = format!(
        "{}{link}{}  snap/model\n",
        line("snap/README"),
        sha256("blobs/abc")
    );
    for change in ["echo rot >> blobs/abc", "rm blobs/abc"] {
        let scratch = snapshot();
        run(&scratch, "hashkit sha256 -r --links snap/*", 0).prints(&lines);
        run(&scratch, "hashkit sha256 -r --links snap | tee SUMS", 0).prints(&lines);
        run(
            &scratch,
            &format!("hashkit verify SUMS --tree snap; {change}"),
            0,
        );
        run(&scratch, "hashkit update SUMS snap --prune; cat SUMS", 0).prints(&lines);
        for check in ["verify SUMS", "verify SUMS snap/model", "sha256 -c SUMS"] {
            run(&scratch, &format!("hashkit {check}"), 1);
        }
    }
}

#[test]
fn a_link_has_a_digest_unless_every_step_to_its_file_is_listed() {
    for (setting, flags, has_digest) in [
        ("ln -s s/f d/link", "d", false),
        ("ln -s $PWD/d/s/f d/link", "d", true),
        ("ln -s ../d/s/f d/link", "d", true),
        ("ln -s s/../s/f d/link", "d", false),
        ("ln -s s d/alias; ln -s alias/f d/link", "d", false),
        ("ln -s s/f d/link", "d/link d/s", false),
        ("ln -s s/f d/link", "d/link d/s/f", false),
        ("ln -s ../e/f d/link", "d", true),
        ("ln -s ../e d/out; ln -s out/f d/link", "d", true),
        ("ln -s ../d/s/f e/back; ln -s ../e/back d/link", "d", true),
        ("ln -s s/f d/link", "d --exclude s/", true),
        ("ln -s s/f d/link", "d --include link", true),
        (
            "ln -s s/f d/link; echo f > d/s/.gitignore",
            "d --gitignore",
            true,
        ),
        ("mv d/s d/.git; ln -s .git/f d/link", "d --gitignore", true),
    ] {
        let scratch = tree(&["d/s/f", "e/f"]);
        let script = format!(
            "{setting}; hashkit sha256 -r --links {flags} > SUMS; grep -q '  d/link$' SUMS"
        );
        run(&scratch, &script, i32::from(!has_digest));
    }
}

#[test]
fn a_link_to_a_file_with_no_digest_never_passes() {
    for (setting, flags) in [
        ("ln -s ../e/f d/link", ""),
        ("ln -s $PWD/e/f d/link", ""),
        ("ln -s ../e d/out; ln -s out/f d/link", ""),
        ("ln -s s/f d/link", "--exclude s/"),
    ] {
        let scratch = tree(&["d/a", "d/s/f", "e/f"]);
        let list = format!("hashkit sha256 -r --links d {flags} | grep -v '  d/link$' > SUMS");
        run(&scratch, &format!("{setting}; {list}"), 0);
        let checks = [
            ("verify SUMS".into(), 2),
            ("verify SUMS --ignore-missing".into(), 2),
            (format!("verify SUMS --tree d {flags}"), 2),
            ("sha256 -c SUMS".into(), 1),
            ("sha256 -c --ignore-missing < SUMS".into(), 1),
        ];
        for (check, code) in &checks {
            run(&scratch, &format!("hashkit {check}"), *code)
                .says("d/link: listed only as a link")
                .says("`hashkit update`");
        }
        run(&scratch, "hashkit sha256 -c --status SUMS", 1).says_only("");
        let allowed = "hashkit verify SUMS --allow-unchecked | grep link";
        run(&scratch, allowed, 0).prints("d/link: UNCHECKED\n");
        run(&scratch, &format!("hashkit update SUMS d {flags}"), 0).prints("d/link: ADDED\n");
        for (check, _) in &checks {
            run(&scratch, &format!("hashkit {check}"), 0);
        }
    }
}

#[test]
fn a_link_needs_no_digest_of_its_own_if_nothing_is_left_unchecked() {
    let scratch = tree(&["d/m", "d/SUMS.asc", "e/f"]);
    let script = "cd d; ln -s m a; ln -s a z; ln -s ../e folder; ln -s gone void; ln -s loop loop
        ln -s /dev/null null; ln -s SUMS manifest; ln -s SUMS.asc signature
        hashkit sha256 -r --links -C . > SUMS; test $(grep -vc '^#' SUMS) = 1
        hashkit verify SUMS; hashkit sha256 -c SUMS; cd ..; hashkit sha256 -c d/SUMS -C d";
    run(&scratch, script, 0);
    // The digest may be in another list, and under another spelling.
    let script =
        "hashkit sha256 -r --links d/a d/m | grep '^#' > links; hashkit sha256 $PWD/d/m > files
        hashkit sha256 -c links files";
    run(&scratch, script, 0).says_only("");
    run(&scratch, "hashkit sha256 -c links", 1).says("d/a: listed only as a link");
    // A list for another algorithm lacks no digest, so `update` is not the remedy.
    let script = "cat links files | hashkit sha512 -c 2>&1 | grep -c update";
    run(&scratch, script, 1).prints("0\n");
}

#[test]
fn a_link_that_was_listed_broken_passes_until_it_leads_to_a_file() {
    let scratch = snapshot();
    let script = "rm blobs/abc; hashkit sha256 -r --links snap > SUMS";
    run(&scratch, script, 0);
    for check in ["hashkit verify SUMS", "hashkit sha256 -c SUMS"] {
        run(&scratch, check, 0).says("snap/model: note: a broken link out of the tree");
    }
    run(&scratch, "touch blobs/abc; hashkit verify SUMS", 2).says("hashkit update");
    run(&scratch, "hashkit sha256 -c SUMS", 1).says("hashkit update");
    let script = "ln -sf README snap/model; hashkit verify SUMS --quiet";
    run(&scratch, script, 1).prints("snap/model: FAILED\n");
}

#[test]
fn update_adds_the_digest_that_an_older_manifest_lacks() {
    let scratch = snapshot();
    run(
        &scratch,
        "hashkit sha256 -r --links snap > fresh; head -n 2 fresh > SUMS",
        0,
    );
    run(&scratch, "hashkit verify SUMS snap/model", 2).says("hashkit update");
    // Not for a link that has been changed, behind which there may be anything.
    run(
        &scratch,
        "ln -sf ../store/train/0 snap/model; hashkit update SUMS snap",
        0,
    )
    .prints("");
    let script = "ln -sf ../blobs/abc snap/model; hashkit update SUMS snap; cmp SUMS fresh";
    run(&scratch, script, 0).prints("snap/model: ADDED\n");
}

#[test]
fn a_link_to_a_folder_outside_is_never_left_out_in_silence() {
    let scratch = snapshot();
    run(
        &scratch,
        "hashkit sha256 -r snap > SUMS; ln -s ../store/train snap/train",
        0,
    );
    for flags in ["", "--include '*0'", "--gitignore"] {
        run(&scratch, &format!("hashkit sha256 -r snap {flags}"), 1)
            .says("snap/train: a link to a folder outside");
        run(
            &scratch,
            &format!("hashkit sha256 -r snap --links {flags}"),
            0,
        )
        .says("only -L enters");
    }
    run(&scratch, "hashkit hmac --key k -r snap", 2).says("-L");
    run(&scratch, "hashkit update SUMS snap", 2).says("-L");
    run(&scratch, "hashkit sha256 -r snap --exclude train/", 0).says_only("");
    run(&scratch, "hashkit sha256 -r snap store", 0).says("note: a link to a folder");
    run(&scratch, "hashkit sha256 -r .", 0).says("note: a link to a folder");
}

#[test]
fn following_lists_audits_and_updates_what_links_lead_to() {
    let scratch = snapshot();
    run(
        &scratch,
        "ln -s ../store/train snap/train; touch snap/train.txt; hashkit sha256 -rL -C snap > SUMS",
        0,
    );
    assert_eq!(
        listed(&scratch, "-rL -C snap"),
        "README model train.txt train/0"
    );
    let audit = "hashkit verify SUMS -C snap --tree . -L --quiet";
    run(&scratch, audit, 0);
    run(
        &scratch,
        &format!("touch store/train/1; ln -s train snap/again; {audit}"),
        1,
    )
    .prints("again/0: ADDED\nagain/1: ADDED\ntrain/1: ADDED\n");
    let script =
        "hashkit update SUMS -C snap -L --prune --rehash; hashkit sha256 -rL -C snap | cmp - SUMS";
    run(&scratch, &format!("{script}; {audit}"), 0);

    let script = "hashkit sha256 -rL --links -C snap > SUMS; grep -c '^#' SUMS; grep -c /0 SUMS";
    run(&scratch, &format!("{script}; {audit}"), 0).prints("3\n2\n");
}

#[test]
fn following_detects_loops_and_ends_on_links_that_multiply() {
    let scratch = tree(&["d/s/f"]);
    run(&scratch, "ln -s .. d/s/up; hashkit sha256 -rL d", 1)
        .prints(line("d/s/f"))
        .says("d/s/up: a loop");
    run(&scratch, "hashkit sha256 --tree-digest -L d", 1).prints("");
    run(
        &scratch,
        "hashkit sha256 -rL --links d > SUMS; hashkit verify SUMS --tree d -L",
        0,
    );
    let script =
        "mkdir 30; for n in {0..29}; do mkdir $n; ln -s ../$((n + 1)) $n/a; ln -s a $n/b; done
        hashkit sha256 -rL 20 10";
    run(&scratch, script, 1).says("more than 10000 times");
}

#[test]
fn a_tree_digest_needs_a_flag_for_a_link_that_leaves() {
    let scratch = snapshot();
    let digest = "hashkit sha256 --tree-digest --no-names";
    let script =
        format!("cp -rL snap copy; {digest} copy > of_content; {digest} --links snap > of_text");
    run(
        &scratch,
        &format!("{script}; {digest} -L snap | cmp - of_content"),
        0,
    );
    let verify = |flags: &str| format!("hashkit verify --tree-digest snap {flags}");
    run(&scratch, &verify("-L --expect $(cat of_content)"), 0);
    run(&scratch, "echo rot >> blobs/abc", 0);
    run(&scratch, &verify("-L --expect $(cat of_content)"), 1);
    run(&scratch, &verify("--links --expect $(cat of_text)"), 0);
    for setting in [
        ":",
        "rm blobs/abc",
        "mkdir snap/.git; ln -sf .git/annex snap/model",
    ] {
        run(&scratch, &format!("{setting}; {digest} snap"), 1)
            .prints("")
            .says("leaves the tree");
        run(&scratch, &verify("--expect $(cat of_text)"), 2).says("--links");
    }
    run(&scratch, &format!("{digest} -L --links snap"), 1).says("cannot be combined");
}

#[test]
fn a_link_whose_file_is_gone_does_not_pass_for_it() {
    let scratch = snapshot();
    run(
        &scratch,
        "hashkit sha256 -r --links snap > SUMS; head -n 2 SUMS > older; rm blobs/abc",
        0,
    );
    run(&scratch, "hashkit verify older snap/model", 1).prints("snap/model: MISSING\n");
    run(
        &scratch,
        "hashkit verify SUMS snap/model --ignore-missing",
        2,
    )
    .says("nothing was checked");
}

#[test]
fn a_named_file_fails_if_a_link_on_the_way_to_it_has_changed() {
    let scratch = tree(&["v1/app", "v2/app"]);
    let script = "ln -s v1 current; ln -s current/app stable; ln -s stable latest
        hashkit sha256 -r --links -C . > SUMS; hashkit verify SUMS latest current/app; ln -sfn v2 current";
    run(&scratch, script, 0).prints("latest: OK\ncurrent/app: OK\n");
    for file in ["latest", "current/app"] {
        let script = format!("hashkit verify SUMS --quiet {file}");
        run(&scratch, &script, 1).prints("current: FAILED\n");
    }
    run(&scratch, "hashkit verify SUMS current/app --pass", 1).prints("");
}
