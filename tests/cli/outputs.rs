//! The files that commands write: through links, under signals, and where one is also an input.

#![cfg(target_os = "linux")]

use crate::expect::Exits;
use crate::faults::setting;
use crate::support::{Scratch, names_in, text};

/// Commands that write the file `out`.
const SAVERS: [&str; 3] = [
    "sha256 --tee out <data",
    "sample -p 0.5 --rest out data",
    "sample -n 99999 --save out data",
];

fn hidden_files(scratch: &Scratch) -> usize {
    let names = names_in(scratch.root());
    names.iter().filter(|name| name.starts_with('.')).count()
}

#[test]
fn a_link_to_nothing_is_written_through() {
    for command in SAVERS {
        let scratch = setting(100);
        let script = format!("ln -s target out; hashkit {command} && [ -L out -a -s target ]");
        scratch.shell(&script).assert().success();
    }
}

#[test]
fn a_log_behind_standard_error_is_added_to() {
    let scratch = setting(100);
    for command in SAVERS.into_iter().chain(["split --to 50% out data"]) {
        scratch.write("log", "earlier\n");
        let script = format!("hashkit {} 2>>log", command.replace("out", "/dev/stderr"));
        scratch.shell(&script).assert().success();
        let log = scratch.read("log");
        assert!(log.starts_with(b"earlier\n") && log.len() > 8, "{command}");
    }
}

#[test]
fn no_absolute_path_is_needed() {
    let scratch = setting(100);
    let descend = format!(
        "top=$PWD; for _ in $(seq 20); do mkdir -p {0}; cd {0}; done",
        "d".repeat(250)
    );
    for command in SAVERS {
        let twice = format!("rm -f out; hashkit {command} && hashkit {command} && [ -s out ]");
        scratch
            .shell(&format!("{descend}; cp $top/data .; {twice}"))
            .assert()
            .success();
    }
}

#[test]
fn a_file_size_limit_leaves_the_earlier_file_and_no_other() {
    let scratch = setting(30_000);
    scratch
        .shell("hashkit sample -n 1 --save out data")
        .assert()
        .success();
    let earlier = scratch.read("out");
    for (trap, status) in [("", 128 + 25), ("trap '' XFSZ;", 2)] {
        let script = format!("{trap} ulimit -c 0 -f 8; hashkit {}; exit $?", SAVERS[2]);
        scratch.shell(&script).assert().code(status);
        assert_eq!(
            (hidden_files(&scratch), scratch.read("out")),
            (0, earlier.clone())
        );
    }
}

#[test]
#[ignore = "needs strace"]
fn no_signal_leaves_a_temporary_file() {
    let scratch = setting(100);
    for (signal, number) in [
        ("HUP", 1),
        ("QUIT", 3),
        ("USR1", 10),
        ("PIPE", 13),
        ("STKFLT", 16),
        ("40", 40),
    ] {
        let inject =
            format!("env --default-signal strace -f -o /dev/null -e inject=fsync:signal={signal}");
        let script = format!("ulimit -c 0; {inject} hashkit {}; exit $?", SAVERS[2]);
        scratch.shell(&script).assert().code(128 + number);
        assert!(
            hidden_files(&scratch) == 0 && !scratch.path("out").exists(),
            "{signal}"
        );
    }
}

#[test]
fn whatever_writes_as_it_reads_refuses_its_own_output() {
    let scratch = setting(100);
    let data = scratch.read("data");
    std::fs::hard_link(scratch.path("data"), scratch.path("same")).unwrap();
    for command in [
        "hmac --key k --lines",
        "siphash --no-key --lines",
        "highwayhash --no-key --lines",
        "hmac --key k --field 1",
        "sample -p 1",
        "sample -n 1 --every 1s",
        "split -k 1 --to 100% -",
        "sha256 --tee out",
    ] {
        for input in ["data", "<data"] {
            let script = format!("ulimit -f 1000; hashkit {command} {input} >>same");
            let output = scratch.shell(&script).output().unwrap();
            assert!(matches!(output.status.code(), Some(1 | 2)), "{script}");
            assert!(scratch.read("data") == data, "{script}");
        }
    }
}

#[test]
fn a_list_of_sums_may_be_among_its_own_inputs() {
    let scratch = setting(1);
    for redirection in [">", ">>"] {
        scratch
            .shell(&format!("hashkit sha256sum * {redirection}SUMS"))
            .assert()
            .success();
    }
    assert_eq!(text(&scratch.read("SUMS")).matches("  SUMS\n").count(), 2);
}

#[test]
fn a_duration_bounds_the_wait_for_a_fifo_to_be_read() {
    let scratch = setting(100);
    scratch.fifo("out");
    for command in &SAVERS[1..] {
        let run = scratch
            .shell(&format!("hashkit {command} --duration 100ms"))
            .assert()
            .code(2);
        assert!(text(&run.get_output().stderr).contains("out: stopped while waiting"));
        let script =
            format!("(sleep 0.2; cat out >copy) & hashkit {command} && wait && [ -s copy ]");
        scratch.shell(&script).assert().success();
    }
}

#[test]
fn a_list_that_is_read_as_it_goes_is_no_output() {
    let scratch = setting(1);
    scratch.write("list", "data\n");
    for command in [
        "--files-from list >>list",
        "--files-from - <list >>list",
        "--files-from list 2>>list",
        "--check --warn list 2>>list",
    ] {
        let script = format!("ulimit -f 100; hashkit sha256 {command}");
        scratch.shell(&script).exits(1).prints("");
        assert!(scratch.read("list").len() < 400, "{command}");
    }
}

#[test]
fn checkpoints_do_not_replace_an_empty_file_that_is_read() {
    let scratch = Scratch::new();
    scratch.write("empty", "");
    scratch.shell("hashkit sha256 ./empty >SUMS").exits(0);
    for (command, status) in [
        ("sha256 empty", 1),
        ("sha256 -c SUMS", 1),
        ("verify SUMS", 2),
    ] {
        let script = format!("hashkit {command} --save-checkpoints empty");
        scratch
            .shell(&script)
            .exits(status)
            .says("it is also an input");
        assert_eq!(scratch.read("empty"), b"");
    }
    scratch
        .shell("hashkit sha256 SUMS --save-checkpoints empty && [ -s empty ]")
        .exits(0);
}

#[test]
fn standard_input_has_one_reader_under_any_name() {
    let scratch = setting(1);
    for (command, status) in [
        ("sha256 --files-from /dev/stdin -", 1),
        ("sha256 --files-from - /dev/stdin", 1),
        ("verify /dev/stdin -", 2),
        ("verify - /dev/stdin", 2),
        ("verify /dev/stdin --files-from -", 2),
        ("verify --pubkey /dev/stdin -", 2),
    ] {
        let script = format!("hashkit sha256 </dev/null | hashkit {command}");
        scratch
            .shell(&script)
            .exits(status)
            .prints("")
            .says("standard input");
    }
    // A regular file has a place of its own for each reader.
    scratch
        .shell("echo data >list; hashkit sha256 --files-from list - <list")
        .exits(0);
}

#[test]
fn a_list_is_found_from_where_it_was_named_however_deep_that_is() {
    let scratch = Scratch::new();
    let script = format!(
        "for _ in $(seq 20); do mkdir {0}; cd {0}; done
        mkdir inner; echo >inner/a; hashkit sha256 -C inner a >SUMS
        hashkit sha256 -C inner -c SUMS absent",
        "d".repeat(250)
    );
    scratch
        .shell(&script)
        .exits(1)
        .prints("a: OK\n")
        .says_only("hashkit: absent: No such file or directory\n");
}
