//! Input that does not end: signals, `--duration`, and records that appear as they arrive.

use std::io::{BufRead, BufReader};
use std::os::unix::process::ExitStatusExt;
use std::process::{Child, ChildStdin, Stdio};
use std::time::{Duration, Instant};

use super::*;
use crate::support::{HASHKIT, PATIENCE};

/// The input stays open until the second value is dropped.
fn start(scratch: &Scratch, flags: &str) -> (Child, ChildStdin) {
    let mut command = scratch.program(HASHKIT);
    command.arg("sample").args(flags.split(' '));
    command
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::piped());
    let mut child = command.spawn().unwrap();
    let stdin = child.stdin.take().unwrap();
    (child, stdin)
}

fn send(signal: &str, child: &Child) {
    let script = format!("kill -{signal} {}", child.id());
    Scratch::new().shell(&script).assert().success();
}

/// More than any pipe holds, so once it is written the child is reading, with its handlers set.
fn plenty() -> String {
    seq(600_000)
}

#[test]
fn a_signal_prints_the_sample_so_far_and_ends_the_process() {
    for (signal, number) in [("INT", 2), ("TERM", 15)] {
        for flags in ["-n 5", "-n 5 -w 1 -j4"] {
            let (child, mut stdin) = start(&Scratch::new(), flags);
            stdin
                .write_all((plenty() + "unfinished").as_bytes())
                .unwrap();
            send(signal, &child);
            let output = child.wait_with_output().unwrap();
            assert_eq!(output.status.signal(), Some(number));
            assert_eq!(numbers(text(&output.stdout)).len(), 5);
            let message = format!("hashkit: stopped by SIG{signal}; the sample is of the ");
            assert!(text(&output.stderr).starts_with(&message));
        }
    }
}

/// A script's `cargo test &` starts the tests in this way.
#[test]
fn the_signal_tests_pass_where_sigint_is_ignored() {
    let test = "sample::live::a_signal_prints_the_sample_so_far_and_ends_the_process";
    let script = format!(r#"trap '' INT QUIT; "$TESTS" --exact {test} | grep ' 1 passed'"#);
    let scratch = Scratch::new();
    let mut shell = scratch.shell(&script);
    shell.env("TESTS", std::env::current_exe().unwrap());
    shell.assert().success();
}

#[test]
fn a_signal_saves_the_state_so_far() {
    let scratch = Scratch::new();
    let (mut child, mut stdin) = start(&scratch, "-n 5 --save state");
    stdin.write_all(plenty().as_bytes()).unwrap();
    send("TERM", &child);
    assert_eq!(child.wait().unwrap().signal(), Some(15));
    assert_eq!(numbers(&sample_in(&scratch, "--merge state", "")).len(), 5);
}

#[test]
fn a_repeated_signal_ends_a_run_whose_output_has_stalled() {
    let (mut child, mut stdin) = start(&Scratch::new(), "-n 9999999");
    stdin.write_all(plenty().as_bytes()).unwrap();
    let began = Instant::now();
    while child.try_wait().unwrap().is_none() {
        assert!(began.elapsed() < PATIENCE);
        send("TERM", &child);
        std::thread::sleep(Duration::from_millis(100));
    }
    assert_eq!(child.wait().unwrap().signal(), Some(15));
}

#[test]
fn a_duration_ends_a_silent_input_and_drops_its_unfinished_line() {
    let scratch = Scratch::new();
    let packed = gzip("a\nb\n");
    for (input, expected) in [
        (&b"a\nb\nunfin"[..], "a\nb\n"),
        (b"", ""),
        (&packed[..packed.len() - 4], "a\nb\n"),
    ] {
        // Filled beforehand, so that no race with the clock decides what is read.
        let (reader, mut writer) = std::io::pipe().unwrap();
        writer.write_all(input).unwrap();
        let mut command = scratch.program(HASHKIT);
        let output = command
            .args(["sample", "-n9", "--duration", "700ms"])
            .stdin(reader)
            .output()
            .unwrap();
        assert_eq!(
            (output.status.code(), text(&output.stdout)),
            (Some(0), expected)
        );
    }
}

#[test]
#[cfg(target_os = "linux")]
fn a_fifo_is_waited_for_but_not_past_the_duration() {
    let scratch = Scratch::new();
    scratch.fifo("fifo");
    let unread = "hashkit: fifo: not read, since the run was stopped first\n";
    let run = scratch
        .shell("hashkit sample -n 1 --duration 100ms fifo")
        .assert();
    run.success().stdout("").stderr(unread);
    let script = "(sleep 0.2; echo late > fifo) & hashkit sample -n 1 fifo";
    scratch.shell(script).assert().success().stdout("late\n");
}

/// On macOS, `poll` would never report this EOF.
#[test]
fn a_fifo_ends_when_its_last_writer_closes_it_in_silence() {
    let script = "mkfifo fifo; { echo a; sleep 0.3; } >fifo & hashkit sample -n 1 fifo";
    Scratch::new()
        .shell(script)
        .assert()
        .success()
        .stdout("a\n");
}

/// C's `fd_set` holds only the descriptors below `FD_SETSIZE`, which is 1024.
#[test]
#[cfg(target_os = "linux")]
fn an_input_with_a_high_descriptor_is_waited_for() {
    let script = r#"set -e; ulimit -n 2048; for n in {3..1500}; do eval "exec $n</dev/null"; done
        { sleep 0.2; echo late; } | hashkit sample -n 1"#;
    Scratch::new()
        .shell(script)
        .assert()
        .success()
        .stdout("late\n");
}

#[test]
fn a_rate_writes_each_record_as_it_arrives() {
    for flags in ["-p 1", "-p 1 -k 1 -j4"] {
        let (mut child, mut stdin) = start(&Scratch::new(), flags);
        let mut output = BufReader::new(child.stdout.take().unwrap()).lines();
        for number in 0..20 {
            writeln!(stdin, "{number}").unwrap();
            assert_eq!(output.next().unwrap().unwrap(), number.to_string());
        }
        drop(stdin);
        assert!(child.wait().unwrap().success());
    }
}

#[test]
fn a_duration_names_the_inputs_that_it_left_unread() {
    let (child, _stdin) = start(&Scratch::new(), "-n 1 --duration 50ms - later");
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        text(&output.stderr),
        "hashkit: later: not read, since the run was stopped first\n"
    );
}

