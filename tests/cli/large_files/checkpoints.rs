//! `--save-checkpoints` and `--checkpoints`.

use serde_json::{Value, json};
use sha2::{Digest, Sha256};

use super::{MIB, content, run, says};
use crate::support::Scratch;

const LEN: usize = 9 * MIB + 5;

/// Saved from `content(LEN)` under the name `big`, by every algorithm. It must never change.
const VERSION_1: &[u8] = include_bytes!("version-1.checkpoints");

/// `big` and `small`, with `SUMS` and `SUMS.checkpoints`.
fn saved() -> Scratch {
    let scratch = Scratch::new();
    scratch.write("big", content(LEN));
    scratch.write("small", "abc");
    let save = "hashkit sha256 --save-checkpoints SUMS.checkpoints big small > SUMS";
    assert_eq!(run(&scratch, save, 0).1, "");
    scratch
}

fn spoil(scratch: &Scratch, name: &str, offsets: &[usize]) {
    let mut bytes = scratch.read(name);
    offsets.iter().for_each(|&offset| bytes[offset] ^= 1);
    scratch.write(name, bytes);
}

/// Of the first finding of a `verify` that fails.
#[track_caller]
fn damaged_ranges(scratch: &Scratch, arguments: &str) -> Option<Value> {
    let (stdout, _) = run(scratch, &format!("hashkit verify --json {arguments}"), 1);
    let finding: Value = serde_json::from_str(stdout.lines().next().unwrap()).unwrap();
    finding.get("damaged_ranges").cloned()
}

#[test]
fn every_way_of_saving_gives_the_same_small_file() {
    let scratch = saved();
    let stored = scratch.read("SUMS.checkpoints");
    assert!(stored.len() < LEN / 10_000);
    let digest = base16ct::lower::encode_string(&Sha256::digest(content(LEN)));
    assert!(scratch.read("SUMS").starts_with(digest.as_bytes()));
    for command in [
        "hashkit sha256 --no-mmap ./big",
        "hashkit sha256 --checkpoints SUMS.checkpoints big",
        "hashkit sha256 -c SUMS",
        "hashkit verify SUMS",
        "cat SUMS | hashkit verify -",
        "hashkit verify SUMS big --pass >/dev/null",
        &format!("hashkit verify --expect {digest} big"),
    ] {
        run(
            &scratch,
            &format!("rm -f new; {command} --save-checkpoints new"),
            0,
        );
        assert_eq!(scratch.read("new"), stored, "{command}");
    }
}

#[test]
fn checkpoints_saved_from_a_pipe_are_found_by_digest() {
    let scratch = saved();
    let script = "cat big | hashkit sha256 --save-checkpoints piped &&
        cat big | hashkit sha256 --tee copy.sha256 --save-checkpoints teed > copy &&
        cmp big copy && cmp piped teed";
    run(&scratch, script, 0);
    spoil(&scratch, "copy", &[0]);
    for arguments in [
        "copy.sha256",
        "--expect $(head -c 64 SUMS) copy",
        "--expect $(head -c 64 SUMS) < copy",
    ] {
        let ranges = damaged_ranges(&scratch, &format!("--checkpoints teed {arguments}"));
        assert_eq!(ranges, Some(json!([[0, 2 * MIB]])));
    }
}

#[test]
fn verify_says_which_bytes_changed() {
    let scratch = saved();
    let (stdout, _) = run(&scratch, "hashkit verify --json SUMS", 0);
    assert!(!stdout.contains("damaged_ranges"));

    spoil(&scratch, "big", &[2 * MIB, 6 * MIB - 1, LEN - 1]);
    let ranges = json!([[2 * MIB, 6 * MIB], [8 * MIB, LEN]]);
    assert_eq!(damaged_ranges(&scratch, "SUMS"), Some(ranges));
    says(
        &scratch,
        "hashkit verify SUMS",
        1,
        "2097152..6291456, 8388608..9437189",
    );
    assert_eq!(damaged_ranges(&scratch, "- < SUMS"), None);

    for (len, range) in [
        (LEN + 9, [LEN, LEN + 9]),
        (5 * MIB, [4 * MIB, LEN]),
        (0, [0, LEN]),
    ] {
        scratch.write("big", content(len));
        assert_eq!(damaged_ranges(&scratch, "SUMS"), Some(json!([range])));
    }
}

#[test]
fn checkpoints_of_other_content_locate_nothing() {
    let scratch = saved();
    spoil(&scratch, "big", &[5 * MIB]);
    let (plain, _) = run(&scratch, "hashkit sha256 big | tee SUMS", 0);
    let (stdout, stderr) = run(
        &scratch,
        "hashkit sha256 --checkpoints SUMS.checkpoints big",
        0,
    );
    assert_eq!(stdout, plain);
    assert!(stderr.contains("big: note: its checkpoints are out of date"));
    says(&scratch, "hashkit verify SUMS", 0, "out of date");
    says(
        &scratch,
        "hashkit sha256 -c --checkpoints SUMS.checkpoints SUMS",
        0,
        "out of date",
    );
    spoil(&scratch, "big", &[0]);
    assert_eq!(damaged_ranges(&scratch, "SUMS"), None);
}

