//! What can go wrong around any subcommand. The outcome is the right result or a clear error.

#![cfg(target_os = "linux")]

use std::process::Output;

use crate::support::{HASHKIT, Scratch, text};

/// Commands that read the file named after them, or else standard input, with their failure status.
pub const READERS: [(&str, i32); 9] = [
    ("sha256", 1),
    ("sha512", 1),
    ("hmac --key k", 2),
    ("siphash --no-key", 2),
    ("siphash --no-key --lines", 2),
    ("highwayhash --no-key", 2),
    ("verify --quiet --expect $(<digest)", 2),
    ("sample -s 1 -n 5", 2),
    ("sample -s 1 -p 0.5", 2),
];

/// Commands that write to standard output, with their failure status.
const WRITERS: [(&str, i32); 19] = [
    ("sha256 data", 1),
    ("sha256 data data data", 1),
    ("sha256 -c SUMS", 1),
    ("sha256 --tee teed <data", 1),
    ("sha256 --help", 1),
    ("verify SUMS", 2),
    ("verify --expect $(<digest) --pass <data", 2),
    ("hmac --key k data", 2),
    ("siphash --no-key --lines data", 2),
    ("highwayhash --no-key data", 2),
    ("drbg -s 1", 2),
    ("sample -s 1 -n 5 data", 2),
    ("sample -s 1 -p 0.5 data", 2),
    ("draw -s 1 uniform", 2),
    ("backends", 2),
    ("bench -a siphash-1-3 --size 8", 2),
    ("completions bash", 2),
    ("--help", 2),
    ("--version", 2),
];

pub fn setting(lines: usize) -> Scratch {
    let scratch = Scratch::new();
    scratch.write(
        "data",
        (0..lines)
            .map(|i| format!("line {i}\n"))
            .collect::<String>(),
    );
    scratch
        .shell("hashkit sha256 data >SUMS && hashkit sha256 --no-names data >digest")
        .assert()
        .success();
    scratch
}

fn run(scratch: &Scratch, script: &str) -> Output {
    scratch.shell(script).output().unwrap()
}

#[track_caller]
fn expect_error(scratch: &Scratch, script: &str, status: i32, cause: &str) {
    let output = run(scratch, script);
    let message = text(&output.stderr);
    assert_eq!(output.status.code(), Some(status), "{script}: {message}");
    assert!(
        message.contains(cause) && !message.contains("os error"),
        "{script}: {message}"
    );
}

#[test]
fn a_full_disk_or_closed_output_is_an_error() {
    let scratch = setting(100);
    for (command, status) in WRITERS {
        expect_error(
            &scratch,
            &format!("hashkit {command} >/dev/full"),
            status,
            "No space left on device",
        );
        expect_error(
            &scratch,
            &format!("hashkit {command} >&-"),
            status,
            "Bad file descriptor",
        );
    }
}

#[test]
fn a_reader_that_has_left_ends_the_process_silently() {
    let scratch = setting(100);
    for (command, _) in WRITERS {
        let (reader, writer) = std::io::pipe().unwrap();
        drop(reader);
        let script = format!("trap '' PIPE; '{HASHKIT}' {command}; exit $?");
        let output = scratch
            .program("bash")
            .args(["-c", &script])
            .stdout(writer)
            .output()
            .unwrap();
        assert_eq!(output.status.code(), Some(128 + 13), "{command}");
        assert!(!text(&output.stderr).contains("Broken pipe"), "{command}");
    }
}

#[test]
fn a_closed_or_full_standard_error_changes_no_status() {
    let scratch = setting(100);
    for redirection in ["2>&-", "2>/dev/full"] {
        for (command, status) in READERS {
            scratch
                .shell(&format!("hashkit {command} data {redirection}"))
                .assert()
                .success();
            scratch
                .shell(&format!("hashkit {command} . {redirection}"))
                .assert()
                .code(status);
            scratch
                .shell(&format!("hashkit {command} --nonsense {redirection}"))
                .assert()
                .code(status);
        }
    }
}

#[test]
fn a_sum_command_fails_if_its_warning_is_lost() {
    let scratch = setting(1);
    for (redirection, status) in [("", 0), ("2>&-", 1), ("2>/dev/full", 1)] {
        let script = format!("echo damaged | cat SUMS - | hashkit sha256 -c {redirection}");
        scratch
            .shell(&script)
            .assert()
            .code(status)
            .stdout("data: OK\n");
    }
}

#[test]
fn a_usage_error_escapes_control_characters() {
    for args in [
        &["verify", "--a\u{7}\nb"][..],
        &["sha256", "-\u{7}"],
        &["drbg", "-a", "\u{7}"],
        &["\u{7}"],
    ] {
        let run = Scratch::new()
            .hashkit(args)
            .env("CLICOLOR_FORCE", "1")
            .assert()
            .failure();
        let message = text(&run.get_output().stderr);
        assert!(
            message.contains("\\u{7}") && !message.contains('\u{7}'),
            "{message}"
        );
    }
}

#[test]
fn an_input_that_cannot_be_read_is_an_error() {
    let scratch = setting(100);
    std::os::unix::fs::symlink("loop", scratch.path("loop")).unwrap();
    for (command, status) in READERS {
        for (input, cause) in [
            ("<&-", "Bad file descriptor"),
            ("/dev/stdin <&-", "/dev/stdin: "),
            ("loop", "loop: Too many levels of symbolic links"),
            (".", ".: Is a directory"),
            ("/proc/self/mem", "Input/output error"),
        ] {
            expect_error(
                &scratch,
                &format!("hashkit {command} {input}"),
                status,
                cause,
            );
        }
    }
}

