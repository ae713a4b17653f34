//! Splits that must fail, and leave every file as it was.

use std::io::Write;
use std::os::unix::fs::{FileExt, symlink};
use std::process::Stdio;

use super::*;
use crate::sample::{gzip, lines, sample, seq};
use crate::support::{HASHKIT, names_in};

#[test]
fn a_refusal_or_a_fault_touches_nothing() {
    let scratch = Scratch::new();
    scratch.write("old", "precious\n");
    scratch.write("in", "a 1\nb 2\n");
    scratch.write("short", "c\n");
    scratch.write("torn", &gzip(seq(999))[..99]);
    symlink("in", scratch.path("link")).unwrap();
    let before = names_in(scratch.root());
    for (flags, why) in [
        (
            "--to 50% link",
            "link: not written, since it is also an input",
        ),
        ("--to 50% ./old", "another output goes to the same file"),
        (
            "--to 10% new --to 10% ./new",
            "another output goes to the same file",
        ),
        (
            "--to 10% - --to 10% -",
            "another output goes to the same file",
        ),
        ("--to 50% absent/new", "absent/new: "),
        ("--to 50.5% new", "the shares add up to 100.5%"),
        ("--to 50 new", "--to 50: expected a fraction from 0 to 1"),
        ("--to -0.1 new", "expected a fraction"),
        ("--to new 50%", "--to new: expected a fraction"),
        ("--to 1e-19 new", "at most 18 decimal places"),
        ("absent", "absent: "),
        ("-k 1 absent", "absent: "),
        ("-k 1 torn", "torn: the gzip data is damaged"),
        ("-k 2 short", "short: line 1: field 2 is missing"),
        ("-g 1 --max-groups 1", "in: line 2: there are more groups"),
        ("-g 1 -k 1", "-g and -k need --balance"),
        ("--balance", "--balance needs -k"),
        ("-k 1 --balance --salt s", "use --seed"),
        (
            "-k 1 --balance --max-groups 1",
            "in: line 2: there are more",
        ),
        ("--take 2 new", "the parts need 3, and the input has 2"),
        ("--take 1.5 new", "--take 1.5: expected a whole number"),
        ("--take 1 new -g 1", "--take and -g cannot combine"),
        ("--take 1 new -k 1", "--take and -k cannot combine"),
        ("--to rest a --to rest b", "only once"),
        ("--to rest in", "also an input"),
        ("--folds 2 f{}", "--folds cannot combine"),
        ("--memory 1M", "--memory needs --shuffle"),
        ("-k 1 -s 1", "use --salt"),
        ("--salt s", "--salt needs -k"),
        ("-k 1 --salt=", "the salt is empty"),
        ("--max-groups 1", "--max-groups needs -g"),
        ("--missing skip", "--missing needs -g or -k"),
    ] {
        let output = run(&scratch, &format!("in --to 50% old {flags}"), "");
        assert!(
            text(&output.stderr).contains(why),
            "{flags}: {}",
            text(&output.stderr)
        );
        assert_eq!(
            (output.status.code(), text(&output.stdout)),
            (Some(2), ""),
            "{flags}"
        );
        assert_eq!(
            (names_in(scratch.root()), scratch.read("old")),
            (before.clone(), b"precious\n".into()),
            "{flags}"
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_part_that_cannot_be_written_keeps_the_others_out() {
    let scratch = Scratch::new();
    let output = run(&scratch, "--to 50% a --to 50% /dev/full", seq(10));
    assert_eq!(output.status.code(), Some(2));
    assert!(names_in(scratch.root()).is_empty());
}

#[test]
fn a_pipe_is_copied_to_tmpdir_and_leaves_nothing_there() {
    let scratch = Scratch::new();
    let script =
        "seq 4 | TMPDIR=. hashkit split --to 1 - && seq 4 | TMPDIR=absent hashkit split --to 1 a";
    let run = scratch.shell(script).assert().code(2).stdout(seq(4));
    assert!(text(&run.get_output().stderr).contains("temporary file in absent"));
    assert!(names_in(scratch.root()).is_empty());
}

#[test]
fn an_input_that_changes_between_the_passes_is_an_error() {
    let changes: [fn(&std::fs::File) -> std::io::Result<()>; 3] = [
        |file| file.write_all_at(b"x", 0),
        |file| file.write_all_at(b"more\n", file.metadata()?.len()),
        |file| file.set_len(2),
    ];
    for change in changes {
        let scratch = Scratch::new();
        let file = std::fs::File::options()
            .write(true)
            .open(scratch.write("in", seq(9)))
            .unwrap();
        file.set_modified(std::time::UNIX_EPOCH).unwrap();
        let fifo = scratch.fifo("fifo");
        let mut command = scratch.program(HASHKIT);
        command
            .args(["split", "in", "fifo", "--to", "1", "out"])
            .stderr(Stdio::piped());
        let child = command.spawn().unwrap();
        // This returns once the first pass has moved on to the FIFO.
        let writer = std::fs::File::create(fifo).unwrap();
        change(&file).unwrap();
        drop(writer);
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(2));
        assert!(text(&output.stderr).contains("in: the input changed between the two passes"));
        assert_eq!(names_in(scratch.root()), ["fifo", "in"]);
    }
}

#[test]
fn a_signal_leaves_no_part_and_no_temporary_file() {
    let scratch = Scratch::new();
    let mut command = scratch.program(HASHKIT);
    command.args(["split", "-j1", "-k", "1", "--to", "1", "out"]);
    let mut child = command.stdin(Stdio::piped()).spawn().unwrap();
    let mut stdin = child.stdin.take().unwrap();
    // This returns only once more has been read than the pipe and the part's buffer can hold.
    stdin.write_all(seq(1_000_000).as_bytes()).unwrap();
    assert_eq!(names_in(scratch.root()).len(), 1);
    scratch
        .shell(&format!("kill -TERM {}", child.id()))
        .assert()
        .success();
    assert!(!child.wait().unwrap().success());
    assert!(names_in(scratch.root()).is_empty());
}

#[test]
fn there_may_be_more_inputs_than_descriptors() {
    let script = "for n in {1..40}; do echo $n > in$n; done; ulimit -n 24; hashkit split in* --to 50% - | wc -l";
    let run = Scratch::new().shell(script).assert().success();
    assert_eq!(text(&run.get_output().stdout).trim(), "20");
}

#[test]
fn keys_that_the_same_hash_has_thinned_out_are_refused() {
    let scratch = Scratch::new();
    let keys = seq(100_000);
    let [_, middle, last] = split("-k 1", ["1%", "49%", "50%"], &keys);
    for (thinned, salt) in [
        (sample("-p 80% -k 1", &keys), ""),
        (sample("-p 99.9% -k 1", &keys), ""),
        (sample("-p 10% -k 1", seq(300)).repeat(100), ""),
        (sample("-p 50% -k 1 --salt s", &keys), "--salt s"),
        (middle, ""),
        (last, ""),
    ] {
        scratch.write("old", "precious\n");
        let output = run(
            &scratch,
            &format!("-k 1 {salt} --to 50% old --to 50% new"),
            &thinned,
        );
        assert_eq!(output.status.code(), Some(2));
        assert!(text(&output.stderr).contains("--salt"));
        assert_eq!(names_in(scratch.root()).len(), 1);
        assert_eq!(scratch.read("old"), b"precious\n");
        let [one, other] = split("-k 1 --salt second", ["50%", "50%"], &thinned);
        assert!(!one.is_empty() && !other.is_empty());
    }
}

#[test]
fn a_few_keys_in_many_records_are_not_taken_for_thinned() {
    for keys in [1, 2, 20, 200] {
        let input = lines(50_000, |n| format!("user{}", n % keys));
        assert_eq!(split("-k 1", ["100%"], &input), [input]);
    }
}

#[test]
fn sample_refuses_an_empty_salt_too() {
    let output = Scratch::new()
        .hashkit(["sample", "-p", "1", "-k", "1", "--salt", ""])
        .output()
        .unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(text(&output.stderr).contains("the salt is empty"));
}