#[cfg(unix)]
#[test]
fn an_unusable_file_draws_a_note_and_changes_nothing() {
    let scratch = saved();
    run(&scratch, "mv SUMS.checkpoints good", 0);
    let (verified, _) = run(&scratch, "hashkit verify SUMS", 0);
    for (make, note) in [
        ("touch $it", "it is empty"),
        ("cp big $it", "not a checkpoints file"),
        ("head -c 100 good > $it", "damaged"),
        ("cat good small > $it", "damaged"),
        (
            "printf 'hashkit checkpoints\\n\\2\\0\\0\\0' > $it",
            "version 2",
        ),
        ("mkfifo $it", "not a regular file"),
        ("ln -s /dev/zero $it", "not a regular file"),
        ("mkdir $it", "Is a directory"),
    ] {
        let script = format!("it=SUMS.checkpoints; rm -rf $it; {make}; hashkit verify SUMS");
        let (stdout, stderr) = run(&scratch, &script, 0);
        assert_eq!(stdout, verified);
        assert!(stderr.contains(note), "{make}: {stderr}");
    }
    says(
        &scratch,
        "hashkit sha256 -c SUMS --checkpoints absent",
        0,
        "No such file",
    );
    run(
        &scratch,
        "hashkit sha256 small --checkpoints absent 2>&-",
        0,
    );
}

#[test]
fn saving_keeps_the_records_of_failed_and_unhashed_files() {
    let scratch = saved();
    let stored = scratch.read("SUMS.checkpoints");
    spoil(&scratch, "big", &[0]);
    for (command, status) in [
        ("hashkit verify SUMS", 1),
        ("hashkit sha256 -c SUMS", 1),
        ("hashkit sha256 small", 0),
        ("mv big moved; hashkit sha256 big", 1),
    ] {
        run(
            &scratch,
            &format!("{command} --save-checkpoints SUMS.checkpoints"),
            status,
        );
        assert_eq!(scratch.read("SUMS.checkpoints"), stored, "{command}");
    }
    let script = "mv moved big; hashkit md5 big --save-checkpoints SUMS.checkpoints";
    run(&scratch, script, 0);
    assert_eq!(
        damaged_ranges(&scratch, "SUMS"),
        Some(json!([[0, 2 * MIB]]))
    );

    let script = "cp small big; hashkit sha256 big --save-checkpoints SUMS.checkpoints";
    run(&scratch, script, 0);
    assert_eq!(scratch.read("SUMS.checkpoints"), stored[..24]);
}

#[test]
fn saving_replaces_nothing_else() {
    let scratch = Scratch::new();
    scratch.write("small", "abc");
    for (arguments, cause) in [
        ("small small", "not a checkpoints file"),
        ("out small > out", "standard output"),
        ("- small", "standard output"),
        ("sum --tee sum < small", "same file"),
        ("absent/new small", "No such file"),
    ] {
        let script = format!("hashkit sha256 --save-checkpoints {arguments}");
        let (stdout, stderr) = run(&scratch, &script, 1);
        assert!(stdout.is_empty() && stderr.contains(cause), "{stderr}");
    }
    assert_eq!(scratch.read("small"), b"abc");
    run(
        &scratch,
        "touch empty; hashkit sha256 --save-checkpoints empty small",
        0,
    );
    assert!(scratch.read("empty").starts_with(b"hashkit checkpoints\n"));
}

#[test]
fn the_file_is_no_part_of_its_tree() {
    let scratch = Scratch::new();
    scratch.write("d/small", "abc");
    let save = "hashkit sha256 -r -C d --save-checkpoints d/SUMS.checkpoints > d/SUMS; cat d/SUMS";
    for _ in 0..2 {
        assert_eq!(run(&scratch, save, 0).0.lines().count(), 1);
    }
    let verify = "hashkit verify d/SUMS -C d --tree .";
    run(&scratch, verify, 0);
    run(
        &scratch,
        &format!("{verify} --save-checkpoints d/SUMS.checkpoints"),
        0,
    );
    let (stdout, _) = run(&scratch, &format!("{verify} --checkpoints elsewhere"), 1);
    assert!(stdout.contains("SUMS.checkpoints: ADDED"));
    scratch.write("d/SUMS.checkpoints", "planted");
    assert!(
        run(&scratch, verify, 1)
            .0
            .contains("SUMS.checkpoints: ADDED")
    );
}

#[test]
fn flags_that_could_not_work_are_refused() {
    let scratch = Scratch::new();
    for flag in ["--checkpoints", "--save-checkpoints"] {
        for keyed in ["hmac --key k", "siphash --no-key", "highwayhash --no-key"] {
            says(
                &scratch,
                &format!("hashkit {keyed} {flag} c"),
                2,
                "as secret as the key",
            );
        }
        for other in ["--part-size 8M", "--tree-digest"] {
            says(
                &scratch,
                &format!("hashkit sha256 {other} {flag} c"),
                1,
                "cannot be combined",
            );
        }
    }
    says(
        &scratch,
        "hashkit sha256 --tee s --checkpoints c",
        1,
        "in order",
    );
    assert_eq!(std::fs::read_dir(scratch.root()).unwrap().count(), 0);
}

#[test]
fn a_file_of_version_1_is_read_whole() {
    let scratch = Scratch::new();
    scratch.write("big", content(LEN));
    scratch.write("stored", VERSION_1);
    let algorithms = "md5 sha1 sha224 sha256 sha384 sha512 sha512-224 sha512-256";
    let script =
        format!("for a in {algorithms}; do hashkit $a --tag --checkpoints stored big > $a; done");
    assert_eq!(run(&scratch, &script, 0).1, "");
    spoil(&scratch, "big", &[7 * MIB]);
    for algorithm in algorithms.split(' ') {
        let arguments = format!("--allow-weak --checkpoints stored {algorithm}");
        assert_eq!(
            damaged_ranges(&scratch, &arguments),
            Some(json!([[6 * MIB, 8 * MIB]]))
        );
    }
}
