//! A hostile environment: missing files, closed streams, full disks and little memory.

use super::*;

/// Runs a script beside `log`, and asserts its status and that it says `expected`.
#[track_caller]
fn assert_script(script: &str, status: i32, expected: &str) -> String {
    let scratch = Scratch::new();
    scratch.write("log", seq(400_000));
    let output = scratch.shell(script).output().unwrap();
    let message = text(&output.stderr);
    assert!(message.contains(expected), "{script}: {message}");
    assert_eq!(output.status.code(), Some(status), "{script}: {message}");
    assert!(
        scratch.read("log") == seq(400_000).as_bytes(),
        "{script} changed its input"
    );
    text(&output.stdout).to_owned()
}

#[test]
fn an_unreadable_file_is_reported_and_the_rest_go_on() {
    for flags in ["-n 3", "-n 3 --method seek"] {
        let script = format!("ln -s loop loop; hashkit sample {flags} $'a\\nb' loop log");
        let output = assert_script(
            &script,
            2,
            "hashkit: 'a'$'\\n''b': No such file or directory\nhashkit: loop: ",
        );
        assert_eq!(numbers(&output).len(), 3);
    }
    assert_eq!(
        numbers(&assert_script(
            "hashkit sample -n 3 . log",
            2,
            ".: Is a directory"
        ))
        .len(),
        3
    );
}

#[test]
fn closed_streams_are_errors() {
    for flags in ["-n 3", "-p 1", "-n 3 --save -"] {
        assert_script(
            &format!("hashkit sample {flags} <&-"),
            2,
            "-: Bad file descriptor",
        );
        assert_script(&format!("hashkit sample {flags} log >&-"), 2, "write error");
    }
    assert_eq!(
        numbers(&assert_script(
            "hashkit sample -n 3 --stats log 2>&-",
            0,
            ""
        ))
        .len(),
        3
    );
}

#[test]
fn a_reader_that_leaves_ends_the_run_by_sigpipe() {
    for flags in ["-n 400000", "-p 1"] {
        let script = format!("set -o pipefail; hashkit sample {flags} log | head -n 1");
        assert_eq!(assert_script(&script, 141, ""), "1\n");
    }
}

#[test]
fn no_output_may_land_on_an_input() {
    for script in [
        "hashkit sample -p 0.5 --rest log log",
        "hashkit sample -p 0.5 --rest log < log",
        "ln log link; hashkit sample -p 0.5 --rest link log",
    ] {
        assert_script(script, 2, "--rest would overwrite an input");
    }
    assert_script(
        "hashkit sample -p 0.5 --rest out log > out",
        2,
        "overwrite each other",
    );
    assert_script(
        "hashkit sample -p 1 log >> log",
        2,
        "standard output is also an input",
    );
    assert_script(
        "hashkit sample -p 0.5 --rest /dev/null log > /dev/null",
        0,
        "",
    );
}

#[test]
fn standard_input_is_read_from_its_offset_and_left_at_its_end() {
    for method in ["stream", "seek"] {
        let script = format!(
            "printf 'a\\nb\\nc\\n' > few; (read -r; hashkit sample -n 2 --method {method}; cat) < few"
        );
        assert_eq!(assert_script(&script, 0, ""), "b\nc\n");
    }
}

#[cfg(target_os = "linux")]
mod linux {
    use super::*;

    #[test]
    fn a_full_disk_is_an_error() {
        for (flags, expected) in [
            ("-n 3 > /dev/full", "write error: No space left"),
            ("-p 0.5 > /dev/full", "write error: No space left"),
            ("-p 0.5 --rest /dev/full", "/dev/full: No space left"),
            ("-n 3 --save /dev/full", "/dev/full: No space left"),
        ] {
            assert_script(&format!("hashkit sample log {flags}"), 2, expected);
        }
        let script = "trap '' XFSZ; ulimit -f 8; hashkit sample -n 99999 --save state log || ls -A";
        assert_eq!(assert_script(script, 0, "state: File too large"), "log\n");
    }

    #[test]
    fn a_file_with_no_size_is_still_read() {
        let output = assert_script("hashkit sample -n 999 /proc/self/status", 0, "");
        assert!(output.starts_with("Name:"));
    }

    #[test]
    #[ignore = "reads 4 GiB"]
    fn a_line_of_over_4_gib_is_passed_over_in_little_memory() {
        let script = "cp log huge; truncate -s 4100M huge; echo >> huge; cat log >> huge; \
                      ulimit -v 100000; hashkit sample -n 20 -s 1 --line-number huge";
        let output = assert_script(script, 0, "");
        let records: Vec<_> = output
            .lines()
            .map(|line| numbers(&line.replace('\t', "\n")))
            .collect();
        assert!(records.iter().all(|pair| pair[0] % 400_001 == pair[1]));
        assert!(records.len() == 20 && records[19][0] > 400_001);
    }

    #[test]
    fn an_endless_record_is_refused_with_or_without_the_memory_for_it() {
        assert_script(
            "hashkit sample -n 1 /dev/zero",
            2,
            "line 1: a record is longer than the limit of 268435456",
        );
        let script = "(echo a; echo '\"b'; cat /dev/zero) | (ulimit -v 100000; hashkit sample --csv -n 1 -g 1)";
        assert_script(script, 2, "-: line 2: out of memory");
        assert_script(
            "ulimit -v 100000; hashkit sample -n 100000000 -r log",
            2,
            "out of memory",
        );
    }

    #[test]
    fn threads_that_cannot_start_are_done_without() {
        let script = "hashkit sample -n 9 -s 1 -w 1 -j8 log";
        let starved = format!("ulimit -v 200000; RUST_MIN_STACK=1000000000 {script}");
        assert_eq!(assert_script(&starved, 0, ""), assert_script(script, 0, ""));
    }
}

#[test]
fn too_few_descriptors_never_shrink_the_population() {
    let script = "for n in {1..60}; do echo $n > part$n; done; ulimit -n 40; hashkit sample part*";
    let seeking = format!("{script} -n 3 --method seek");
    assert_eq!(assert_script(&seeking, 2, "raise ulimit -n"), "");
    assert_eq!(
        numbers(&assert_script(&format!("{script} -n 99"), 0, "")).len(),
        60
    );
}
