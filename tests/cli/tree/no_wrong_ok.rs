//! Over random trees, links, roots and flags: once the bytes behind a listed name have changed,
//! `verify` does not pass, and no `update` without `--rehash` makes it pass.

use std::ffi::OsStr;
use std::fs;
use std::os::unix::ffi::OsStrExt;
use std::os::unix::fs::symlink;
use std::path::{Path, PathBuf};

use base64ct::{Base64, Encoding};

use super::random::RandomTree;
use super::run;
use crate::support::Scratch;

const SEEDS: u64 = 60;

/// What to list and where to, and then the arguments of `verify` or `update`, and the tree's name.
/// `twin` is an intact copy of `d`, there to be mistaken for it.
const ROOTS: [(&str, &str, &str, &str); 6] = [
    ("d", "SUMS", "SUMS", "d"),
    ("-C d", "SUMS", "SUMS -C d", "."),
    ("-C d .", "d/SUMS", "d/SUMS -C $PWD/d", "."),
    ("$PWD/d", "SUMS", "SUMS -C d", "."),
    ("-C d", "d/SUMS", "d/SUMS --beside", "d"),
    ("-C twin", "twin/SUMS", "twin/SUMS -C d", "."),
];

/// Links out of the tree, back into it and across it. Broken ones and loops go, unless `keeps_bad`.
fn add_links(scratch: &Scratch, tree: &mut RandomTree, to_folders: bool, keeps_bad: bool) {
    let mut targets = files_under(&scratch.path("store"));
    targets.extend(files_under(&scratch.path("d")).into_iter().step_by(4));
    if to_folders {
        targets.extend(["store/sub"; 3].map(|name| scratch.path(name)));
    }
    for number in 0..8 {
        let (folder, target) = (tree.pick(&tree.folders()), tree.pick(&targets));
        let depth = folder.strip_prefix(scratch.root()).unwrap().iter().count();
        let relative =
            Path::new(&"../".repeat(depth)).join(target.strip_prefix(scratch.root()).unwrap());
        let link = folder.join(format!("link{number}"));
        symlink(tree.pick(&[&relative, &relative, &target]), &link).unwrap();
        targets.push(link);
    }
    let entries = walkdir::WalkDir::new(scratch.path("d")).into_iter();
    for link in entries
        .map(|it| it.unwrap().into_path())
        .filter(|it| it.is_symlink())
        .collect::<Vec<_>>()
    {
        let is_bad = link
            .canonicalize()
            .map_or(true, |real| link.starts_with(real));
        if is_bad && !keeps_bad {
            fs::remove_file(link).unwrap();
        }
    }
}

fn files_under(folder: &Path) -> Vec<PathBuf> {
    let entries = walkdir::WalkDir::new(folder).into_iter();
    let mut files: Vec<_> = entries
        .map(|it| it.unwrap().into_path())
        .filter(|it| it.is_file())
        .collect();
    files.sort();
    files
}

/// The paths of the listed names that lead to a file, links first.
fn listed_files(scratch: &Scratch, flags: &str) -> Vec<PathBuf> {
    let script = format!("hashkit sha256 -r -C d --format json {flags} || true");
    let path = |object: &serde_json::Value| {
        let encoded = || Base64::decode_vec(object["path_base64"].as_str().unwrap()).unwrap();
        let name = object["path"]
            .as_str()
            .map_or_else(encoded, |name| name.into());
        scratch.path("d").join(OsStr::from_bytes(&name))
    };
    let mut files: Vec<_> = run(scratch, &script, 0)
        .objects()
        .iter()
        .map(path)
        .collect();
    files.retain(|path| path.is_file());
    files.sort_by_key(|path| !path.is_symlink());
    files
}

fn corrupt(scratch: &Scratch, victim: &Path, how: usize) {
    let real = victim.canonicalize().unwrap();
    let mut other = fs::read(victim).unwrap();
    match other.last_mut() {
        Some(last) if how > 0 => *last ^= 1,
        Some(_) => other.clear(),
        None => other.push(0),
    }
    match how {
        0 | 1 => fs::write(real, other).unwrap(),
        2 => fs::remove_file(real).unwrap(),
        3 => fs::rename(scratch.write("replacement", other), victim).unwrap(),
        _ => {
            fs::remove_file(&real).unwrap();
            symlink(scratch.write("store/impostor", other), real).unwrap();
        }
    }
}

/// Gives how many updates went through with the changed file in place.
fn try_seed(seed: u64) -> usize {
    let scratch = Scratch::new();
    for name in [
        "store/a",
        "store/b",
        "store/sub/c",
        "store/sub/d",
        "d/wanted",
    ] {
        scratch.write(name, name);
    }
    let mut tree = RandomTree::grow(scratch.path("d"), seed, true);
    let links = tree.pick(&["", "--links", "--links", "-L", "--links -L"]);
    add_links(
        &scratch,
        &mut tree,
        !links.is_empty(),
        links.contains("--links"),
    );
    let filter = tree.pick(&[
        "",
        "",
        "--exclude 'a*'",
        "--include 'link*' --include wanted --include b",
    ]);
    let style = tree.pick(&["", "--tag", "-z", "--format json"]);
    let (listing, manifest, from, top) = tree.pick(&ROOTS);
    let flags = format!("{links} {filter}");
    let files = listed_files(&scratch, &flags);
    // A link into `d` leaves `twin`, but its text and its bytes are the same.
    run(
        &scratch,
        &format!("cp -a d twin; hashkit sha256 -r {listing} {flags} {style} > {manifest} || true"),
        0,
    );

    let status = |script: &str| {
        scratch
            .shell(script)
            .output()
            .unwrap()
            .status
            .code()
            .unwrap()
    };
    let follow = if links.contains("-L") { "-L" } else { "" };
    let audit = format!("--tree {top} {follow} {filter}");
    let verify = format!(
        "hashkit verify {from} {}",
        tree.pick(&["", &audit, &format!("{audit} --moved")])
    );
    assert_eq!(
        status(&format!("hashkit verify {from}")),
        0,
        "seed {seed}: before any change"
    );

    let choices = tree.pick(&[files.len(), files.len().min(6)]);
    let victim = tree.pick(&files[..choices]);
    let before = fs::read(&victim).unwrap();
    corrupt(&scratch, &victim, tree.below(5));
    assert_ne!(
        status(&verify),
        0,
        "seed {seed}: {verify}, with {victim:?} changed"
    );

    let mut updates = 0;
    for _ in 0..3 {
        (0..tree.below(3)).for_each(|_| tree.edit());
        let rules = tree.pick(&[
            "",
            "--prune",
            "--prune --force",
            "--prune --force --links",
            "--prune -L",
        ]);
        let operand = if top == "d" { "d" } else { "" };
        let update = format!(
            "hashkit update {from} {operand} {rules} {follow} {}",
            tree.pick(&["", filter])
        );
        let went_through = status(&update) < 2;
        if fs::read(&victim).ok().is_none_or(|now| now == before) {
            break;
        }
        updates += usize::from(went_through);
        assert_ne!(
            status(&verify),
            0,
            "seed {seed}: {verify}, after {update}, with {victim:?} changed"
        );
    }
    updates
}

#[test]
fn changed_bytes_never_pass() {
    let updates: usize = (0..SEEDS).map(try_seed).sum();
    assert!(
        updates > SEEDS as usize,
        "only {updates} updates went through"
    );
}