#[test]
fn a_denied_file_is_an_error() {
    let scratch = setting(100);
    // Root may read anything, so it becomes another user, who needs a way to the binary.
    scratch
        .shell("cp \"$(command -v hashkit)\" . && chmod 755 . && mkdir -p tree/shut && cp data tree && chmod 0 data tree/shut")
        .assert()
        .success();
    let as_user =
        "$([ $UID = 0 ] && echo setpriv --reuid 65534 --regid 65534 --clear-groups) ./hashkit";
    for (command, status) in READERS {
        expect_error(
            &scratch,
            &format!("{as_user} {command} data"),
            status,
            "data: Permission denied",
        );
    }
    let script = format!("{as_user} sha256 -r tree");
    expect_error(&scratch, &script, 1, "tree/shut: Permission denied");
    assert!(text(&run(&scratch, &script).stdout).ends_with("  tree/data\n"));
    scratch.shell("chmod 755 tree/shut").assert().success();
}

#[test]
fn a_writer_that_sends_one_byte_at_a_time_changes_nothing() {
    let scratch = setting(300);
    for (command, _) in READERS {
        let expected = run(&scratch, &format!("hashkit {command} <data")).stdout;
        let script = format!("dd if=data bs=1 status=none | hashkit {command}");
        scratch.shell(&script).assert().success().stdout(expected);
    }
}

#[test]
#[ignore = "needs strace"]
fn interrupted_system_calls_are_retried() {
    let scratch = setting(30_000);
    // By path, so that the loader's own calls are left alone.
    let interrupt = "strace -f -o trace -P $PWD/data -P $PWD/SUMS -P $PWD/output -e inject=read,pread64,write,pselect6:error=EINTR:when=1+2";
    let readers = READERS.map(|(command, _)| format!("{command} <data"));
    let writers = WRITERS
        .iter()
        .map(|(command, _)| command.to_string())
        .filter(|command| !command.starts_with("bench"));
    for command in writers.chain(readers) {
        let expected = run(&scratch, &format!("hashkit {command}")).stdout;
        scratch
            .shell(&format!("{interrupt} hashkit {command} >output"))
            .assert()
            .success();
        assert!(scratch.read("output") == expected, "{command}");
        assert!(
            text(&scratch.read("trace")).contains("INJECTED"),
            "{command}"
        );
    }
}

#[test]
fn a_tree_a_thousand_folders_deep() {
    let scratch = Scratch::new();
    let name = "d/".repeat(1000) + "file";
    scratch.write(&name, "abc");
    let listed = run(&scratch, "ulimit -n 16; hashkit sha256 -r d | tee SUMS");
    assert_eq!(
        text(&listed.stdout),
        format!("ba7816bf8f01cfea414140de5dae2223b00361a396177a9cb410ff61f20015ad  {name}\n")
    );
    scratch
        .shell("ulimit -n 16; hashkit verify SUMS --tree d")
        .assert()
        .success();

    // Past the system's limit on a path, nothing may be passed over in silence.
    scratch.shell(&format!("mkdir e && mv d e/ && cd e && for i in 1 2 3; do mkdir -p up/{0} && mv d up/{0} && mv up d; done", "d/".repeat(600))).assert().success();
    expect_error(&scratch, "hashkit sha256 -r e", 1, "File name too long");
    scratch.shell("rm -rf e").assert().success();
}

/// From a cap at which the loader only just manages, up through those at which threads or
/// mappings fail.
#[test]
fn a_cap_on_address_space_gives_the_result_or_says_so() {
    let scratch = setting(500_000);
    let caps = (4..40)
        .chain([48, 64, 80, 140])
        .map(|mebibytes| mebibytes * 1024);
    let starts = |cap: &usize| {
        run(&scratch, &format!("ulimit -v {cap}; hashkit --version"))
            .status
            .success()
    };
    let caps: Vec<usize> = caps.filter(starts).collect();
    for (command, status) in [
        ("sha256 data", 1),
        ("sha256 -j 4 data data data data data", 1),
        ("verify SUMS", 2),
        ("sample -s 1 -n 5 data", 2),
        ("sample -p 0.001 -k 2 data", 2),
    ] {
        let expected = run(&scratch, &format!("hashkit {command}")).stdout;
        let mut successes = 0;
        for cap in &caps {
            let output = run(&scratch, &format!("ulimit -v {cap}; hashkit {command}"));
            let context = format!("{command} under {cap} KiB: {}", text(&output.stderr));
            if output.status.success() {
                assert!(output.stdout == expected, "{context}");
                successes += 1;
            } else {
                assert_eq!(output.status.code(), Some(status), "{context}");
                assert!(
                    context.contains("memory") && expected.starts_with(&output.stdout),
                    "{context}"
                );
            }
        }
        assert!(successes > 0, "{command}");
    }
}

#[test]
#[ignore = "needs the scripts for known faults, and strace, git and Python"]
fn the_known_faults_of_checking_are_gone() {
    let scripts = crate::support::shared("faults/checks");
    let names = crate::support::names_in(&scripts);
    assert!(names.len() > 30);
    for name in names {
        let mut run = Scratch::new().program("bash");
        let output = run
            .current_dir(&scripts)
            .env("HASHKIT", crate::support::HASHKIT)
            .arg(&name)
            .output()
            .unwrap();
        assert!(output.status.success(), "{name}: {output:?}");
    }
}