/// The seeded values are a promise: each window draws on from the stream of the last.
#[test]
fn each_window_of_the_clock_is_printed_as_it_closes() {
    let (mut child, mut stdin) = start(
        &Scratch::new(),
        "-n 2 -s 42 -H --every 100ms --add-weight w --shuffle",
    );
    let mut output = BufReader::new(child.stdout.take().unwrap())
        .lines()
        .map(Result::unwrap);
    writeln!(stdin, "n").unwrap();
    assert_eq!(output.next().unwrap(), "n w");
    for (records, expected) in [
        (100, ["86 50", "74 50"]),
        (100, ["91 50", "21 50"]),
        (5, ["5 2.5", "4 2.5"]),
    ] {
        // One short write arrives whole, and so within one window. The input then stays silent.
        stdin.write_all(seq(records).as_bytes()).unwrap();
        assert_eq!([(); 2].map(|()| output.next().unwrap()), expected);
    }
    writeln!(stdin, "last").unwrap();
    drop(stdin);
    assert_eq!(output.collect::<Vec<_>>(), ["last 1"]);
    assert!(child.wait().unwrap().success());
}

#[test]
fn windows_of_the_clock_refuse_to_read_their_own_output() {
    let scratch = Scratch::new();
    scratch.write("log", "a\n");
    scratch
        .shell("hashkit sample -n 1 --every 1s log >> log")
        .assert()
        .code(2);
    assert_eq!(scratch.read("log"), b"a\n");
}

#[test]
fn a_fault_ends_the_run_while_other_threads_wait_for_input() {
    let (child, mut stdin) = start(&Scratch::new(), "-n 1 -w 1 -j4");
    stdin.write_all((plenty() + "bad\n").as_bytes()).unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(output.status.code(), Some(2));
    assert!(text(&output.stderr).contains("line 600001"));
}

#[test]
fn a_writer_of_single_bytes_changes_nothing() {
    let table = "\u{feff}\"w\nx\",v\r\n1,\"a\"\"\n\"\r\n\r\n2,b\r\n3,c";
    let flags = "--csv -H -n 2 -w 1 -s 1 --line-number";
    for input in [table.as_bytes().to_vec(), gzip(table)] {
        let (child, mut stdin) = start(&Scratch::new(), flags);
        for byte in input {
            stdin.write_all(&[byte]).unwrap();
            std::thread::sleep(Duration::from_millis(2));
        }
        drop(stdin);
        assert_eq!(
            text(&child.wait_with_output().unwrap().stdout),
            sample(flags, table)
        );
    }
}

#[test]
fn a_file_that_changes_under_the_reader_is_read_on_or_reported() {
    let scratch = Scratch::new();
    for grows in [true, false] {
        let path = scratch.write("log", plenty());
        // The output is not read yet, so the run waits within the first few chunks.
        let (mut child, _stdin) = start(&scratch, "-p 1 -j2 log");
        BufReader::new(child.stdout.as_mut().unwrap())
            .fill_buf()
            .unwrap();
        let mut file = std::fs::File::options().append(true).open(path).unwrap();
        if grows {
            file.write_all(b"added\n")
        } else {
            file.set_len(2 << 20)
        }
        .unwrap();
        let output = child.wait_with_output().unwrap();
        assert_eq!(output.status.code(), Some(if grows { 0 } else { 2 }));
        assert_eq!(output.stdout.ends_with(b"600000\nadded\n"), grows);
        assert_eq!(
            text(&output.stderr).contains("log: file was truncated"),
            !grows
        );
    }
}

#[test]
fn a_duration_stops_an_archive_between_two_reads_of_it() {
    let scratch = Scratch::new();
    let mut member = bzip2::write::BzEncoder::new(Vec::new(), bzip2::Compression::best());
    member.write_all(&[b'\n'; 1 << 22]).unwrap();
    // These few bytes hold over a billion lines.
    scratch.write("packed", member.finish().unwrap().repeat(300));
    let mut command = scratch.shell("hashkit sample -n 1 --duration 50ms --stats packed");
    let output = command.assert().success().get_output().clone();
    let stats = text(&output.stderr);
    let read = stats
        .lines()
        .find_map(|line| line.strip_prefix("records read: "));
    assert!(read.unwrap().parse::<u64>().unwrap() < 100 << 22, "{stats}");
}

#[test]
fn a_slow_reader_gets_the_whole_sample_after_the_duration() {
    let script =
        "{ seq 100000; sleep 1; } | hashkit sample -n 100000 --duration 500ms --stats 2>stats |
        { sleep 1; wc -l; } >count; grep -qx \"records read: $(($(<count)))\" stats";
    Scratch::new().shell(script).assert().success();
}
