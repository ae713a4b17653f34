//! What a parent may leave set, files that are not what they seem, and the terminal.

#![cfg(target_os = "linux")]

use std::io::{Read, Write};
use std::process::Stdio;
use std::time::{Duration, Instant};

use rustix::fs::{OFlags, fcntl_setfl};

use crate::faults::{READERS, setting};
use crate::support::{HASHKIT, PATIENCE, Scratch, text};

#[track_caller]
fn wait_until(mut is_so: impl FnMut() -> bool) {
    let start = Instant::now();
    while !is_so() {
        assert!(start.elapsed() < PATIENCE);
        std::thread::sleep(Duration::from_millis(10));
    }
}

/// Whether the process has ended, or is hashkit and sleeps.
fn is_held_up(id: u32) -> bool {
    let status = std::fs::read_to_string(format!("/proc/{id}/stat")).unwrap();
    status.contains("(hashkit) S") || status.contains(") Z")
}

#[test]
fn ignored_signals_stay_ignored() {
    let scratch = setting(100_000);
    for command in ["sample -s 1 -n 5", "sample -s 1 -n 5 --save out", "sha256"] {
        let expected = scratch
            .shell(&format!("cat data data | hashkit {command}"))
            .output()
            .unwrap();
        // Once so much has been written, hashkit is reading.
        let writer = "cat data data >&3; for s in INT TERM HUP; do kill -$s $!; done; exec 3>&-";
        let script = format!(
            "trap '' INT TERM HUP; rm -f pipe; mkfifo pipe; hashkit {command} <pipe & exec 3>pipe; {writer}; wait $!"
        );
        scratch
            .shell(&script)
            .assert()
            .success()
            .stdout(expected.stdout)
            .stderr("");
    }
}

#[test]
fn a_blocked_sigbus_does_not_turn_a_cut_into_a_crash() {
    let scratch = Scratch::in_build_folder();
    for (command, status) in [
        ("sha512 big", 1),
        ("sha256 -j2 big big", 1),
        ("sample -n 0 -z --method stream big", 2),
    ] {
        let big = std::fs::File::create(scratch.path("big")).unwrap();
        big.set_len(1 << 40).unwrap();
        let mut program = scratch.program("env");
        program
            .args(["--block-signal=BUS", HASHKIT])
            .args(command.split(' '));
        let child = program.stderr(Stdio::piped()).spawn().unwrap();
        let maps = format!("/proc/{}/maps", child.id());
        wait_until(|| std::fs::read_to_string(&maps).unwrap().contains("/big"));
        big.set_len(0).unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(status), "{command}");
        assert!(
            text(&output.stderr).contains("big: file was truncated"),
            "{command}"
        );
    }
}

#[test]
fn a_non_blocking_input_is_waited_for() {
    let scratch = setting(100);
    scratch
        .shell("hashkit sample -n 5 --save state data; echo data >names")
        .assert()
        .success();
    let others = [
        ("sha256 -c", "SUMS"),
        ("verify -", "SUMS"),
        ("sha256 --tee out", "data"),
        ("sha256 --files-from -", "names"),
        ("hmac --key-file - data", "digest"),
        ("sample -s 1 --merge", "state"),
    ];
    for (command, input) in READERS
        .map(|(command, _)| (command, "data"))
        .into_iter()
        .chain(others)
    {
        let expected = scratch
            .shell(&format!("hashkit {command} <{input}"))
            .output()
            .unwrap();
        let (reader, mut writer) = std::io::pipe().unwrap();
        fcntl_setfl(&reader, OFlags::NONBLOCK).unwrap();
        let mut program = scratch.program("bash");
        program.args(["-c", &format!("exec '{HASHKIT}' {command}")]);
        let child = program
            .stdin(reader)
            .stdout(Stdio::piped())
            .spawn()
            .unwrap();
        wait_until(|| is_held_up(child.id()));
        writer.write_all(&scratch.read(input)).unwrap();
        drop(writer);
        let output = child.wait_with_output().unwrap();
        assert!(
            output.status.success() && output.stdout == expected.stdout,
            "{command}"
        );
    }
}

#[test]
fn a_full_non_blocking_output_is_waited_for() {
    let scratch = setting(100);
    for command in [
        "sha256 data",
        "draw -s 1 uniform",
        "--help",
        "sha256 absent",
        "--nonsense",
    ] {
        let expected = scratch.hashkit(command.split(' ')).output().unwrap();
        let (mut reader, mut writer) = std::io::pipe().unwrap();
        fcntl_setfl(&writer, OFlags::NONBLOCK).unwrap();
        let filled: usize = std::iter::from_fn(|| writer.write(&[0; 4096]).ok()).sum();
        let mut child = (scratch.program(HASHKIT).args(command.split(' ')))
            .stdout(writer.try_clone().unwrap())
            .stderr(writer)
            .spawn()
            .unwrap();
        wait_until(|| is_held_up(child.id()));
        let mut bytes = Vec::new();
        reader.read_to_end(&mut bytes).unwrap();
        assert_eq!(child.wait().unwrap(), expected.status, "{command}");
        assert_eq!(
            bytes[filled..],
            [expected.stdout, expected.stderr].concat(),
            "{command}"
        );
    }
}

#[test]
fn a_file_whose_length_is_made_up_gives_what_it_holds() {
    let scratch = Scratch::new();
    let files = [
        "/proc/cmdline",
        "/proc/version",
        "/sys/devices/system/cpu/online",
    ];
    for command in [
        "sample -n 9",
        "sample -p 1",
        "sha256 --no-names",
        "siphash --no-key --lines",
    ] {
        for file in files.into_iter().filter(|file| std::fs::read(file).is_ok()) {
            let expected = scratch
                .shell(&format!("cat {file} | hashkit {command}"))
                .output()
                .unwrap();
            let script = format!("hashkit {command} {file} && hashkit {command} <{file}");
            scratch
                .shell(&script)
                .assert()
                .success()
                .stdout(expected.stdout.repeat(2));
        }
    }
}

#[test]
fn inputs_that_a_duration_leaves_unread_are_named() {
    let scratch = setting(5);
    scratch.fifo("silent");
    let run = scratch
        .shell("hashkit sample -n 9 --duration 300ms silent data absent")
        .assert()
        .success();
    let messages = text(&run.get_output().stderr);
    assert!(
        messages.contains("data: not read") && messages.contains("absent: "),
        "{messages}"
    );
}

const DISGUISED: &str = "a\u{202e}KO";

#[test]
fn bidirectional_controls_are_escaped_in_messages_and_not_in_pipes() {
    let scratch = Scratch::new();
    scratch.write("SUMS", format!("{}  {DISGUISED}\n", "0".repeat(64)));
    let flag = format!("--{DISGUISED}");
    for (args, names_it_in_results) in [
        (&["sha256", DISGUISED][..], false),
        (&["sha256", "-c", "SUMS"], true),
        (&["verify", "SUMS"], true),
        (&["verify", "SUMS", DISGUISED, "b\u{2066}"], true),
        (&["sample", "-n1", "-H", "-g", DISGUISED, "SUMS"], false),
        (&["verify", &flag], false),
    ] {
        let output = scratch.hashkit(args).output().unwrap();
        assert!(
            !text(&output.stderr).contains(['\u{202e}', '\u{2066}']),
            "{args:?}"
        );
        assert_eq!(
            text(&output.stdout).starts_with(DISGUISED),
            names_it_in_results,
            "{args:?}"
        );
    }
}

/// A shell on a terminal of its own.
struct Terminal(Scratch);

impl Terminal {
    fn new(scratch: Scratch) -> Self {
        let terminal = Self(scratch);
        terminal.tmux(&["new", "-d", "-x", "200", "-y", "30", "bash --norc"]);
        terminal
    }

    fn tmux(&self, args: &[&str]) -> String {
        let mut tmux = self.0.program("tmux");
        let output = tmux
            .args(["-u", "-f", "/dev/null", "-S", "socket"])
            .args(args)
            .output();
        text(&output.unwrap().stdout).into()
    }

    fn run(&self, line: &str) {
        self.tmux(&["send", &line.replace("hashkit", HASHKIT), "Enter"]);
    }

    fn screen_once_it_shows(&self, wanted: &str) -> String {
        wait_until(|| self.tmux(&["capture-pane", "-p"]).contains(wanted));
        self.tmux(&["capture-pane", "-p"])
    }
}

impl Drop for Terminal {
    fn drop(&mut self) {
        self.tmux(&["kill-server"]);
    }
}

#[test]
#[ignore = "needs tmux"]
fn an_interrupted_run_leaves_no_bar() {
    for (command, key) in [
        ("sha256", "C-c"),
        ("sha256", "C-\\"),
        ("sample -n 0 -z", "C-c"),
    ] {
        let terminal = Terminal::new(Scratch::new());
        terminal.run(&format!(
            "ulimit -c 0; (while seq 99999; do sleep 0.1; done) | hashkit {command}"
        ));
        terminal.screen_once_it_shows("B/s");
        terminal.tmux(&["send", key]);
        terminal.run("echo over $((6 * 7))");
        let screen = terminal.screen_once_it_shows("over 42");
        assert!(!screen.contains("B/s"), "{screen}");
    }
}

#[test]
#[ignore = "needs tmux"]
fn an_interrupted_run_leaves_no_bar_if_its_writer_has_given_the_terminal_away() {
    let terminal = Terminal::new(Scratch::new());
    terminal.run(
        "(seq 99999; until [ -e go ]; do sleep 0.1; done; set -m; \
         sh -c 'kill -INT $(cat pid); while [ -e /proc/$(cat pid) ]; do sleep 0.1; done'; \
         echo >&2; echo over $((6 * 7)) >&2) | sh -c 'echo $$ >pid; exec hashkit sha256'",
    );
    terminal.screen_once_it_shows("B/s");
    terminal.0.write("go", "");
    let screen = terminal.screen_once_it_shows("over 42");
    assert!(!screen.contains("B/s"), "{screen}");
}

#[test]
#[ignore = "needs tmux"]
fn the_first_rate_counts_the_time_before_the_bar() {
    let terminal = Terminal::new(Scratch::new());
    terminal.run("{ head -c 900 /dev/zero; sleep 60; } | hashkit sha256");
    let screen = terminal.screen_once_it_shows("B/s");
    assert!(screen.contains(" B/s"), "{screen}");
}

#[test]
#[ignore = "needs tmux"]
fn bidirectional_controls_are_escaped_on_a_terminal() {
    let scratch = Scratch::new();
    scratch.write(DISGUISED, "");
    let terminal = Terminal::new(scratch);
    terminal.run("hashkit sha256 a* >S; hashkit sha256 a*; hashkit sha256 -c S; hashkit verify --json S; echo over $((6 * 7))");
    assert_eq!(
        terminal
            .screen_once_it_shows("over 42")
            .matches(r"a\u202eKO")
            .count(),
        3
    );
}
